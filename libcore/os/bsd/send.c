/* sendfile(), which here tells what it sent beside any error. NetBSD has none. */
#include "os/generic/native.h"
#include "os/posix/error.h"

#include <sys/socket.h>
#include <sys/uio.h>

int64_t gori__os_send_to_socket(os_descriptor file, int64_t offset, size_t size,
                                os_descriptor socket) {
#ifdef __NetBSD__
    (void)file;
    (void)offset;
    (void)size;
    (void)socket;
    return GORI_ENOTSUP;
#else
    for (;;) {
#ifdef __APPLE__
        off_t sent = (off_t)size;
        int result = sendfile(file, socket, offset, &sent, NULL, 0);
#else
        off_t sent = 0;
        int result = sendfile(file, socket, offset, size, NULL, &sent, 0);
#endif
        if (result == 0) return sent;
        /* After other errors the count may be the one that went in. */
        if (errno != EAGAIN && errno != EINTR) break;
        if (sent > 0) return sent;
        if (errno == EAGAIN) return GORI_EAGAIN;
    }
    if (errno == ENOTSOCK || errno == EINVAL) return GORI_ENOTSUP;
    /* It had a peer. */
    return errno == ENOTCONN || errno == EPROTOTYPE ? GORI_EPIPE : os_last_error();
#endif
}
