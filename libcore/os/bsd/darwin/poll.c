/*
 * macOS's poll() calls many a device invalid, /dev/tty among them, and never tells that a FIFO has
 * lost its writers. Its select() has neither fault.
 */
#define _DARWIN_UNLIMITED_SELECT

#include "os/posix/descriptor.h"

#include <sys/select.h>
#include <sys/stat.h>

/* The usual ceiling on a process's descriptors. */
enum { MOST_DESCRIPTORS = 10240 };

typedef union descriptor_set {
    fd_set usual;
    int32_t words[MOST_DESCRIPTORS / 32];
} descriptor_set;

static int32_t bit_of(int descriptor) {
    return (int32_t)(1U << descriptor % 32);
}

static int ask_select(struct pollfd *questions, nfds_t count, int timeout) {
    descriptor_set reading = {.words = {0}};
    descriptor_set writing = {.words = {0}};
    int end = 0;
    for (struct pollfd *each = questions; each < questions + count; each++) {
        if (each->fd < 0) continue;
        (each->events & POLLIN ? &reading : &writing)->words[each->fd / 32] |= bit_of(each->fd);
        if (each->fd >= end) end = each->fd + 1;
    }
    struct timeval at_once = {0};
    int answers = select(end, &reading.usual, &writing.usual, NULL, timeout ? NULL : &at_once);
    for (struct pollfd *each = questions; each < questions + count && answers >= 0; each++) {
        const descriptor_set *set = each->events & POLLIN ? &reading : &writing;
        bool is_ready = each->fd >= 0 && (set->words[each->fd / 32] & bit_of(each->fd));
        each->revents = is_ready ? each->events : 0;
    }
    return answers;
}

/* A pipe without a name is on no device. */
static bool reads_fifo(int descriptor) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 && S_ISFIFO(facts.st_mode) && facts.st_dev &&
           (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
}

int gori__os_poll_any(struct pollfd *questions, nfds_t count, int timeout) {
    bool has_fifo = false;
    for (nfds_t i = 0; i < count; i++) {
        if (questions[i].fd >= MOST_DESCRIPTORS) return poll(questions, count, timeout);
        if (reads_fifo(questions[i].fd)) has_fifo = true;
    }
    if (has_fifo) return ask_select(questions, count, timeout);

    int answers = poll(questions, count, timeout);
    bool is_refused = false;
    for (nfds_t i = 0; i < count && answers > 0; i++) {
        if (questions[i].revents & POLLNVAL) is_refused = true;
    }
    return is_refused ? ask_select(questions, count, timeout) : answers;
}
