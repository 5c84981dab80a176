/*
 * Streams, written once for every transport.
 *
 * Calls and turns change a stream's state and then call gori__stream_update, which works out
 * what the stream waits for, whether it needs a turn, and whether it keeps the loop alive. Only a
 * read on a stream that has nothing else under way takes a shorter path, in stream_read.c.
 */
#pragma once

#include "loop/io.h"
#include "net/outbox.h"

typedef enum stream_link { LINK_FRESH, LINK_CONNECTING, LINK_CONNECTED, LINK_FAILED } stream_link;
typedef enum read_mode { READ_NOTHING, READ_BYTES, READ_READINESS } read_mode;

enum stream_state {
    STREAM_OWES_CONNECT = 1 << 0,
    STREAM_OWES_WRITE_ERROR = 1 << 1,
    STREAM_OWES_DRAIN = 1 << 2,
    STREAM_AWAITS_ROOM = 1 << 3, /* A GORI_WRITE_TRY was refused, so the drain waits for room. */
    STREAM_AWAITS_READ = 1 << 4, /* It has said that it is readable, and has not been read since. */
    STREAM_SHUT_DOWN = 1 << 5, /* Or about to be. */
    STREAM_WAS_FULL = 1 << 6, /* A write was refused, and no byte has left since. */
    STREAM_IS_WATCHED = 1 << 7, /* For more than bytes, which keeps it active. */
};

/* `object.result` counts the bytes that it has dropped. */
typedef struct stream {
    io_object io;
    outbox *outbox;
    object *connector; /* While it connects: the internal object that does it. */
    uint64_t sent;
    uint64_t low_mark;
    uint64_t high_mark;
    uint64_t queue_limit;
    int16_t read_error; /* Why reading has ended, GORI_EOF included. */
    int16_t write_error;
    uint8_t link;
    uint8_t read_mode;
    uint8_t state;
    bool is_relayed : 1; /* A thread writes for it, and so every write goes through the queue. */
    bool is_write_only : 1;
    bool is_deaf : 1; /* Its readability means nothing, so the poller is not asked for it. */
} stream;

/* A transport. None of its calls blocks or raises SIGPIPE. */
typedef struct stream_type {
    object_type object;
    /* Returns a count above 0, GORI_EOF or an error. */
    int64_t (*receive)(gori_loop *loop, stream *self, void *buffer, size_t capacity);
    /* For at most OS_MAX_SLICES slices, none of them empty. Returns a count above 0 or an error. */
    int64_t (*send)(gori_loop *loop, stream *self, const gori_slice *slices, size_t count);
    int32_t (*shutdown)(gori_loop *loop, stream *self);
    /* Before a close that is meant to lose no byte that the kernel has taken. May be NULL. */
    void (*prepare_close)(stream *self);
    /* Lets go of what follows the `stream`, for a listener that took it over. May be NULL. */
    void (*release)(io_object *self);
    /*
     * As with TCP: os_receive and os_send may stand in for the two calls above, and a read that
     * does not fill its buffer has emptied the kernel's.
     */
    bool is_plain_socket;
    /* A send that gives GORI_EAGAIN has begun, for at most RELAY_BUFFER_SIZE bytes. */
    bool keeps_refused_bytes;
} stream_type;

/* The hooks of every stream. A transport that has more to do calls these from its own. */
bool gori__stream_deliver(gori_loop *loop, object *self, gori_event *event);
void gori__stream_close(gori_loop *loop, object *self);
void gori__stream_destroy(gori_loop *loop, object *self);
void gori__stream_after_fork(gori_loop *loop, object *self);
void gori__stream_share_priority(gori_loop *loop, object *self);
bool gori__stream_is_busy(const object *self);
void gori__stream_describe(gori_loop *loop, const object *self, text *out);

static inline const stream_type *stream_type_of(const stream *self) {
    return (const stream_type *)self->io.object.type;
}

/* Whether the front of its queue may be leaving already, and so cannot be taken back. */
static inline bool stream_is_committed(const stream *self) {
    return self->is_relayed ||
           (stream_type_of(self)->keeps_refused_bytes && self->link == LINK_CONNECTED);
}

