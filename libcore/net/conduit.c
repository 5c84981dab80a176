#include "net/conduit.h"

#include "os/conduit.h"

/* Few pipes are widened, as they all count against one allowance of the user's. */
enum { BUSY_AFTER = 4 << 20, WIDE_SIZE = 256 * 1024, MAX_WIDE_PIPES = 8 };

static atomic_int wide_pipes;

/* In a pipe that holds just one read, the reader and the writer can only take turns. */
static int64_t count_traffic(conduit *self, int64_t result) {
    if (self->until_wide <= 0 || result <= 0) return result;
    self->until_wide -= result;
    if (self->until_wide > 0) return result;

    self->is_wide = atomic_fetch_add(&wide_pipes, 1) < MAX_WIDE_PIPES;
    if (self->is_wide) {
        gori__os_pipe_widen(self->given, WIDE_SIZE);
    } else {
        wide_pipes--;
    }
    return result;
}

static bool is_kind(const conduit *self, uint32_t kind) {
    return self->stream.io.object.type->kind == kind;
}

static int64_t receive(gori_loop *loop, stream *base, void *buffer, size_t capacity) {
    if (!base->is_relayed) return gori__os_read(base->io.watch.descriptor, buffer, capacity);
    return gori__relay_read(loop, base, &((conduit *)base)->reader, buffer, capacity);
}

/* A FIFO hides a hang-up from those who open it later, so the caller's descriptor is asked too. */
static bool is_readable(const conduit *self) {
    os_descriptor own = self->stream.io.watch.descriptor;
    if (gori__os_is_readable(own)) return true;
    return own != self->given && !self->stream.is_relayed && gori__os_is_readable(self->given);
}

static int64_t pipe_receive(gori_loop *loop, stream *base, void *buffer, size_t capacity) {
    conduit *self = (conduit *)base;
    if (base->is_write_only) {
        if (base->is_deaf) return GORI_EAGAIN;
        /* A writing end counts as readable once its readers are gone. */
        if (is_readable(self)) return GORI_EOF;
        int64_t result = base->is_relayed ? receive(loop, base, buffer, capacity) : GORI_EAGAIN;
        return result == GORI_EBADF ? GORI_EOF : result;
    }

    int64_t result = count_traffic(self, receive(loop, base, buffer, capacity));
    if (result != GORI_EOF || base->is_relayed) return result;
    /* A FIFO that has yet to have a writer reads the same, but it has not hung up. */
    return is_readable(self) ? receive(loop, base, buffer, capacity) : GORI_EAGAIN;
}

static int64_t terminal_receive(gori_loop *loop, stream *base, void *buffer, size_t capacity) {
    int64_t result = receive(loop, base, buffer, capacity);
    /* So Linux says that a pseudo-terminal's other side has closed. */
    return result == GORI_EIO ? GORI_EOF : result;
}

static int64_t conduit_send(gori_loop *loop, stream *base, const gori_slice *slices, size_t count) {
    conduit *self = (conduit *)base;
    if (base->is_relayed) return gori__relay_write(loop, base, &self->writer, slices[0]);
    return count_traffic(self, gori__os_write(base->io.watch.descriptor, slices, count));
}

static void drop_relays(gori_loop *loop, conduit *self) {
    gori__object_discard(loop, self->reader);
    gori__object_discard(loop, self->writer);
    self->reader = self->writer = NULL;
}

static void close_descriptors(gori_loop *loop, conduit *self) {
    io_object *io = &self->stream.io;
    if (loop->poller) poller_remove(loop->poller, &io->watch);
    if (io->watch.descriptor != self->given) gori__os_close(io->watch.descriptor);
    if (!object_has(&io->object, OBJECT_BORROWED)) gori__os_close_conduit(self->given);
    io->watch.descriptor = self->given = OS_NO_DESCRIPTOR;
    if (self->is_wide) wide_pipes--;
    self->is_wide = false;
}

/* Only a pipe's writing end can tell its peer, and only by closing. */
static int32_t conduit_shutdown(gori_loop *loop, stream *base) {
    conduit *self = (conduit *)base;
    if (!is_kind(self, GORI_KIND_PIPE) || !base->is_write_only) return GORI_OK;
    drop_relays(loop, self);
    close_descriptors(loop, self);
    if (!base->read_error) base->read_error = GORI_EOF;
    base->io.ready = IO_READABLE | IO_WRITABLE;
    return GORI_OK;
}

static void conduit_close(gori_loop *loop, object *handle) {
    conduit *self = (conduit *)handle;
    gori__object_discard(loop, self->console);
    self->console = NULL;
    drop_relays(loop, self);
    close_descriptors(loop, self);
    gori__stream_close(loop, handle);
}

static void conduit_destroy(gori_loop *loop, object *handle) {
    close_descriptors(loop, (conduit *)handle);
    gori__stream_destroy(loop, handle);
}

/* The relays report readiness, and a watch that counts as armed never reaches the poller. */
static void leave_to_relays(stream *base) {
    base->is_relayed = true;
    base->io.watch.armed = base->io.ready = IO_READABLE | IO_WRITABLE;
}

