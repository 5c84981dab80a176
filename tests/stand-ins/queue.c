#include "queue.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { BUCKETS = 127, NOTES_PER_BLOCK = 256, BATCH = 64 };
enum { SECOND = 1000000000 };

/* An epoll event carries a helper's note, NULL for the flag, or a descriptor with this bit. */
#define IS_DESCRIPTOR (UINT64_C(1) << 63)

struct queue {
    list place;
    queue_kind kind;
    int epoll; /* One of its numbers. */
    int numbers; /* How many descriptors name it. */
    int level; /* Of nesting. */
    int flag; /* An eventfd that keeps the epoll instance readable while a note is active. */
    bool is_flagged;
    bool is_inherited;
    size_t note_count;
    list active;
    list passing; /* The active notes that the current pass has still to come to. */
    list buckets[BUCKETS];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static list queues = {&queues, &queues};
static list spare_notes = {&spare_notes, &spare_notes};
static pid_t owner_process;

/* Read without the lock, so that closing anything else costs nothing. */
static _Atomic(queue *) by_number[MAX_DESCRIPTORS];
static atomic_int notes_on[MAX_DESCRIPTORS];
static int highest_number;

void violation(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("stand-in: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

static void *map(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) violation("out of memory");
    return memory;
}

static void close_unseen(int descriptor) {
    if (descriptor >= 0) syscall(SYS_close, descriptor);
}

/* So that the lowest free number is the one that it would be on the real system. */
static int move_aside(int descriptor) {
    enum { ASIDE = 512 };
    int moved = descriptor < 0 ? -1 : (int)syscall(SYS_fcntl, descriptor, F_DUPFD_CLOEXEC, ASIDE);
    if (moved < 0) return descriptor;
    close_unseen(descriptor);
    return moved;
}

static void take_lock(sigset_t *out_mask) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, out_mask);
    pthread_mutex_lock(&lock);
}

static void release_lock(const sigset_t *mask) {
    int saved = errno;
    pthread_mutex_unlock(&lock);
    pthread_sigmask(SIG_SETMASK, mask, NULL);
    errno = saved;
}

static queue *queue_at(int number) {
    return number >= 0 && number < MAX_DESCRIPTORS ? by_number[number] : NULL;
}

static void give_number(queue *self, int number) {
    if (number >= MAX_DESCRIPTORS) violation("descriptor %d is too high", number);
    by_number[number] = self;
    self->numbers++;
    if (number > highest_number) highest_number = number;
}

static void update_flag(queue *self) {
    bool has_active = !list_is_empty(&self->active) || !list_is_empty(&self->passing);
    if (has_active == self->is_flagged || self->is_inherited) return;
    self->is_flagged = has_active;
    eventfd_t count;
    has_active ? eventfd_write(self->flag, 1) : eventfd_read(self->flag, &count);
}

