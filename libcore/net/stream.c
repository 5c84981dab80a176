/* A stream's state as a whole: what it waits for, its turns, connecting and closing. */
#include "net/stream.h"

#include <inttypes.h>
#include <string.h>

/* A hold has the turn, and room is its business. */
static bool is_held(const stream *self) {
    const segment *hold = self->outbox ? outbox_due_hold(self->outbox) : NULL;
    return hold && hold->has_turn;
}

static bool is_drained(const stream *self) {
    if (!stream_has(self, STREAM_OWES_DRAIN) || self->link != LINK_CONNECTED) return false;
    /* Else a writer that is refused while below the low mark would be woken again and again. */
    if (stream_has(self, STREAM_WAS_FULL) && stream_queued(self)) return false;
    if (!stream_has(self, STREAM_AWAITS_ROOM)) return stream_queued(self) <= self->low_mark;
    return stream_queue_is_empty(self) && (self->io.ready & IO_WRITABLE);
}

static bool has_news(const stream *self) {
    if (LIKELY(!self->state) || object_has(&self->io.object, OBJECT_RETIRED)) return false;
    return stream_has(self, STREAM_OWES_CONNECT | STREAM_OWES_WRITE_ERROR) || is_drained(self);
}

static unsigned wanted_events(const stream *self) {
    if (self->link != LINK_CONNECTED) return 0;
    bool wants_bytes = self->read_mode != READ_NOTHING && !stream_has(self, STREAM_AWAITS_READ);
    if (UNLIKELY(self->is_deaf) && !(self->io.ready & IO_READABLE)) wants_bytes = false;
    bool wants_room = !is_held(self) && ((self->outbox && self->outbox->is_backed_up) ||
                                         stream_has(self, STREAM_AWAITS_ROOM));
    return (wants_bytes ? IO_READABLE : 0U) | (wants_room ? IO_WRITABLE : 0U);
}

static void drop_outbox(gori_loop *loop, stream *self) {
    list_remove(&self->outbox->gathering.place);
    gori__object_discard(loop, self->outbox->linger);
    gori__outbox_free(loop, self->outbox);
    self->outbox = NULL;
}

static void tidy_outbox(gori_loop *loop, stream *self) {
    if (!self->outbox || !list_is_empty(&self->outbox->segments)) return;
    self->outbox->is_backed_up = false;
    if (list_is_empty(&self->outbox->finished)) drop_outbox(loop, self);
}

/* Without the poller, neither direction could ever go on. */
static void fail_unwatched(gori_loop *loop, stream *self, int32_t error) {
    if (!self->read_error) self->read_error = (int16_t)error;
    self->io.ready |= IO_READABLE | IO_WRITABLE;
    gori__stream_fail_writes(loop, self, error, 0);
}

void gori__stream_update(gori_loop *loop, stream *self) {
    object *handle = &self->io.object;
    for (int32_t error = GORI_OK;; fail_unwatched(loop, self, error)) {
        tidy_outbox(loop, self);
        if (UNLIKELY(object_has(handle, OBJECT_RETIRED)) && stream_queue_is_empty(self)) {
            if (stream_type_of(self)->prepare_close) stream_type_of(self)->prepare_close(self);
            gori__object_close(loop, handle);
            return;
        }
        error = io_want(loop, &self->io, wanted_events(self), has_news(self));
        if (LIKELY(!error)) break;
    }
    const unsigned owed =
        STREAM_OWES_CONNECT | STREAM_OWES_WRITE_ERROR | STREAM_OWES_DRAIN | STREAM_IS_WATCHED;
    object_set_active(loop, handle,
                      self->read_mode != READ_NOTHING || self->link == LINK_CONNECTING ||
                          !stream_queue_is_empty(self) || stream_has(self, owed));
}

static bool take_news(gori_loop *loop, stream *self, gori_event *event) {
    if (stream_has(self, STREAM_OWES_CONNECT)) {
        stream_set(self, STREAM_OWES_CONNECT, false);
        event->kind = GORI_EVENT_CONNECT;
        event->result = self->link == LINK_FAILED ? self->read_error : GORI_OK;
    } else if (stream_has(self, STREAM_OWES_WRITE_ERROR)) {
        stream_set(self, STREAM_OWES_WRITE_ERROR, false);
        gori_write_failure failure = {self->sent, (uint64_t)self->io.object.result};
        event->kind = GORI_EVENT_WRITE_ERROR;
        event->result = self->write_error;
        event->data = memcpy(loop->record, &failure, sizeof failure);
    } else if (is_drained(self)) {
        stream_set(self, STREAM_OWES_DRAIN | STREAM_AWAITS_ROOM, false);
        event->kind = GORI_EVENT_DRAIN;
        event->result = (int64_t)stream_queued(self);
    } else {
        return false;
    }
    return true;
}

