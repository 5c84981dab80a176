/* Event ports. Taking an object's event ends its association. */
#include "inodes.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <port.h>
#include <string.h>

enum { MAX_EVENTS = 65536 }; /* The default of process.max-port-events. */

/*
 * By descriptor. An event that comes with its association wakes nobody who polls the port, so to
 * another port it does not look readable until it is read, sent an event, or associated afresh.
 */
static bool is_silent[MAX_DESCRIPTORS];

static int attach_descriptor(note *self) {
    self->polled = (short)(self->wanted | POLLHUP | POLLERR);
    is_silent[self->ident] = false;
    return 0;
}

static bool evaluate_descriptor(note *self, outcome *out) {
    out->events = is_silent[self->ident] ? 0 : (uint16_t)note_poll(self);
    return out->events;
}

static const source descriptor_source = {
    .id = PORT_SOURCE_FD,
    .allowed = POLLIN | POLLOUT | POLLPRI | POLLRDHUP | POLLHUP,
    .is_descriptor = true,
    .attach = attach_descriptor,
    .evaluate = evaluate_descriptor,
};

static bool evaluate_sent(note *self, outcome *out) {
    out->events = self->wanted;
    return true;
}

static const source user_source = {.id = PORT_SOURCE_USER, .evaluate = evaluate_sent};

int port_create(void) {
    return queue_create(QUEUE_PORT);
}

static const source *source_of(int id) {
    if (id == PORT_SOURCE_FD) return &descriptor_source;
    if (id == PORT_SOURCE_FILE && &file_source) return &file_source;
    violation("source %d cannot be associated", id);
}

/* That ends the association as it is queued, and so nothing can withdraw it. */
static bool file_has_exception(note *self) {
    inode_catch_up(self);
    return self->pending & FILE_EXCEPTION;
}

static bool is_closed(const source *kind, uintptr_t object) {
    return kind->is_descriptor && (object > INT_MAX || fcntl((int)object, F_GETFD) < 0);
}

static int associate(queue *self, const source *kind, uintptr_t object, int events, void *user) {
    if (is_closed(kind, object)) return EBADFD;
    /* This also withdraws an event that has not been taken. */
    note *earlier = note_find(self, kind, object);
    if (earlier) note_drop(earlier);
    if (queue_note_count(self) >= MAX_EVENTS) return EAGAIN;

    note *added = note_new(self, kind, object);
    added->wanted = (uint32_t)events;
    added->user = user;
    int error = kind->attach(added);
    error ? note_drop(added) : note_enable(added, true);
    return error;
}

int port_associate(int port, int id, uintptr_t object, int events, void *user) {
    const source *kind = source_of(id);
    if ((uint32_t)events & ~kind->allowed) violation("the events are not this source's");
    sigset_t mask;
    queue *self = queue_enter(port, QUEUE_PORT, &mask);
    bool was_readable = poll(&(struct pollfd){.fd = port, .events = POLLIN}, 1, 0) == 1;
    int error = associate(self, kind, object, events, user);
    if (!error && !was_readable && kind->is_descriptor &&
        note_poll(note_find(self, kind, object))) {
        is_silent[port] = true;
    }
    return queue_leave(self, &mask, 0, error);
}

int port_dissociate(int port, int id, uintptr_t object) {
    const source *kind = source_of(id);
    sigset_t mask;
    queue *self = queue_enter(port, QUEUE_PORT, &mask);
    note *found = note_find(self, kind, object);
    if (found && kind == &file_source && file_has_exception(found)) found = NULL;
    if (found) note_drop(found);
    return queue_leave(self, &mask, 0, found ? 0 : is_closed(kind, object) ? EBADFD : ENOENT);
}

int port_send(int port, int events, void *user) {
    sigset_t mask;
    queue *self = queue_enter(port, QUEUE_PORT, &mask);
    if (queue_note_count(self) >= MAX_EVENTS) return queue_leave(self, &mask, 0, EAGAIN);
    note *sent = note_new(self, &user_source, 0);
    sent->wanted = (uint32_t)events;
    sent->user = user;
    sent->pending = 1;
    note_enable(sent, true);
    is_silent[port] = false;
    queue_wake_pollers(self);
    return queue_leave(self, &mask, 0, 0);
}

static uint_t collect(queue *self, port_event_t *events, uint_t capacity) {
    uint_t count = 0;
    outcome found;
    queue_begin_pass(self);
    while (count < capacity) {
        note *each = queue_next_event(self, &found);
        if (!each) break;
        events[count++] =
            (port_event_t){(int)found.events, (ushort_t)each->source->id, each->ident, each->user};
        note_drop(each);
    }
    return count;
}

static int count_events(int port, uint_t *out_count) {
    sigset_t mask;
    queue *self = queue_enter(port, QUEUE_PORT, &mask);
    outcome found;
    *out_count = 0;
    queue_begin_pass(self);
    for (note *each; (each = queue_next_event(self, &found)); ++*out_count) note_activate(each);
    if (!*out_count) is_silent[port] = false; /* Unlike a kernel's, an event here can lapse. */
    return queue_leave(self, &mask, 0, 0);
}

int port_getn(int port, port_event_t events[], uint_t max, uint_t *nget, struct timespec *timeout) {
    if (nget && max == 0) return count_events(port, nget);
    if (!events || !nget || *nget > max)
        violation("more events are awaited than there is room for");
    if (*nget != 1) violation("the stand-in waits for one event, and 0 would take none");
    int64_t deadline = queue_deadline(timeout);
    /* An interrupted call leaves the count at 1. Whoever believes it meets this. */
    memset(events, 0x7F, sizeof *events);
    sigset_t mask;
    queue *self = queue_enter(port, QUEUE_PORT, &mask);

    uint_t count = 0;
    int error = 0;
    while (!count && !error) {
        count = collect(self, events, max);
        if (!count) error = queue_sleep(self, deadline, &mask);
    }
    if (error != EINTR) *nget = count;
    is_silent[port] = false;
    return queue_leave(self, &mask, 0, error);
}