int queue_create(queue_kind kind) {
    sigset_t mask;
    take_lock(&mask);
    /* Neither system makes it close-on-exec. */
    int epoll = epoll_create1(0);
    int flag = epoll < 0 ? -1 : move_aside(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
    if (flag < 0) {
        close_unseen(epoll);
        release_lock(&mask);
        return -1;
    }
    epoll_ctl(epoll, EPOLL_CTL_ADD, flag, &(struct epoll_event){.events = EPOLLIN});
    queue *self = map(sizeof *self);
    *self = (queue){.kind = kind, .epoll = epoll, .flag = flag};
    list_init(&self->active);
    list_init(&self->passing);
    for (size_t i = 0; i < BUCKETS; i++) list_init(&self->buckets[i]);
    list_push_back(&queues, &self->place);
    give_number(self, epoll);
    release_lock(&mask);
    return epoll;
}

queue *queue_enter(int descriptor, queue_kind kind, sigset_t *out_mask) {
    take_lock(out_mask);
    queue *self = queue_at(descriptor);
    if (!self || self->kind != kind) {
        violation("descriptor %d is no %s", descriptor, kind == QUEUE_PORT ? "port" : "kqueue");
    }
    if (self->is_inherited) violation("a child uses the port that it shares with its parent");
    return self;
}

int queue_leave(queue *self, const sigset_t *mask, int result, int error) {
    /* What a pass did not come to keeps its turn. */
    list_move_to_front(&self->active, &self->passing);
    update_flag(self);
    release_lock(mask);
    if (error) errno = error;
    return error ? -1 : result;
}

void queue_wake_pollers(queue *self) {
    if (self->is_flagged) eventfd_write(self->flag, 1);
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * SECOND + time.tv_nsec;
}

int64_t queue_deadline(const struct timespec *timeout) {
    if (!timeout) return INT64_MAX;
    /* macOS has the lowest limit. */
    if (timeout->tv_sec < 0 || timeout->tv_sec > INT32_MAX || timeout->tv_nsec < 0 ||
        timeout->tv_nsec >= SECOND) {
        violation("the timeout is out of range");
    }
    return now() + (int64_t)timeout->tv_sec * SECOND + timeout->tv_nsec;
}

int queue_sleep(queue *self, int64_t deadline, const sigset_t *mask) {
    int64_t left = deadline - now();
    if (left <= 0) return ETIME;
    update_flag(self);
    struct pollfd itself = {.fd = self->epoll, .events = POLLIN};
    struct timespec span = {left / SECOND, left % SECOND};
    pthread_mutex_unlock(&lock);
    int answers = ppoll(&itself, 1, deadline == INT64_MAX ? NULL : &span, mask);
    pthread_mutex_lock(&lock);
    if (queue_at(itself.fd) != self)
        violation("a queue was closed under a thread that waits on it");
    return answers < 0 ? EINTR : 0;
}

static list *bucket_of(queue *self, uintptr_t ident) {
    return &self->buckets[ident % BUCKETS];
}

static note *note_at(list *place) {
    return CONTAINER_OF(place, note, place);
}

static void activate_descriptor(queue *self, uintptr_t descriptor, uint32_t found) {
    LIST_FOR_EACH (place, bucket_of(self, descriptor)) {
        note *each = note_at(place);
        if (each->ident == descriptor && (found & (uint16_t)each->polled)) note_activate(each);
    }
}

void queue_begin_pass(queue *self) {
    struct epoll_event found[BATCH];
    for (int count = BATCH; count == BATCH;) {
        count = epoll_wait(self->epoll, found, BATCH, 0);
        for (int i = 0; i < count; i++) {
            uint64_t tag = found[i].data.u64;
            if (tag & IS_DESCRIPTOR) {
                activate_descriptor(self, (uint32_t)tag, found[i].events);
            } else if (tag) {
                note_activate(found[i].data.ptr);
            }
        }
    }
    list_move_to_front(&self->passing, &self->active);
}

note *queue_next_event(queue *self, outcome *out) {
    for (list *turn; (turn = list_pop_front(&self->passing));) {
        note *each = CONTAINER_OF(turn, note, turn);
        *out = (outcome){0};
        if (each->source->evaluate(each, out)) return each;
    }
    return NULL;
}

int queue_nest(queue *self, int descriptor) {
    queue *inner = queue_at(descriptor);
    if (!inner) return 0;
    if (inner == self || (self->level && self->level < inner->level)) return EINVAL;
    if (!inner->level) inner->level = 1;
    if (self->level <= inner->level) self->level = inner->level + 1;
    return 0;
}

size_t queue_note_count(const queue *self) {
    return self->note_count;
}

note *note_find(queue *owner, const source *kind, uintptr_t ident) {
    LIST_FOR_EACH (place, bucket_of(owner, ident)) {
        if (note_at(place)->source == kind && note_at(place)->ident == ident) return note_at(place);
    }
    return NULL;
}

note *note_new(queue *owner, const source *kind, uintptr_t ident) {
    if (list_is_empty(&spare_notes)) {
        note *block = map(NOTES_PER_BLOCK * sizeof *block);
        for (size_t i = 0; i < NOTES_PER_BLOCK; i++) list_push_back(&spare_notes, &block[i].place);
    }
    note *self = note_at(list_pop_front(&spare_notes));
    *self = (note){.queue = owner, .source = kind, .ident = ident, .helper = -1};
    list_push_back(bucket_of(owner, ident), &self->place);
    owner->note_count++;
    if (kind->is_descriptor && ident >= MAX_DESCRIPTORS) violation("a descriptor is too high");
    if (kind->is_descriptor) notes_on[ident]++;
    return self;
}

/* epoll takes a descriptor once, so it is told what all the enabled notes on it wait for. */
static void tell_epoll(queue *self, uintptr_t descriptor) {
    struct epoll_event wanted = {.data.u64 = IS_DESCRIPTOR | descriptor};
    LIST_FOR_EACH (place, bucket_of(self, descriptor)) {
        note *each = note_at(place);
        if (each->ident == descriptor && each->is_enabled) wanted.events |= (uint16_t)each->polled;
    }
    int operation = wanted.events ? EPOLL_CTL_MOD : EPOLL_CTL_DEL;
    wanted.events |= EPOLLET;
    if (epoll_ctl(self->epoll, operation, (int)descriptor, &wanted) == 0) return;
    if (operation == EPOLL_CTL_DEL || errno == EPERM) return; /* That one is always ready. */
    if (epoll_ctl(self->epoll, EPOLL_CTL_ADD, (int)descriptor, &wanted) < 0) {
        violation("epoll refuses descriptor %d with errno %d", (int)descriptor, errno);
    }
}

short note_poll(const note *self) {
    struct pollfd question = {.fd = (int)self->ident, .events = self->polled};
    poll(&question, 1, 0);
    return question.revents;
}

void note_enable(note *self, bool is_enabled) {
    self->is_enabled = is_enabled;
    list_remove(&self->turn);
    if (self->polled && !self->queue->is_inherited) tell_epoll(self->queue, self->ident);
    if (!is_enabled) return;
    struct pollfd helper = {.fd = self->helper, .events = POLLIN};
    if (self->pending || (self->polled ? note_poll(self) : poll(&helper, 1, 0)))
        note_activate(self);
}

void note_activate(note *self) {
    if (!self->is_enabled || list_is_linked(&self->turn)) return;
    list_push_back(&self->queue->active, &self->turn);
}

int note_set_helper(note *self, int descriptor) {
    if (descriptor < 0) return errno;
    self->helper = descriptor;
    struct epoll_event wanted = {.events = EPOLLIN | EPOLLET, .data.ptr = self};
    return epoll_ctl(self->queue->epoll, EPOLL_CTL_ADD, descriptor, &wanted) < 0 ? errno : 0;
}

void note_drop(note *self) {
    note_enable(self, false);
    list_remove(&self->place);
    if (self->source->detach) self->source->detach(self);
    if (self->helper >= 0 && !self->queue->is_inherited) {
        epoll_ctl(self->queue->epoll, EPOLL_CTL_DEL, self->helper, NULL);
    }
    close_unseen(self->helper);
    if (self->source->is_descriptor) notes_on[self->ident]--;
    self->queue->note_count--;
    list_push_back(&spare_notes, &self->place);
}

static void drop_all_notes(queue *self) {
    for (size_t i = 0; i < BUCKETS; i++) {
        while (!list_is_empty(&self->buckets[i])) note_drop(note_at(self->buckets[i].next));
    }
}

static void take_number(int number) {
    queue *self = by_number[number];
    by_number[number] = NULL;
    if (--self->numbers) {
        for (int other = 0; other <= highest_number; other++) {
            if (by_number[other] == self) self->epoll = other;
        }
        return;
    }
    drop_all_notes(self);
    close_unseen(self->flag);
    list_remove(&self->place);
    munmap(self, sizeof *self);
}

static note *any_note_on(queue *self, uintptr_t descriptor) {
    LIST_FOR_EACH (place, bucket_of(self, descriptor)) {
        note *each = note_at(place);
        if (each->source->is_descriptor && each->ident == descriptor) return each;
    }
    return NULL;
}

/* Unlike epoll, both systems forget a descriptor as it closes, even if its file lives on. */
static void forget_descriptor(int number) {
    LIST_FOR_EACH (place, &queues) {
        queue *each = CONTAINER_OF(place, queue, place);
        for (note *found; (found = any_note_on(each, (uintptr_t)number));) note_drop(found);
        update_flag(each);
    }
    if (by_number[number]) take_number(number);
}

/* A child of vfork() shares this memory, but has descriptors of its own. */
static bool is_concerned(int number) {
    return number >= 0 && number < MAX_DESCRIPTORS && (by_number[number] || notes_on[number]) &&
           getpid() == owner_process;
}

/* The linker sends the calls that close and copy descriptors here. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_close(int descriptor);
int __real_dup2(int descriptor, int number);
int __real_fcntl64(int descriptor, int command, ...);

int __wrap_close(int descriptor) {
    if (!is_concerned(descriptor)) return __real_close(descriptor);
    sigset_t mask;
    take_lock(&mask);
    forget_descriptor(descriptor);
    int result = __real_close(descriptor);
    release_lock(&mask);
    return result;
}

int __wrap_dup2(int descriptor, int number) {
    if (descriptor == number || !(is_concerned(number) || is_concerned(descriptor))) {
        return __real_dup2(descriptor, number);
    }
    sigset_t mask;
    take_lock(&mask);
    if (is_concerned(number) && __real_fcntl64(descriptor, F_GETFD) >= 0) forget_descriptor(number);
    int result = __real_dup2(descriptor, number);
    if (result >= 0 && queue_at(descriptor)) give_number(queue_at(descriptor), result);
    release_lock(&mask);
    return result;
}

int __wrap_fcntl64(int descriptor, int command, ...) {
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    bool copies = command == F_DUPFD || command == F_DUPFD_CLOEXEC;
    if (!copies || !queue_at(descriptor) || !is_concerned(descriptor)) {
        return __real_fcntl64(descriptor, command, argument);
    }
    sigset_t mask;
    take_lock(&mask);
    int result = __real_fcntl64(descriptor, command, argument);
    if (result >= 0) give_number(queue_at(descriptor), result);
    release_lock(&mask);
    return result;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static sigset_t mask_before_fork;

static void before_fork(void) {
    sigset_t mask;
    take_lock(&mask);
    mask_before_fork = mask;
}

static void after_fork(void) {
    sigset_t mask = mask_before_fork;
    release_lock(&mask);
}

/* A child has no kqueue of its parent's. It shares the ports, but owns no association. */
static void in_child(void) {
    owner_process = getpid();
    LIST_FOR_EACH (place, &queues) {
        queue *each = CONTAINER_OF(place, queue, place);
        each->is_inherited = true;
        drop_all_notes(each);
    }
    for (int number = 0; number <= highest_number; number++) {
        if (!by_number[number] || queue_at(number)->kind != QUEUE_KQUEUE) continue;
        take_number(number);
        close_unseen(number);
    }
    after_fork();
}

/* Before any other handler, so that these run closest to the fork, where the kernel would act. */
__attribute__((constructor)) static void watch_forks(void) {
    owner_process = getpid();
    pthread_atfork(before_fork, after_fork, in_child);
}
