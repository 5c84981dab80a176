/* Descriptors that travel beside the bytes of a Unix socket. */
#include "os/ipc.h"
#include "os/posix/descriptor.h"
#include "os/posix/error.h"

#include <string.h>
#include <sys/socket.h>

int64_t gori__os_send_passing(os_descriptor socket, gori_slice bytes, os_descriptor passed) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof passed)] = {0};
    struct iovec vector = {.iov_base = (void *)bytes.data, .iov_len = os_cut(bytes.size)};
    struct msghdr message = {.msg_iov = &vector,
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_len = CMSG_LEN(sizeof passed);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(rights), &passed, sizeof passed);

    ssize_t sent;
    do sent = sendmsg(socket, &message, OS_SEND_FLAGS);
    while (sent < 0 && errno == EINTR);
    /* macOS and NetBSD shrink a socket's buffer as it fills, until no descriptor fits in it. */
    if (sent < 0 && errno == EMSGSIZE) return GORI_EAGAIN;
    return sent < 0 && errno == ETOOMANYREFS ? GORI_EMFILE : os_count(sent);
}

#ifdef MSG_CMSG_CLOEXEC
enum { AS_CLOSE_ON_EXEC = MSG_CMSG_CLOEXEC };
#else
enum { AS_CLOSE_ON_EXEC = 0 };
#endif

static void take_rights(struct cmsghdr *rights, os_passed *out_passed) {
    size_t count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof(os_descriptor);
    for (size_t i = 0; i < count; i++) {
        os_descriptor passed;
        memcpy(&passed, CMSG_DATA(rights) + i * sizeof passed, sizeof passed);
        if (out_passed->count == OS_MAX_PASSED) {
            out_passed->has_lost_some = true;
            gori__os_close(passed);
            continue;
        }
        if (!AS_CLOSE_ON_EXEC) fcntl(passed, F_SETFD, FD_CLOEXEC);
        out_passed->descriptors[out_passed->count++] = passed;
    }
}

int64_t gori__os_receive_passed(os_descriptor socket, void *buffer, size_t capacity,
                                os_passed *out_passed) {
    /* With room for what raw options can ask for, and for all that macOS would otherwise leak. */
    _Alignas(struct cmsghdr) char control[2560];
    struct iovec vector = {.iov_base = buffer, .iov_len = os_cut(capacity)};
    struct msghdr message = {.msg_iov = &vector,
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    out_passed->count = 0;
    out_passed->has_lost_some = false;
    ssize_t count;
    while ((count = recvmsg(socket, &message, MSG_DONTWAIT | AS_CLOSE_ON_EXEC)) < 0) {
        if (errno == EINTR) continue;
        /* With no numbers left, the BSDs drop the descriptors and leave the bytes for next time. */
        if ((errno != EMSGSIZE && errno != EMFILE) || out_passed->has_lost_some) {
            return os_last_error();
        }
        out_passed->has_lost_some = true;
    }

    if (message.msg_flags & MSG_CTRUNC) out_passed->has_lost_some = true;
    for (struct cmsghdr *each = CMSG_FIRSTHDR(&message); each; each = CMSG_NXTHDR(&message, each)) {
        if (each->cmsg_level == SOL_SOCKET && each->cmsg_type == SCM_RIGHTS) {
            take_rights(each, out_passed);
        }
    }
    return count == 0 ? GORI_EOF : count;
}