static inline bool stream_has(const stream *self, unsigned any_of_state) {
    return (self->state & any_of_state) != 0;
}

static inline void stream_set(stream *self, unsigned state, bool value) {
    self->state = (uint8_t)(value ? self->state | state : self->state & ~state);
}

static inline uint64_t stream_queued(const stream *self) {
    return self->outbox ? self->outbox->bytes : 0;
}

static inline bool stream_queue_is_empty(const stream *self) {
    return !self->outbox || list_is_empty(&self->outbox->segments);
}

static ALWAYS_INLINE int32_t stream_find(gori_loop *loop, gori_id id, stream **out_stream) {
    object *found;
    int32_t error = object_find_trait(loop, id, TRAIT_STREAM, &found);
    *out_stream = (stream *)found;
    return error;
}

/* Finds a stream that is connected, or on its way. */
static ALWAYS_INLINE int32_t stream_find_linked(gori_loop *loop, gori_id id, stream **out_stream) {
    int32_t error = stream_find(loop, id, out_stream);
    if (error) return error;
    uint8_t link = (*out_stream)->link;
    return link == LINK_CONNECTED || link == LINK_CONNECTING ? GORI_OK : GORI_ENOTCONN;
}

/* Makes a stream that is not connected and has no descriptor, or returns NULL. */
static inline stream *stream_new(gori_loop *loop, const stream_type *type, gori_callback callback,
                                 uint64_t token) {
    return io_new(loop, &type->object, callback, token);
}

/* Returns a new stream's id, or else discards it. */
static inline gori_id stream_id_unless(gori_loop *loop, stream *self, int32_t error) {
    if (!error) return self->io.object.id;
    gori__object_discard(loop, self);
    return error;
}

/* For a new stream whose descriptor is connected already. */
static inline void stream_open(stream *self, os_descriptor descriptor) {
    self->io.watch.descriptor = descriptor;
    self->io.ready = IO_WRITABLE;
    self->link = LINK_CONNECTED;
}

void gori__stream_update(gori_loop *loop, stream *self);

/* `connector` ends it with gori__stream_finish_connecting, or is discarded if the stream closes. */
void gori__stream_begin_connecting(gori_loop *loop, stream *self, object *connector);

/* Discards the connector, and tells the caller. */
void gori__stream_finish_connecting(gori_loop *loop, stream *self, int32_t error);

/* The reading side's part of a turn. */
bool gori__stream_read_event(gori_loop *loop, stream *self, gori_event *event);

/* A whole turn, for a stream that has no outbox and no state. */
bool gori__stream_deliver_reading(gori_loop *loop, stream *self, gori_event *event);

/* The writing side's part of a turn: sends from the queue, up to a fair share. */
void gori__stream_pump(gori_loop *loop, stream *self);

/* Drops the queue, ending its requests with `error`, and returns how many bytes that was. */
uint64_t gori__stream_drop_queue(gori_loop *loop, stream *self, int32_t error);

/* Ends the writing side. `unqueued` bytes were accepted but never reached the queue. */
void gori__stream_fail_writes(gori_loop *loop, stream *self, int32_t error, uint64_t unqueued);

/* Returns the stream's outbox, which it makes if need be, or NULL when memory runs out. */
outbox *gori__stream_outbox(gori_loop *loop, stream *self);

/* The checks that come before any write that may queue. */
int32_t gori__stream_admit(gori_loop *loop, stream *self, uint64_t size);

/* A lent write, a flush or a shutdown. */
typedef struct stream_request {
    object object;
    segment segment;
    stream *stream; /* NULL once that is closed. */
    size_t total;
    os_descriptor parcel; /* Its own, for as long as `segment.has_parcel`. */
} stream_request;

/* A write of a copy of the bytes, with a descriptor that is the request's if this succeeds. */
gori_id gori__stream_write_parcel(gori_loop *loop, stream *owner, gori_slice bytes,
                                  os_descriptor parcel, gori_callback callback, uint64_t token);
