#include "net/listener.h"

#include "loop/timer.h"
#include "net/socket.h"

enum { RETRY_DELAY = 50 * GORI_MILLISECOND };

typedef struct listener {
    io_object io;
    const stream_type *transport;
    timer *retry;
    os_descriptor held; /* Announced by an event, and not yet accepted by the caller. */
    bool is_blocking; /* Borrowed so, and therefore asked before each accept. */
    bool is_starved; /* It has reported that it cannot accept, and has not succeeded since. */
} listener;

_Static_assert(sizeof(listener) <= sizeof(stream), "a listener takes over a stream's memory");

static void listener_update(gori_loop *loop, listener *self) {
    bool is_wanted = object_has(&self->io.object, OBJECT_ACTIVE) &&
                     self->held == OS_NO_DESCRIPTOR &&
                     !object_has(&self->retry->object, OBJECT_ACTIVE);
    if (io_want(loop, &self->io, is_wanted ? IO_READABLE : 0, false) == GORI_OK) return;
    gori__timer_schedule(loop, self->retry, loop_clock(loop) + RETRY_DELAY);
}

static void try_again(gori_loop *loop, const gori_event *event) {
    listener *self = timer_owner(event);
    self->io.ready |= IO_READABLE;
    listener_update(loop, self);
}

static int32_t take_connection(listener *self) {
    os_descriptor socket = self->io.watch.descriptor;
    int32_t error = self->is_blocking && !gori__os_is_readable(socket)
                        ? GORI_EAGAIN
                        : gori__os_accept(socket, &self->held);
    bool has_lost_one = OS_STARVED_ACCEPT_DROPS && (error == GORI_EMFILE || error == GORI_ENFILE);
    /* Linux looks for a free descriptor before it looks for a connection. */
    if (error && error != GORI_EAGAIN && !has_lost_one && !gori__os_is_readable(socket))
        error = GORI_EAGAIN;
    if (error == GORI_EAGAIN) io_exhausted(&self->io, IO_READABLE);
    if (!error || error == GORI_EAGAIN) self->is_starved = false;
    return error;
}

static bool listener_deliver(gori_loop *loop, object *handle, gori_event *event) {
    listener *self = (listener *)handle;
    if (!self->io.wanted) return false;

    bool was_starved = self->is_starved;
    event->result = take_connection(self);
    if (event->result == GORI_OK) {
        /* If the caller accepts during the event, the next one need not wait an iteration. */
        self->io.wanted = 0;
        loop_take_another_turn(loop, handle);
        return true;
    }
    if (event->result != GORI_EAGAIN) {
        self->is_starved = true;
        gori__timer_schedule(loop, self->retry, loop_clock(loop) + RETRY_DELAY);
    }
    listener_update(loop, self);
    return self->is_starved && !was_starved;
}

static void listener_destroy(gori_loop *loop, object *handle) {
    listener *self = (listener *)handle;
    gori__os_close(self->held);
    self->held = OS_NO_DESCRIPTOR;
    if (self->transport->release) self->transport->release(&self->io);
    gori__io_close(loop, handle);
}

static void listener_close(gori_loop *loop, object *handle) {
    gori__object_discard(loop, ((listener *)handle)->retry);
    listener_destroy(loop, handle);
}

static void listener_after_fork(gori_loop *loop, object *handle) {
    listener *self = (listener *)handle;
    gori__os_close(self->held); /* That connection is the parent's to accept. */
    self->held = OS_NO_DESCRIPTOR;
    listener_update(loop, self);
}

static bool listener_is_busy(const object *handle) {
    return ((const listener *)handle)->held != OS_NO_DESCRIPTOR;
}

static void listener_describe(gori_loop *loop, const object *handle, text *out) {
    (void)loop;
    gori__socket_describe((const io_object *)handle, out);
}

static const object_type listener_type = {
    .kind = GORI_KIND_LISTENER,
    .event = GORI_EVENT_CONNECTION,
    .size = sizeof(listener),
    .traits = TRAIT_DESCRIPTOR | TRAIT_SOCKET,
    .deliver = listener_deliver,
    .close = listener_close,
    .destroy = listener_destroy,
    .after_fork = listener_after_fork,
    .is_busy = listener_is_busy,
    .describe = listener_describe,
};

int32_t gori__listener_from(gori_loop *loop, stream *socket, uint32_t backlog, bool is_listening) {
    object *handle = &socket->io.object;
    os_descriptor descriptor = socket->io.watch.descriptor;
    timer *retry = gori__timer_new_internal(loop, try_again, socket);
    if (!retry) return GORI_ENOMEM;
    int32_t error = is_listening ? GORI_OK : gori__os_listen(descriptor, backlog);
    if (error) {
        gori__object_discard(loop, retry);
        return error;
    }

    const stream_type *transport = stream_type_of(socket);
    listener *self = (listener *)socket;
    handle->type = &listener_type;
    self->transport = transport;
    self->retry = retry;
    self->held = OS_NO_DESCRIPTOR;
    self->is_blocking = gori__socket_make_nonblocking(&self->io) != GORI_OK;
    self->is_starved = false;
    object_set_active(loop, handle, true);
    listener_update(loop, self);
    return GORI_OK;
}

const stream_type *gori__listener_transport(const object *handle) {
    return ((const listener *)handle)->transport;
}

int32_t gori__stream_listen(gori_loop *loop, gori_id id, uint32_t backlog) {
    stream *self;
    int32_t error = stream_find(loop, id, &self);
    if (error) return error;
    if (!(self->io.object.type->traits & TRAIT_SOCKET)) return GORI_EKIND;
    if (self->link != LINK_FRESH) return GORI_EISCONN;
    return gori__listener_from(loop, self, backlog, false);
}

static int32_t listener_find(gori_loop *loop, gori_id id, listener **out_listener) {
    object *found;
    int32_t error = object_find_kind(loop, id, GORI_KIND_LISTENER, &found);
    *out_listener = (listener *)found;
    return error;
}

gori_id gori__stream_accept(gori_loop *loop, gori_id id, gori_callback callback, uint64_t token) {
    listener *self;
    int32_t error = listener_find(loop, id, &self);
    if (error) return error;
    stream *accepted = stream_new(loop, self->transport, callback, token);
    if (!accepted) return GORI_ENOMEM;

    if (self->held == OS_NO_DESCRIPTOR) error = take_connection(self);
    if (error) {
        gori__object_discard(loop, accepted);
    } else {
        stream_open(accepted, self->held);
        self->held = OS_NO_DESCRIPTOR;
    }
    listener_update(loop, self);
    return error ? error : accepted->io.object.id;
}

static int32_t set_accepting(gori_loop *loop, gori_id id, bool is_accepting) {
    listener *self;
    int32_t error = listener_find(loop, id, &self);
    if (error) return error;
    object_set_active(loop, &self->io.object, is_accepting);
    listener_update(loop, self);
    return GORI_OK;
}

int32_t gori__stream_accept_start(gori_loop *loop, gori_id id) {
    return set_accepting(loop, id, true);
}

int32_t gori__stream_accept_stop(gori_loop *loop, gori_id id) {
    return set_accepting(loop, id, false);
}
