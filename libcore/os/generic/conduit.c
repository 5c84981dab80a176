/* Pipes and terminals, where a shared descriptor can be used only as its flags say. */
#include "os/conduit.h"

#include "os/file.h"
#include "os/posix/error.h"
#include "os/socket.h"
#include "os/terminal.h"

#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

uint64_t gori__os_terminal_identity(os_descriptor terminal) {
    struct stat facts;
    return fstat(terminal, &facts) == 0 ? (uint64_t)facts.st_rdev : 0;
}

/* On other systems a master is a different device from the one that its name leads to. */
static bool is_master(os_descriptor terminal) {
#if defined(TIOCPTMASTER)
    return ioctl(terminal, TIOCPTMASTER) == 0;
#elif defined(TIOCPTYGNAME)
    char name[128];
    return ioctl(terminal, TIOCPTYGNAME, name) == 0;
#else
    (void)terminal;
    return false;
#endif
}

/* Only a terminal has a name to open: /dev/fd would give a duplicate, which shares its flags. */
int32_t gori__os_reopen(os_descriptor descriptor, os_descriptor *out_copy) {
    char path[256];
    if (!isatty(descriptor) || is_master(descriptor)) return GORI_ENOTSUP;
    /* What /dev/tty means depends on who opens it, and macOS cannot poll it. */
    if (ttyname_r(descriptor, path, sizeof path) != 0 || strcmp(path, "/dev/tty") == 0) {
        return GORI_ENOTSUP;
    }
    /* Asked first, because merely opening a terminal can have effects. */
    struct stat named;
    if (stat(path, &named) < 0) return os_last_error();
    if ((uint64_t)named.st_rdev != gori__os_terminal_identity(descriptor)) return GORI_ENOTSUP;

    int access = fcntl(descriptor, F_GETFL) & O_ACCMODE;
    os_descriptor copy = open(path, access | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (copy < 0) return os_last_error();
    *out_copy = copy;
    return GORI_OK;
}

#ifndef gori__os_hides_readers
/* That is so for every FIFO with a name. */
bool gori__os_hides_readers(os_descriptor end) {
    struct stat facts;
    if (fstat(end, &facts) < 0 || !S_ISFIFO(facts.st_mode)) return false;
#ifdef __NetBSD__
    bool may_have_name = facts.st_ino != 0; /* A disk can be device 0. */
#else
    bool may_have_name = facts.st_dev != 0; /* illumos's other pipes are open both ways. */
#endif
    return may_have_name && (fcntl(end, F_GETFL) & O_ACCMODE) == O_WRONLY;
}
#endif

/* The system alone decides what a pipe holds. */
void gori__os_pipe_widen(os_descriptor end, int size) {
    (void)end;
    (void)size;
}

int64_t gori__os_write(os_descriptor descriptor, const gori_slice *slices, size_t count) {
    gori_buffer buffers[OS_MAX_SLICES];
    for (size_t i = 0; i < count; i++) {
        buffers[i] = (gori_buffer){(void *)slices[i].data, slices[i].size};
    }
    os_write_guard guard;
    gori__os_guard_writes(&guard);
    int64_t result = gori__os_file_write(descriptor, buffers, count, GORI_FILE_POSITION);
    gori__os_unguard_writes(&guard, result);
    return result;
}

/* No call here can promise not to block. */
int64_t gori__os_read_at_once(os_descriptor descriptor, void *buffer, size_t capacity) {
    (void)descriptor;
    (void)buffer;
    (void)capacity;
    return GORI_EAGAIN;
}

int64_t gori__os_write_at_once(os_descriptor descriptor, gori_slice bytes) {
    (void)descriptor;
    (void)bytes;
    return GORI_EAGAIN;
}
