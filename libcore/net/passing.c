/* Sockets that travel beside the bytes of an IPC stream. */
#include "base/shortage.h"
#include "net/adopt.h"
#include "net/ipc.h"
#include "net/socket.h"
#include "os/conduit.h"

enum { MAX_WAITING = 65536 };

/* The lost are only counted, so that a peer cannot make the stream grow. */
typedef struct arrival {
    uint64_t lost_before;
    os_descriptor socket;
} arrival;

/* A ring. */
struct arrivals {
    uint32_t limit;
    uint32_t capacity;
    uint32_t first;
    uint32_t count;
    uint64_t lost_at_end;
    uint64_t lost; /* In all. */
    arrival ring[];
};

static arrival *arrival_at(arrivals *self, uint32_t index) {
    return &self->ring[(self->first + index) % self->capacity];
}

static void drop_first(arrivals *self) {
    self->first = (self->first + 1) % self->capacity;
    self->count--;
}

static void note_loss(arrivals *self) {
    self->lost_at_end++;
    self->lost++;
}

static void add_arrival(arrivals *self, os_descriptor socket) {
    if (self->count >= self->limit) {
        gori__os_close(socket);
        note_loss(self);
        return;
    }
    *arrival_at(self, self->count++) = (arrival){self->lost_at_end, socket};
    self->lost_at_end = 0;
}

/* Counts the losses that come before the next socket. */
static uint64_t *losses_in_front(arrivals *self) {
    return self->count ? &arrival_at(self, 0)->lost_before : &self->lost_at_end;
}

void gori__arrivals_clear(arrivals *self) {
    if (!self) return;
    for (; self->count; drop_first(self)) gori__os_close(arrival_at(self, 0)->socket);
    self->lost = self->lost_at_end = 0;
}

bool gori__arrivals_has_any(const arrivals *self) {
    return self && self->count;
}

int64_t gori__passing_receive(gori_loop *loop, stream *base, void *buffer, size_t capacity) {
    arrivals *waiting = ((ipc_socket *)base)->arrivals;
    /* The kernel itself closes what a plain read passes over. */
    if (!waiting || !waiting->limit) return gori__socket_receive(loop, base, buffer, capacity);

    os_passed passed;
    int64_t result = gori__os_receive_passed(base->io.watch.descriptor, buffer, capacity, &passed);
    for (size_t i = 0; i < passed.count; i++) add_arrival(waiting, passed.descriptors[i]);
    if (passed.has_lost_some) note_loss(waiting);
    return result;
}

int64_t gori__passing_send(gori_loop *loop, stream *base, const gori_slice *slices, size_t count) {
    segment *first = stream_queue_is_empty(base) ? NULL : segment_at(base->outbox->segments.next);
    if (!first || !first->has_parcel) return gori__socket_send(loop, base, slices, count);

    stream_request *request = (stream_request *)first->request;
    int64_t result = gori__os_send_passing(base->io.watch.descriptor, slices[0], request->parcel);
    if (result > 0) {
        gori__os_close(request->parcel);
        first->has_parcel = false;
    }
    return result;
}

gori_id gori__ipc_send_socket(gori_loop *loop, gori_id id, gori_id socket, const void *data,
                              size_t size, gori_callback callback, uint64_t token) {
    ipc_socket *self;
    stream *linked;
    object *sent;
    int32_t error = ipc_find(loop, id, &self);
    if (!error) error = stream_find_linked(loop, id, &linked);
    if (!error) error = object_find_trait(loop, socket, TRAIT_SOCKET, &sent);
    if (error) return error;
    if (!data || !size || size > PTRDIFF_MAX) return GORI_EINVAL;
    if ((sent->type->traits & TRAIT_STREAM) && gori__stream_is_busy(sent)) return GORI_EBUSY;
    os_descriptor original = ((io_object *)sent)->watch.descriptor;
    if (original == OS_NO_DESCRIPTOR) return GORI_ENOTCONN;

    os_descriptor copy;
    error = gori__stream_admit(loop, linked, size);
    if (!error) error = gori__os_duplicate(original, &copy);
    if (error) return error;
    gori_id request =
        gori__stream_write_parcel(loop, linked, (gori_slice){data, size}, copy, callback, token);
    if (request < 0) {
        gori__os_close(copy);
    } else if (gori__as_ipc_socket(sent)) {
        ipc_keep_file((ipc_socket *)sent);
    }
    return request;
}

int32_t gori__ipc_expect_sockets(gori_loop *loop, gori_id id, uint32_t limit) {
    ipc_socket *self;
    int32_t error = ipc_find(loop, id, &self);
    if (error) return error;
    if (limit > MAX_WAITING) return GORI_EINVAL;

    /* All the room is made now, as a read has no good way to fail for the lack of it. */
    arrivals *old = self->arrivals;
    if (limit > (old ? old->capacity : 0)) {
        arrivals *grown = gori__allocate(sizeof *grown + limit * sizeof(arrival));
        if (!grown) return GORI_ENOMEM;
        *grown = old ? *old : (arrivals){0};
        for (uint32_t i = 0; i < grown->count; i++) grown->ring[i] = *arrival_at(old, i);
        grown->first = 0;
        grown->capacity = limit;
        gori__free(old);
        self->arrivals = grown;
    }
    if (self->arrivals) self->arrivals->limit = limit;
    return GORI_OK;
}

int64_t gori__ipc_sockets_waiting(gori_loop *loop, gori_id id) {
    ipc_socket *self;
    int32_t error = ipc_find(loop, id, &self);
    if (error) return error;
    return self->arrivals ? (int64_t)(self->arrivals->count + self->arrivals->lost) : 0;
}

static int32_t next_kind(arrivals *waiting) {
    if (!waiting) return GORI_EAGAIN;
    if (*losses_in_front(waiting)) return GORI_EMFILE;
    if (!waiting->count) return GORI_EAGAIN;

    os_descriptor socket = arrival_at(waiting, 0)->socket;
    int32_t type = gori__os_classify(socket);
    if (type == GORI_DESCRIPTOR_UDP) return GORI_KIND_UDP;
    os_socket_facts facts;
    bool is_stream = type == GORI_DESCRIPTOR_TCP || type == GORI_DESCRIPTOR_IPC;
    int32_t error = is_stream ? gori__os_socket_facts(socket, &facts) : type;
    if (is_shortage(error)) return error; /* The socket waits. */
    if (!is_stream || error) return GORI_ENOTSUP;
    if (facts.is_listening) return GORI_KIND_LISTENER;
    return type == GORI_DESCRIPTOR_TCP ? GORI_KIND_TCP : GORI_KIND_IPC;
}

int32_t gori__ipc_next_socket_kind(gori_loop *loop, gori_id id) {
    ipc_socket *self;
    int32_t error = ipc_find(loop, id, &self);
    return error ? error : next_kind(self->arrivals);
}

gori_id gori__ipc_take_socket(gori_loop *loop, gori_id id, gori_callback callback, uint64_t token) {
    ipc_socket *self;
    int32_t error = ipc_find(loop, id, &self);
    if (error) return error;
    arrivals *waiting = self->arrivals;
    int32_t kind = next_kind(waiting);
    if (kind == GORI_EMFILE) {
        --*losses_in_front(waiting);
        waiting->lost--;
    } else if (kind == GORI_ENOTSUP) {
        gori__os_close(arrival_at(waiting, 0)->socket);
        drop_first(waiting);
    }
    if (kind < 0) return kind;

    object *handle;
    error = gori__adopt(loop, arrival_at(waiting, 0)->socket, false, callback, token, &handle);
    if (error) return error;
    drop_first(waiting);
    return handle->id;
}