static void conduit_after_fork(gori_loop *loop, object *handle) {
    conduit *self = (conduit *)handle;
    drop_relays(loop, self);
    if (self->stream.is_relayed) leave_to_relays(&self->stream);
    gori__stream_after_fork(loop, handle);
}

static bool conduit_is_busy(const object *handle) {
    return gori__stream_is_busy(handle) ||
           gori__relay_holds_bytes(((const conduit *)handle)->reader);
}

static int64_t conduit_descriptor(const object *handle) {
    return ((const conduit *)handle)->given;
}

static void conduit_describe(gori_loop *loop, const object *handle, text *out) {
    gori__stream_describe(loop, handle, out);
    if (((const stream *)handle)->is_relayed) gori__text_add(out, " threaded");
}

#define CONDUIT_TYPE(name, receiver)                                                               \
    {.object = {.kind = GORI_KIND_##name,                                                          \
                .size = sizeof(conduit),                                                           \
                .traits = TRAIT_DESCRIPTOR | TRAIT_STREAM,                                         \
                .share_priority = gori__stream_share_priority,                                     \
                .deliver = gori__stream_deliver,                                                   \
                .close = conduit_close,                                                            \
                .destroy = conduit_destroy,                                                        \
                .after_fork = conduit_after_fork,                                                  \
                .is_busy = conduit_is_busy,                                                        \
                .descriptor = conduit_descriptor,                                                  \
                .describe = conduit_describe},                                                     \
     .receive = (receiver),                                                                        \
     .send = conduit_send,                                                                         \
     .shutdown = conduit_shutdown,                                                                 \
     .keeps_refused_bytes = OS_PIPES_KEEP_REFUSED_BYTES}

static const stream_type pipe_type = CONDUIT_TYPE(PIPE, pipe_receive);
static const stream_type terminal_type = CONDUIT_TYPE(TERMINAL, terminal_receive);
static const stream_type file_type = CONDUIT_TYPE(FILE_STREAM, receive);

/* Finds a way to use the descriptor that neither blocks nor changes its flags. */
static int32_t choose_way(gori_loop *loop, conduit *self, int32_t type, bool is_borrowed) {
    io_object *io = &self->stream.io;
    bool is_blocking = gori__os_is_blocking(self->given);
    bool can_be_polled = !is_kind(self, GORI_KIND_FILE_STREAM);

    /* Also if it is only borrowed, since its owner may make it blocking at any time. */
    if (can_be_polled && (is_blocking || is_borrowed)) {
        int32_t error = gori__os_reopen(self->given, &io->watch.descriptor);
        if (error == GORI_EMFILE || error == GORI_ENFILE || error == GORI_ENOMEM) return error;
        if (error || gori__os_is_blocking(io->watch.descriptor)) {
            leave_to_relays(&self->stream);
        } else if (gori__os_is_readable(self->given)) {
            io->ready |= IO_READABLE; /* The poller may never hear of an earlier hang-up. */
        }
        return GORI_OK;
    }
    if (type == GORI_DESCRIPTOR_DEVICE && !is_blocking && !is_borrowed) {
        uint64_t key = (uint64_t)io->object.id;
        can_be_polled = poller_arm(loop->poller, &io->watch, IO_READABLE, key) == GORI_OK;
    }
    if (!can_be_polled) leave_to_relays(&self->stream);
    return GORI_OK;
}

static void close_missing_directions(conduit *self) {
    stream *base = &self->stream;
    uint32_t directions = gori__os_directions(self->given);
    if (!(directions & GORI_DIRECTION_WRITE)) base->write_error = GORI_EPIPE;
    base->is_write_only = !(directions & GORI_DIRECTION_READ);
    base->is_deaf = base->is_write_only && gori__os_hides_readers(self->given);
    if (base->is_write_only && !is_kind(self, GORI_KIND_PIPE)) {
        base->read_error = GORI_EBADF;
        base->io.ready |= IO_READABLE;
    }
}

int32_t gori__conduit_new(gori_loop *loop, os_descriptor descriptor, int32_t type, bool is_borrowed,
                          gori_callback callback, uint64_t token, object **out_handle) {
    const stream_type *transport = type == GORI_DESCRIPTOR_PIPE ? &pipe_type : &file_type;
    if (type == GORI_DESCRIPTOR_TERMINAL) transport = &terminal_type;
    conduit *self = (conduit *)stream_new(loop, transport, callback, token);
    if (!self) return GORI_ENOMEM;
    self->given = descriptor;
    if (type == GORI_DESCRIPTOR_PIPE && !is_borrowed) self->until_wide = BUSY_AFTER;
    stream_open(&self->stream, descriptor);
    close_missing_directions(self);

    object *handle = &self->stream.io.object;
    int32_t error = choose_way(loop, self, type, is_borrowed);
    object_set(handle, OBJECT_BORROWED, is_borrowed || error);
    if (error) {
        gori__object_discard(loop, self);
    } else {
        *out_handle = handle;
    }
    return error;
}
