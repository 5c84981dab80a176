/*
 * A child is watched through a kqueue of its own. That tells of an end a moment before the child
 * can be collected, so a timer in the same queue then says when to look again.
 */
#include "os/posix/child.h"

#include "os/bsd/kqueue.h"

#include <sys/wait.h>

/* macOS puts the status into the event only if it is asked to. */
#ifndef NOTE_EXITSTATUS
#define NOTE_EXITSTATUS 0
#endif

enum { PAUSE = 200 * GORI_MICROSECOND };

int32_t gori__os_child_watch(os_child *child) {
    int32_t error = gori__os_kqueue_open(&child->descriptor);
    if (error) return error;
    struct kevent end = {.ident = (uintptr_t)child->pid,
                         .filter = EVFILT_PROC,
                         .flags = EV_ADD | EV_ONESHOT,
                         .fflags = NOTE_EXIT | NOTE_EXITSTATUS};
    error = gori__os_kqueue_change(child->descriptor, end);
    /* macOS guards the status of a child with other rights. */
    if (error == GORI_EACCES) {
        end.fflags = NOTE_EXIT;
        error = gori__os_kqueue_change(child->descriptor, end);
    }
    /* It has begun to end. */
    if (error == GORI_ESRCH) error = gori__os_kqueue_set_timer(child->descriptor, 0, NULL);
    if (error) {
        gori__os_close(child->descriptor);
        child->descriptor = OS_NO_DESCRIPTOR;
    }
    return error;
}

/* The status plus one, which the timer carries on, or 0 if the kernel gave none. */
static uintptr_t news_in(const struct kevent *event) {
    if (event->filter != EVFILT_PROC) return (uintptr_t)event->udata;
    bool has_status = (event->fflags & NOTE_EXITSTATUS) == NOTE_EXITSTATUS;
    return has_status ? (uintptr_t)(event->data & 0xFFFF) + 1 : 0;
}

int32_t gori__os_child_status(const os_child *child, bool collects, gori_process_exit *out_exit) {
    struct kevent event;
    if (!gori__os_kqueue_take(child->descriptor, &event)) return GORI_EAGAIN;
    uintptr_t news = news_in(&event);

    siginfo_t info;
    int32_t error = gori__os_child_wait(child, WNOHANG | (collects ? 0 : WNOWAIT), &info);
    if (error) {
        /* wait() elsewhere or SIG_IGN took the child. */
        if (news) *out_exit = gori__os_exit_of_status((int)news - 1);
        return news ? GORI_OK : error;
    }
    if (info.si_pid) {
        *out_exit = gori__os_exit_of_info(&info);
        return GORI_OK;
    }
    error = gori__os_kqueue_set_timer(child->descriptor, PAUSE, (void *)news);
    return error ? error : GORI_EAGAIN;
}

int32_t gori__os_child_signal(const os_child *child, int32_t number) {
    return gori__os_child_signal_by_id(child, number);
}
