#include "os/sunos/port.h"

#include "os/posix/error.h"
#include "os/posix/time.h"

#include <fcntl.h>

int32_t gori__os_port_open(os_descriptor *out_port) {
    *out_port = port_create();
    /* EAGAIN is the limit on a project's ports. */
    if (*out_port < 0) return errno == EAGAIN ? GORI_EMFILE : os_last_error();
    fcntl(*out_port, F_SETFD, FD_CLOEXEC);
    return GORI_OK;
}

bool gori__os_port_has_events(os_descriptor port) {
    port_event_t unused;
    uint_t count = 0;
    /* With room for none, it only counts them. */
    return port_getn(port, &unused, 0, &count, &(struct timespec){0}) == 0 && count > 0;
}

int32_t gori__os_port_take(os_descriptor port, port_event_t *out_events, unsigned capacity,
                           int64_t timeout) {
    struct timespec span = os_timespec(min_time(timeout, OS_LONGEST_WAIT));
    uint_t count = 1;
    /* A time-out may bring events with it, while an interruption leaves the count as it was. */
    if (port_getn(port, out_events, capacity, &count, timeout == GORI_FOREVER ? NULL : &span) < 0 &&
        errno != ETIME) {
        return errno == EINTR ? 0 : os_last_error();
    }
    return (int32_t)count;
}
