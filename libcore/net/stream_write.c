/* Writing to a stream: at once where the kernel allows, and otherwise through its queue. */
#include "net/stream.h"

#include "net/relay.h"
#include "os/socket.h"

enum {
    GATHER_LIMIT = 64 * 1024,
    /* Up to this size, copying behind gathered bytes costs less than a second system call. */
    WORTH_COPYING = 16 * 1024,
    SENDS_PER_TURN = 16,
};

uint64_t gori__stream_drop_queue(gori_loop *loop, stream *self, int32_t error) {
    uint64_t bytes = stream_queued(self);
    while (!stream_queue_is_empty(self)) {
        gori__outbox_retire(loop, self->outbox, segment_at(self->outbox->segments.next), error);
    }
    return bytes;
}

void gori__stream_fail_writes(gori_loop *loop, stream *self, int32_t error, uint64_t unqueued) {
    if (self->write_error) return;
    self->write_error = (int16_t)error;
    uint64_t dropped = gori__stream_drop_queue(loop, self, error) + unqueued;
    self->io.object.result += (int64_t)dropped;
    if (dropped) {
        stream_set(self, STREAM_OWES_WRITE_ERROR, true);
        stream_set(self, STREAM_OWES_DRAIN, false);
    }
    /* Whoever still waits for room is told to try again, and so learns of the failure. */
    stream_set(self, STREAM_AWAITS_ROOM, false);
    if (self->link == LINK_FAILED) stream_set(self, STREAM_OWES_DRAIN, false);
}

static ALWAYS_INLINE int64_t send_slices(gori_loop *loop, stream *self, const gori_slice *slices,
                                         size_t count) {
    const stream_type *type = stream_type_of(self);
    int64_t result = count == 1 && LIKELY(type->is_plain_socket)
                         ? os_send(self->io.watch.descriptor, slices->data, slices->size)
                         : type->send(loop, self, slices, count);
    if (result > 0) {
        self->sent += (uint64_t)result;
        stream_set(self, STREAM_WAS_FULL, false);
        return result;
    }
    if (result == GORI_EAGAIN) io_exhausted(&self->io, IO_WRITABLE);
    /* So macOS answers while a connection is being torn down. */
    if (result == GORI_EPROTOTYPE) return GORI_EPIPE;
    /* That code would promise a drain. To try again could repeat bytes that left uncounted. */
    if (result == GORI_ENOBUFS) return GORI_ENOMEM;
    /* A reset is told once, also where the system would tell it again. */
    return result == GORI_ECONNRESET && self->read_error == result ? GORI_EPIPE : result;
}

/* Retires the segments that `count` more bytes complete, and serves the requests that follow. */
static void settle(gori_loop *loop, stream *self, uint64_t count) {
    outbox *queue = self->outbox;
    while (!list_is_empty(&queue->segments)) {
        segment *first = segment_at(queue->segments.next);
        if (count < first->size || first->is_hold) {
            if (count) first->data += count;
            first->size -= (size_t)count;
            queue->bytes -= count;
            return;
        }
        count -= first->size;
        int64_t result = first->request ? (int64_t)((stream_request *)first->request)->total : 0;
        if (first->request && first->request->type->kind == GORI_KIND_SHUTDOWN) {
            result = stream_type_of(self)->shutdown(loop, self);
        }
        gori__outbox_retire(loop, queue, first, result);
    }
}

/* Returns true if the queue has come to a hold, and so can go no further. */
static bool serve_hold(gori_loop *loop, stream *self) {
    segment *hold = outbox_due_hold(self->outbox);
    if (hold && !hold->has_turn && (self->is_relayed || (self->io.ready & IO_WRITABLE))) {
        hold->has_turn = true;
        loop_make_ready(loop, hold->request);
    }
    return hold != NULL;
}

void gori__stream_pump(gori_loop *loop, stream *self) {
    outbox *queue = self->outbox;
    list_remove(&queue->gathering.place);
    int64_t result = self->link == LINK_CONNECTED ? 0 : GORI_EAGAIN;
    for (int sends = 0; result >= 0; sends++) {
        settle(loop, self, (uint64_t)result);
        if (serve_hold(loop, self) || queue->bytes == 0 || sends == SENDS_PER_TURN) break;
        gori_slice slices[OS_MAX_SLICES];
        /* What waits behind the first segment must stay free to be cancelled. */
        size_t most = stream_type_of(self)->keeps_refused_bytes ? 1 : OS_MAX_SLICES;
        result = send_slices(loop, self, slices, gori__outbox_peek(queue, slices, most));
        segment *first = segment_at(queue->segments.next);
        if (UNLIKELY(result == GORI_EMFILE) && first->has_parcel) {
            /* Too many descriptors are under way, which is no fault of the stream. */
            gori__outbox_retire(loop, queue, first, result);
            result = 0;
        }
    }
    if (result < 0 && result != GORI_EAGAIN) {
        gori__stream_fail_writes(loop, self, (int32_t)result, 0);
    }
    queue->is_backed_up = !list_is_empty(&queue->segments);
}

