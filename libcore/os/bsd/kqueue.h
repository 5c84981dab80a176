/* What the users of kqueues share. */
#pragma once

#include "os/descriptor.h"

#include <sys/types.h>

#include <sys/event.h>

#ifdef __NetBSD__
typedef size_t os_kevent_count;
#else
typedef int os_kevent_count;
#endif

/*
 * fork() leaves kqueues behind, and so frees their numbers in the child. One opened here has an
 * empty kqueue at its number there, so a child closes it as it does any inherited descriptor.
 */
int32_t gori__os_kqueue_open(os_descriptor *out_queue);

/* Just before any descriptor is closed. Safe in a signal handler. */
void gori__os_kqueue_forget(os_descriptor closing);

/* Applies one change, and takes no event. Safe in a signal handler, but for errno. */
int32_t gori__os_kqueue_change(os_descriptor queue, struct kevent change);

/* Takes one pending event, if there is any. */
bool gori__os_kqueue_take(os_descriptor queue, struct kevent *out_event);

/*
 * Replaces the queue's one timer, and forgets an earlier ring. `data` comes back as its udata.
 * If the system has no timer to spare, a user event rings in its place, and does so at once.
 */
int32_t gori__os_kqueue_set_timer(os_descriptor queue, int64_t delay, void *data);
