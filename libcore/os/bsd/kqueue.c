#include "os/bsd/kqueue.h"

#include "os/posix/error.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* Far above any system's default limit. Only the pages that are touched take memory. */
enum { MAX_DESCRIPTORS = 1 << 24, WORD_BITS = 32 };

/* A bit for each number that is one of our kqueues. Signal handlers close them, so it has no lock.
 */
static _Atomic uint32_t ours[MAX_DESCRIPTORS / WORD_BITS];
static atomic_int highest = -1;

static pthread_once_t registration = PTHREAD_ONCE_INIT;
static atomic_int registration_error;

static uint32_t bit_of(int number) {
    return UINT32_C(1) << (number % WORD_BITS);
}

static bool is_ours(int number) {
    return number >= 0 && number <= highest && (ours[number / WORD_BITS] & bit_of(number));
}

static int open_plain(void) {
#ifdef __NetBSD__
    return kqueue1(O_CLOEXEC);
#else
    /* No child inherits it, so only an exec by this very process could fall between the two. */
    int queue = kqueue();
    if (queue >= 0) fcntl(queue, F_SETFD, FD_CLOEXEC);
    return queue;
#endif
}

static void keep_numbers_taken(void) {
    int saved = errno;
    for (int number = 0; number <= highest; number++) {
        if (!is_ours(number) || fcntl(number, F_GETFD) >= 0) continue;
        int filler = open_plain();
        if (filler < 0 || filler == number) continue;
        fcntl(filler, F_DUPFD_CLOEXEC, number);
        close(filler);
    }
    errno = saved;
}

static void register_handler(void) {
    registration_error = pthread_atfork(NULL, NULL, keep_numbers_taken);
}

int32_t gori__os_kqueue_open(os_descriptor *out_queue) {
    *out_queue = OS_NO_DESCRIPTOR;
    pthread_once(&registration, register_handler);
    if (registration_error) return gori_error_from_errno(registration_error);

    int queue = open_plain();
    if (queue < 0) return os_last_error();
    if (queue >= MAX_DESCRIPTORS) {
        close(queue);
        return GORI_EMFILE;
    }
    int seen = highest;
    while (seen < queue && !atomic_compare_exchange_weak(&highest, &seen, queue)) continue;
    ours[queue / WORD_BITS] |= bit_of(queue);
    *out_queue = queue;
    return GORI_OK;
}

void gori__os_kqueue_forget(os_descriptor closing) {
    if (is_ours(closing)) ours[closing / WORD_BITS] &= ~bit_of(closing);
}

int32_t gori__os_kqueue_change(os_descriptor queue, struct kevent change) {
    return os_status(kevent(queue, &change, 1, NULL, 0, NULL));
}

bool gori__os_kqueue_take(os_descriptor queue, struct kevent *out_event) {
    int count;
    do count = kevent(queue, NULL, 0, out_event, 1, &(struct timespec){0});
    while (count < 0 && errno == EINTR);
    return count == 1;
}

static int32_t ring_at_once(os_descriptor queue, void *data) {
    struct kevent added = {.filter = EVFILT_USER, .flags = EV_ADD | EV_ONESHOT, .udata = data};
    struct kevent ring = {.filter = EVFILT_USER, .fflags = NOTE_TRIGGER, .udata = data};
    int32_t error = gori__os_kqueue_change(queue, added);
    return error ? error : gori__os_kqueue_change(queue, ring);
}

int32_t gori__os_kqueue_set_timer(os_descriptor queue, int64_t delay, void *data) {
    /* The systems differ on whether adding it again restarts it. */
    struct kevent earlier = {.filter = EVFILT_TIMER, .flags = EV_DELETE};
    if (gori__os_kqueue_change(queue, earlier) != GORI_OK) {
        earlier.filter = EVFILT_USER;
        gori__os_kqueue_change(queue, earlier);
    }
    if (delay == GORI_FOREVER) return GORI_OK;

    struct kevent timer = {.filter = EVFILT_TIMER, .flags = EV_ADD | EV_ONESHOT, .udata = data};
    timer.fflags = NOTE_USECONDS;
    timer.data = delay > 0 ? (delay - 1) / GORI_MICROSECOND + 1 : 1;
    /* FreeBSD and NetBSD have a few thousand timers for the whole machine, and then say ENOMEM. */
    return gori__os_kqueue_change(queue, timer) == GORI_OK ? GORI_OK : ring_at_once(queue, data);
}