static void send_gathered(gori_loop *loop, chore *gathering) {
    stream *self = CONTAINER_OF(gathering, outbox, gathering)->stream;
    gori__stream_pump(loop, self);
    gori__stream_update(loop, self);
}

outbox *gori__stream_outbox(gori_loop *loop, stream *self) {
    if (self->outbox) return self->outbox;
    outbox *made = cache_take(&loop->cache, sizeof *made);
    if (!made) return NULL;
    *made = (outbox){.stream = self, .gathering.run = send_gathered};
    list_init(&made->segments);
    list_init(&made->finished);
    return self->outbox = made;
}

static bool enqueue(gori_loop *loop, stream *self, slice_cursor bytes) {
    outbox *queue = gori__stream_outbox(loop, self);
    return queue && gori__outbox_append(loop, queue, bytes);
}

static bool is_backed_up(const stream *self) {
    return self->link != LINK_CONNECTED || (self->outbox && self->outbox->is_backed_up);
}

/* Goes on until the kernel refuses, because only then is the poller sure to report room. */
static int32_t send_rest(gori_loop *loop, stream *self, slice_cursor *bytes, int64_t result) {
    while (result >= 0) {
        gori__cursor_skip(bytes, (uint64_t)result);
        if (!bytes->left) return GORI_OK;
        gori_slice slices[OS_MAX_SLICES];
        result = send_slices(loop, self, slices, gori__cursor_peek(bytes, slices, OS_MAX_SLICES));
    }
    return result == GORI_EAGAIN ? GORI_OK : (int32_t)result;
}

static ALWAYS_INLINE int32_t send_directly(gori_loop *loop, stream *self, slice_cursor *bytes) {
    if (self->outbox && !is_backed_up(self)) gori__stream_pump(loop, self);
    if (self->write_error) return self->write_error;
    if (is_backed_up(self)) return GORI_OK;

    /* Mostly there is one slice, and the kernel takes all of it. */
    bool is_one_slice = bytes->left && !bytes->offset && bytes->slice->size == bytes->left;
    int64_t result = is_one_slice ? send_slices(loop, self, bytes->slice, 1) : 0;
    if (UNLIKELY((uint64_t)result != bytes->left)) return send_rest(loop, self, bytes, result);
    bytes->left = 0;
    return GORI_OK;
}

static int32_t write_through_queue(gori_loop *loop, stream *self, slice_cursor bytes) {
    if (!enqueue(loop, self, bytes)) return GORI_ENOMEM;
    gori__stream_pump(loop, self);
    return GORI_OK;
}

/* With a relay, an empty queue stands in for room in the kernel. */
static int32_t send_to_relay(gori_loop *loop, stream *self, slice_cursor *bytes) {
    if (stream_queued(self) && !is_backed_up(self)) gori__stream_pump(loop, self);
    if (self->write_error || stream_queued(self)) return self->write_error;
    slice_cursor taken = *bytes;
    if (taken.left > RELAY_BUFFER_SIZE) taken.left = RELAY_BUFFER_SIZE;
    int32_t error = write_through_queue(loop, self, taken);
    if (!error) gori__cursor_skip(bytes, taken.left);
    return error;
}

/* After a direct send that fell short: whether bytes are under way that the queue lacks. */
static bool has_loose_bytes(const stream *self) {
    return stream_type_of(self)->keeps_refused_bytes && !self->is_relayed && !is_backed_up(self);
}

static int32_t queue_loose_bytes(gori_loop *loop, stream *self, slice_cursor *bytes) {
    slice_cursor taken = *bytes;
    if (taken.left > RELAY_BUFFER_SIZE) taken.left = RELAY_BUFFER_SIZE;
    if (!enqueue(loop, self, taken)) return GORI_ENOMEM;
    self->outbox->is_backed_up = true;
    gori__cursor_skip(bytes, taken.left);
    return GORI_OK;
}

static ALWAYS_INLINE int64_t write_tentatively(gori_loop *loop, stream *self, slice_cursor bytes) {
    uint64_t size = bytes.left;
    int32_t error = UNLIKELY(self->is_relayed) ? send_to_relay(loop, self, &bytes)
                                               : send_directly(loop, self, &bytes);
    if (UNLIKELY(bytes.left) && !error && has_loose_bytes(self)) {
        error = queue_loose_bytes(loop, self, &bytes);
    }
    if (error) gori__stream_fail_writes(loop, self, error, 0);
    if (bytes.left == size && error) return error;
    if (bytes.left) stream_set(self, STREAM_OWES_DRAIN | (error ? 0 : STREAM_AWAITS_ROOM), true);
    return size && bytes.left == size ? GORI_EAGAIN : (int64_t)(size - bytes.left);
}

static int32_t write_gathering(gori_loop *loop, stream *self, slice_cursor bytes) {
    if (bytes.left == 0) return GORI_OK;
    if (!enqueue(loop, self, bytes)) return GORI_ENOMEM;
    loop_add_chore(loop, &self->outbox->gathering);
    return GORI_OK;
}