bool gori__stream_deliver(gori_loop *loop, object *handle, gori_event *event) {
    stream *self = (stream *)handle;
    if (LIKELY(!self->outbox && !self->state && !object_has(handle, OBJECT_RETIRED))) {
        return gori__stream_deliver_reading(loop, self, event);
    }
    if (self->outbox && (self->io.wanted & self->io.ready & IO_WRITABLE)) {
        gori__stream_pump(loop, self);
    }

    bool has_event =
        !object_has(handle, OBJECT_RETIRED) && ((self->state && take_news(loop, self, event)) ||
                                                gori__stream_read_event(loop, self, event));
    gori__stream_update(loop, self);
    if (has_event && (has_news(self) || (self->io.wanted & self->io.ready & IO_READABLE))) {
        loop_take_another_turn(loop, handle);
    }
    return has_event;
}

void gori__stream_begin_connecting(gori_loop *loop, stream *self, object *connector) {
    self->link = LINK_CONNECTING;
    self->connector = connector;
    gori__stream_update(loop, self);
}

static void drop_connector(gori_loop *loop, stream *self) {
    gori__object_discard(loop, self->connector);
    self->connector = NULL;
}

void gori__stream_finish_connecting(gori_loop *loop, stream *self, int32_t error) {
    drop_connector(loop, self);
    stream_set(self, STREAM_OWES_CONNECT, true);
    if (error) {
        self->link = LINK_FAILED;
        self->read_mode = READ_NOTHING;
        self->read_error = (int16_t)error;
        gori__stream_fail_writes(loop, self, error, 0);
    } else {
        self->link = LINK_CONNECTED;
        self->io.ready = IO_WRITABLE;
    }
    gori__stream_update(loop, self);
}

void gori__stream_close(gori_loop *loop, object *handle) {
    stream *self = (stream *)handle;
    drop_connector(loop, self);
    if (self->outbox) {
        handle->result += (int64_t)gori__stream_drop_queue(loop, self, GORI_ECANCELED);
        for (list *place; (place = list_pop_front(&self->outbox->finished));) {
            stream_request *request = (stream_request *)segment_at(place)->request;
            request->stream = NULL;
            gori__request_finish_with_handle(loop, &request->object);
        }
        drop_outbox(loop, self);
    }
    gori__io_close(loop, handle);
}

void gori__stream_destroy(gori_loop *loop, object *handle) {
    stream *self = (stream *)handle;
    if (self->outbox) gori__outbox_free(loop, self->outbox);
    gori__io_close(loop, handle);
}

void gori__stream_after_fork(gori_loop *loop, object *handle) {
    stream *self = (stream *)handle;
    /* The parent sends these, and the peer must not get them twice. */
    gori__stream_drop_queue(loop, self, GORI_EFORKED);
    if (self->link == LINK_CONNECTING) {
        gori__stream_finish_connecting(loop, self, GORI_EFORKED);
    } else {
        gori__stream_update(loop, self);
    }
}

bool gori__stream_is_busy(const object *handle) {
    const stream *self = (const stream *)handle;
    return self->link == LINK_CONNECTING || !stream_queue_is_empty(self);
}

int32_t gori__stream_directions(gori_loop *loop, gori_id id) {
    stream *self;
    int32_t error = stream_find(loop, id, &self);
    if (error || self->link == LINK_FRESH) return error;
    bool can_read = !self->read_error && !self->is_write_only;
    bool can_write = !self->write_error && !stream_has(self, STREAM_SHUT_DOWN);
    return (can_read ? GORI_DIRECTION_READ : 0) | (can_write ? GORI_DIRECTION_WRITE : 0);
}

void gori__stream_describe(gori_loop *loop, const object *handle, text *out) {
    (void)loop;
    static const char *const links[] = {"unconnected", "connecting", "connected", "failed"};
    const stream *self = (const stream *)handle;
    gori__text_add(out, " %s", links[self->link]);
    if (self->read_mode != READ_NOTHING) gori__text_add(out, " reading");
    if (stream_queued(self)) gori__text_add(out, " queued=%" PRIu64, stream_queued(self));
}
