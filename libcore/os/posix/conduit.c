#include "os/conduit.h"

#include "base/shortage.h"
#include "os/posix/descriptor.h"
#include "os/posix/error.h"
#include "os/posix/pair.h"
#include "os/socket.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

static int32_t classify_socket(os_descriptor socket) {
    os_socket_facts facts;
    int32_t error = gori__os_socket_facts(socket, &facts);
    if (error) return is_shortage(error) ? error : GORI_DESCRIPTOR_OTHER;
    if (facts.family == GORI_FAMILY_ANY) {
        return facts.is_unix && facts.is_stream ? GORI_DESCRIPTOR_IPC : GORI_DESCRIPTOR_OTHER;
    }
    if (facts.is_stream) return GORI_DESCRIPTOR_TCP;
    return facts.is_datagram ? GORI_DESCRIPTOR_UDP : GORI_DESCRIPTOR_OTHER;
}

int32_t gori__os_classify(os_descriptor descriptor) {
    struct stat facts;
    if (fstat(descriptor, &facts) < 0) return os_last_error();
    switch (facts.st_mode & S_IFMT) {
    case S_IFREG:
        return GORI_DESCRIPTOR_FILE;
    case S_IFDIR:
        return GORI_DESCRIPTOR_DIRECTORY;
    case S_IFBLK:
        return GORI_DESCRIPTOR_DEVICE;
    case S_IFCHR:
        return isatty(descriptor) ? GORI_DESCRIPTOR_TERMINAL : GORI_DESCRIPTOR_DEVICE;
    case S_IFIFO:
        return GORI_DESCRIPTOR_PIPE;
    case S_IFSOCK:
        return classify_socket(descriptor);
    default:
        return GORI_DESCRIPTOR_OTHER;
    }
}

#if defined(__FreeBSD__) || defined(__sun)
/*
 * Here both ends of a pipe can read and write. Those that gori makes are told apart by flags that
 * mean nothing to a pipe, and that go wherever the descriptor goes.
 */
enum { READING_END = O_SYNC, WRITING_END = O_APPEND };

static void mark_ends(const os_descriptor ends[2]) {
    fcntl(ends[0], F_SETFL, O_NONBLOCK | READING_END);
    fcntl(ends[1], F_SETFL, O_NONBLOCK | WRITING_END);
}

static int access_of(os_descriptor descriptor) {
    int flags = fcntl(descriptor, F_GETFL);
    bool is_marked = (flags & O_ACCMODE) == O_RDWR && (flags & (READING_END | WRITING_END)) &&
                     gori__os_classify(descriptor) == GORI_DESCRIPTOR_PIPE;
    if (!is_marked) return flags & O_ACCMODE;
    return flags & WRITING_END ? O_WRONLY : O_RDONLY;
}
#else
static void mark_ends(const os_descriptor ends[2]) {
    (void)ends;
}

static int access_of(os_descriptor descriptor) {
    return fcntl(descriptor, F_GETFL) & O_ACCMODE;
}
#endif

uint32_t gori__os_directions(os_descriptor descriptor) {
    int access = access_of(descriptor);
    return (access == O_WRONLY ? 0U : GORI_DIRECTION_READ) |
           (access == O_RDONLY ? 0U : GORI_DIRECTION_WRITE);
}

int32_t gori__os_duplicate(os_descriptor descriptor, os_descriptor *out_copy) {
    *out_copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return os_status(*out_copy);
}

static int32_t set_blocking(os_descriptor descriptor) {
    int flags = fcntl(descriptor, F_GETFL);
    return os_status(flags < 0 ? flags : fcntl(descriptor, F_SETFL, flags & ~O_NONBLOCK));
}

int32_t gori__os_finish_pair(uint32_t flags, const os_descriptor ends[2]) {
    int32_t error = flags & GORI_PAIR_FIRST_BLOCKING ? set_blocking(ends[0]) : GORI_OK;
    if (!error && (flags & GORI_PAIR_SECOND_BLOCKING)) error = set_blocking(ends[1]);
    if (error) {
        gori__os_close(ends[0]);
        gori__os_close(ends[1]);
    }
    return error;
}

int32_t gori__os_pipe(uint32_t flags, os_descriptor out_ends[2]) {
    if (os_open_pipe(out_ends) < 0) return os_last_error();
    mark_ends(out_ends);
    return gori__os_finish_pair(flags, out_ends);
}

int32_t gori_fifo_make(const char *path, uint32_t mode) {
    return !path || mode > 0777 ? GORI_EINVAL : os_status(mkfifo(path, (mode_t)mode));
}

int32_t gori__os_fifo_open(const char *path, uint32_t directions, os_descriptor *out_fifo) {
    /* Asked first, because merely opening a device can have effects. */
    struct stat facts;
    if (stat(path, &facts) < 0) return os_last_error();
    if (!S_ISFIFO(facts.st_mode)) return GORI_ENOTSUP;

    int access = directions == GORI_DIRECTION_READ ? O_RDONLY : O_RDWR;
    if (directions == GORI_DIRECTION_WRITE) access = O_WRONLY;
    *out_fifo = open(path, access | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
#ifdef __APPLE__
    /* Threads serve one that blocks, and unlike kqueue they hear when the other side closes. */
    if (*out_fifo >= 0 && access != O_RDWR) set_blocking(*out_fifo);
#endif
    return os_status(*out_fifo);
}

static int64_t read_once(os_descriptor descriptor, void *buffer, size_t capacity) {
    ssize_t count;
    do count = read(descriptor, buffer, os_cut(capacity));
    while (count < 0 && errno == EINTR);
    return count == 0 ? GORI_EOF : os_count(count);
}

/* With a VMIN of 0, as serial ports often have, a terminal that has no input reads as 0 bytes. */
static bool may_read_nothing(os_descriptor descriptor) {
    struct termios settings;
    return tcgetattr(descriptor, &settings) == 0 && !(settings.c_lflag & ICANON) &&
           settings.c_cc[VMIN] == 0;
}

int64_t gori__os_read(os_descriptor descriptor, void *buffer, size_t capacity) {
    int64_t result = read_once(descriptor, buffer, capacity);
    if (result != GORI_EOF || !may_read_nothing(descriptor)) return result;
    return gori__os_is_readable(descriptor) ? read_once(descriptor, buffer, capacity) : GORI_EAGAIN;
}

void gori__os_await(os_descriptor descriptor, uint32_t direction, os_descriptor bell) {
    struct pollfd questions[] = {
        {.fd = descriptor, .events = direction == GORI_DIRECTION_READ ? POLLIN : POLLOUT},
        {.fd = bell, .events = POLLIN},
    };
    gori__os_poll_surely(questions, COUNT_OF(questions), -1);
}