static ALWAYS_INLINE int32_t write_now(gori_loop *loop, stream *self, slice_cursor bytes) {
    bool joins_gathered = stream_queued(self) && !is_backed_up(self) && bytes.left <= WORTH_COPYING;
    if (joins_gathered || UNLIKELY(self->is_relayed)) return write_through_queue(loop, self, bytes);

    uint64_t size = bytes.left;
    int32_t error = send_directly(loop, self, &bytes);
    bool has_begun = bytes.left < size;
    if (!error && bytes.left) {
        if (enqueue(loop, self, bytes)) {
            self->outbox->is_backed_up = true;
            return GORI_OK;
        }
        has_begun = has_begun || has_loose_bytes(self);
        if (!has_begun) return GORI_ENOMEM;
        error = GORI_ENOMEM;
    }
    if (!error) return GORI_OK;
    /* Once a byte has left, the write cannot be taken back, so an event reports the failure. */
    gori__stream_fail_writes(loop, self, error, has_begun ? bytes.left : 0);
    return has_begun ? GORI_OK : error;
}

int32_t gori__stream_admit(gori_loop *loop, stream *self, uint64_t size) {
    if (UNLIKELY(self->write_error || stream_has(self, STREAM_SHUT_DOWN))) {
        /* A caller who gives up on this answer never sees the event, and so must get the cause. */
        return stream_has(self, STREAM_OWES_WRITE_ERROR) ? self->write_error : GORI_EPIPE;
    }
    uint64_t limit = self->queue_limit;
    if (LIKELY(!limit || !size || (size <= limit && stream_queued(self) <= limit - size))) {
        return GORI_OK;
    }
    if (size > limit) return GORI_EMSGSIZE;
    stream_set(self, STREAM_OWES_DRAIN | STREAM_WAS_FULL, true);
    gori__stream_update(loop, self);
    return GORI_ENOBUFS;
}

static ALWAYS_INLINE int64_t write_bytes(gori_loop *loop, stream *self, slice_cursor bytes,
                                         uint32_t flags) {
    if (flags & GORI_WRITE_TRY) return write_tentatively(loop, self, bytes);

    bool should_gather = (flags & GORI_WRITE_GATHER) && !is_backed_up(self) &&
                         stream_queued(self) + bytes.left < GATHER_LIMIT;
    int32_t error =
        should_gather ? write_gathering(loop, self, bytes) : write_now(loop, self, bytes);
    if (error || should_gather) return error;

    if (stream_queued(self) > self->high_mark) stream_set(self, STREAM_OWES_DRAIN, true);
    return (int64_t)stream_queued(self);
}

/* All of this is inline for the reason that os_send is. */
static ALWAYS_INLINE int64_t write_slices(gori_loop *loop, gori_id id, const gori_slice *slices,
                                          size_t count, uint32_t flags) {
    stream *self;
    int32_t error = stream_find_linked(loop, id, &self);
    if (error) return error;
    if (flags && flags != GORI_WRITE_TRY && flags != GORI_WRITE_GATHER) return GORI_EINVAL;
    if (!slices && count) return GORI_EINVAL;

    slice_cursor bytes = {.slice = slices};
    for (size_t i = 0; i < count; i++) {
        if (!slices[i].data && slices[i].size) return GORI_EINVAL;
        if (slices[i].size > (uint64_t)INT64_MAX - bytes.left) return GORI_EINVAL;
        bytes.left += slices[i].size;
    }
    error = gori__stream_admit(loop, self, flags & GORI_WRITE_TRY ? 0 : bytes.left);
    if (error) return error;

    uint8_t state = self->state;
    int64_t result = write_bytes(loop, self, bytes, flags);
    /* The usual write leaves nothing behind, and so changes nothing that the stream waits for. */
    if (self->outbox || self->state != state || result < 0) gori__stream_update(loop, self);
    return result;
}

int64_t gori__stream_write_slices(gori_loop *loop, gori_id id, const gori_slice *slices,
                                  size_t count, uint32_t flags) {
    return write_slices(loop, id, slices, count, flags);
}

int64_t gori__stream_write(gori_loop *loop, gori_id id, const void *data, size_t size,
                           uint32_t flags) {
    return write_slices(loop, id, &(gori_slice){data, size}, 1, flags);
}

int32_t gori__stream_set_water_marks(gori_loop *loop, gori_id id, uint64_t low, uint64_t high) {
    stream *self;
    int32_t error = stream_find(loop, id, &self);
    if (error) return error;
    if (low > high) return GORI_EINVAL;
    self->low_mark = low;
    self->high_mark = high;
    gori__stream_update(loop, self);
    return GORI_OK;
}

int32_t gori__stream_set_queue_limit(gori_loop *loop, gori_id id, uint64_t limit) {
    stream *self;
    int32_t error = stream_find(loop, id, &self);
    if (!error) self->queue_limit = limit;
    return error;
}

int64_t gori__stream_queued(gori_loop *loop, gori_id id) {
    stream *self;
    int32_t error = stream_find(loop, id, &self);
    return error ? error : (int64_t)stream_queued(self);
}

int64_t gori__stream_sent(gori_loop *loop, gori_id id) {
    stream *self;
    int32_t error = stream_find(loop, id, &self);
    return error ? error : (int64_t)self->sent;
}
