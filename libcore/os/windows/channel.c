#include "os/windows/channel.h"

#include "base/memory.h"
#include "os/windows/farewell.h"
#include "os/windows/ipc.h"

#include <string.h>

static HANDLE pipe_of(const os_channel *self) {
    return os_handle(self->device.descriptor);
}

static bool is_framed(const os_channel *self) {
    return self->facts.is_ipc && self->facts.has_messages;
}

static bool is_reading_messages(const os_channel *self) {
    DWORD mode = PIPE_READMODE_MESSAGE;
    GetNamedPipeHandleStateW(pipe_of(self), &mode, NULL, NULL, NULL, NULL, 0);
    return mode & PIPE_READMODE_MESSAGE;
}

static void set_read_mode(const os_channel *self, DWORD mode) {
    SetNamedPipeHandleState(pipe_of(self), &mode, NULL, NULL);
}

/* Not before it reads, since every handle of this end has the same mode. */
static void begin_reading(os_channel *self) {
    if (self->has_set_read_mode || !is_framed(self) || !self->facts.is_overlapped) return;
    set_read_mode(self, PIPE_READMODE_MESSAGE);
    self->has_set_read_mode = true;
}

/* A read of no bytes succeeds only on an empty message, unless other code has changed the mode. */
static void finish_probe(os_channel *self) {
    if (!self->is_probing) return;
    gori__os_pipe_call_stop(&self->reading);
    self->is_probing = false;
    if (self->reading.error || !is_framed(self)) return;
    self->has_ended = !self->facts.is_overlapped || is_reading_messages(self);
    if (!self->has_ended) set_read_mode(self, PIPE_READMODE_MESSAGE);
}

/* Returns whether there is something to read, or else leaves a probe under way. */
static bool probe(os_channel *self) {
    if (self->is_probing && !gori__os_pipe_call_has_ended(&self->reading)) return false;
    finish_probe(self);
    if (self->has_ended) return true;

    static char nothing;
    begin_reading(self);
    os_pipe_verb verb = self->facts.has_read_access ? OS_PIPE_READ : OS_PIPE_AWAIT_HANG_UP;
    gori__os_pipe_call_start(&self->reading, verb, &nothing, 0);
    self->is_probing = true;
    return gori__os_pipe_call_has_ended(&self->reading);
}

static int32_t read_error_from(DWORD code) {
    int32_t error = gori__os_error_from(code);
    return error == GORI_EPIPE ? GORI_EOF : error;
}

/* Reads bytes that were there a moment ago. Another reader may have taken them since. */
static int64_t take_bytes(os_channel *self, void *buffer, size_t capacity) {
    os_pipe_call *call = &self->reading;
    gori__os_pipe_call_start(call, OS_PIPE_READ, buffer, (DWORD)min_size(capacity, INT32_MAX));
    gori__os_pipe_call_stop(call);
    if (call->error == ERROR_OPERATION_ABORTED) return GORI_EAGAIN;
    if (call->error && call->error != ERROR_MORE_DATA) return read_error_from(call->error);
    self->is_mid_message = call->error == ERROR_MORE_DATA;
    return call->count ? (int64_t)call->count : GORI_EAGAIN;
}

static int32_t take_label(os_channel *self, os_passed *out_passed) {
    os_label label;
    int64_t count = take_bytes(self, &label, sizeof label);
    if (count < 0) return (int32_t)count;
    HANDLE content = count == sizeof label ? gori__os_parcel_claim(&label) : NULL;
    if (out_passed) {
        bool has_come = content && gori__os_import(content, out_passed->descriptors) == GORI_OK;
        out_passed->count = has_come;
        out_passed->has_lost_some = !has_come;
    }
    /* Once Winsock has been shown a socket, it takes that number for it until closesocket. */
    if (content && out_passed) gori__os_close(os_descriptor_of(content));
    if (content && !out_passed) CloseHandle(content);
    return GORI_OK;
}

/* Reads from one message. One with a label only ever begins a read, as that has room for one. */
static int64_t receive_piece(os_channel *self, bool is_first, void *buffer, size_t capacity,
                             os_passed *out_passed) {
    uint8_t head[sizeof(os_label) + 1];
    DWORD seen = 0;
    DWORD total = 0;
    if (!PeekNamedPipe(pipe_of(self), head, sizeof head, &seen, &total, NULL) &&
        GetLastError() != ERROR_MORE_DATA) {
        return read_error_from(GetLastError());
    }
    if (!(is_framed(self) ? seen : total)) return GORI_EAGAIN;
    finish_probe(self);
    if (self->has_ended) return GORI_EOF;

    begin_reading(self);
    if (is_framed(self) && !self->is_mid_message && seen == sizeof head &&
        gori__os_has_label_mark(head, seen)) {
        int32_t error = is_first ? take_label(self, out_passed) : GORI_EAGAIN;
        if (error) return error;
    }
    return take_bytes(self, buffer, capacity);
}

static int64_t receive_first_piece(os_channel *self, void *buffer, size_t capacity,
                                   os_passed *out_passed) {
    int64_t result =
        self->has_ended ? GORI_EOF : receive_piece(self, true, buffer, capacity, out_passed);
    /* Only a read can tell an empty message from none. */
    if (result != GORI_EAGAIN || !is_framed(self) || !probe(self)) return result;
    finish_probe(self);
    return self->has_ended ? GORI_EOF : GORI_EAGAIN;
}

int64_t gori__os_channel_receive(os_channel *self, void *buffer, size_t capacity,
                                 os_passed *out_passed) {
    int64_t result = receive_first_piece(self, buffer, capacity, out_passed);
    if (result < 0 || !is_framed(self)) return result;
    size_t count = (size_t)result;
    while (count < capacity) {
        result = receive_piece(self, false, (char *)buffer + count, capacity - count, NULL);
        if (result < 0) break;
        count += (size_t)result;
    }
    return (int64_t)count;
}

/* Without waiting, a message goes only if all of it fits. */
static size_t longest_message(const os_channel *self) {
    if (self->facts.is_overlapped) return OS_PIPE_CAPACITY;
    return sizeof(os_label) + 1 + min_size(self->facts.write_capacity, OS_PIPE_CAPACITY) / 4;
}

/* Copies as much as one message takes, behind room for the label, and returns the whole size. */
static int64_t gather(os_channel *self, const gori_slice *slices, size_t count) {
    size_t longest = longest_message(self);
    size_t size = self->label_size;
    for (size_t i = 0; i < count; i++) size += min_size(slices[i].size, longest - size);
    if (size > self->message_capacity) {
        char *grown = gori__resize(self->message, size, 1);
        if (!grown) return GORI_ENOMEM;
        self->message = grown;
        self->message_capacity = size;
    }
    for (size_t at = self->label_size; at < size; slices++) {
        size_t piece = min_size(slices->size, size - at);
        memcpy(self->message + at, slices->data, piece);
        at += piece;
    }
    /* Plain bytes that look like a label go in two messages. */
    if (is_framed(self) && !self->label_size && gori__os_has_label_mark(self->message, size)) {
        return 1;
    }
    return (int64_t)size;
}

static int32_t start_writing(os_channel *self, const gori_slice *slices, size_t count,
                             os_descriptor passed) {
    self->label_size = passed == OS_NO_DESCRIPTOR ? 0 : sizeof(os_label);
    int64_t size = gather(self, slices, count);
    if (size < 0) return (int32_t)size;
    if (self->label_size) {
        os_label label;
        int32_t error = gori__os_parcel_deposit(pipe_of(self), os_handle(passed), &label);
        if (error) return error;
        memcpy(self->message, &label, sizeof label);
    }
    gori__os_pipe_call_start(&self->writing, OS_PIPE_WRITE, self->message, (DWORD)size);
    self->is_writing = true;
    return GORI_OK;
}

static int64_t finish_writing(os_channel *self) {
    gori__os_pipe_call_stop(&self->writing);
    self->is_writing = false;
    if (self->label_size) {
        os_label label;
        memcpy(&label, self->message, sizeof label);
        if (self->writing.error) {
            gori__os_parcel_withdraw(&label);
        } else {
            self->last_label = label;
            self->has_sent_label = true;
        }
    }
    if (self->writing.error) return gori__os_error_from(self->writing.error);
    /* Other code has told the handle not to wait, and nothing would say when there is room. */
    if (self->writing.count <= self->label_size) return GORI_EIO;
    return self->writing.count - self->label_size;
}

int64_t gori__os_channel_send(os_channel *self, const gori_slice *slices, size_t count,
                              os_descriptor passed) {
    int32_t error = self->is_writing ? GORI_OK : start_writing(self, slices, count, passed);
    if (error) return error;
    return gori__os_pipe_call_has_ended(&self->writing) ? finish_writing(self) : GORI_EAGAIN;
}

static int32_t channel_shutdown(os_device *device) {
    os_channel *self = (os_channel *)device;
    if (!is_framed(self)) return GORI_ENOTSUP;
    static char nothing;
    if (self->facts.is_overlapped && !self->farewell) {
        self->farewell = gori__os_farewell_start(pipe_of(self));
    }
    gori__os_pipe_call_stop(&self->writing);
    gori__os_pipe_call_start(&self->writing, OS_PIPE_WRITE, &nothing, 0);
    if (!gori__os_pipe_call_has_ended(&self->writing)) return GORI_OK;
    int32_t error = gori__os_error_from(self->writing.error);
    return error == GORI_EPIPE ? GORI_OK : error; /* A peer that has gone need not be told. */
}

static void channel_free(os_channel *self) {
    if (self->is_writing) finish_writing(self);
    gori__os_farewell_end(self->farewell);
    gori__os_pipe_call_close(&self->reading);
    gori__os_pipe_call_close(&self->writing);
    gori__free(self->message);
    gori__free(self->names[0]);
    gori__free(self->names[1]);
    gori__free(self);
}

static void channel_dismiss(os_device *device) {
    os_channel *self = (os_channel *)device;
    gori__os_pipe_call_stop(&self->reading);
    if (self->has_set_read_mode && !self->was_reading_messages) {
        set_read_mode(self, PIPE_READMODE_BYTE);
    }
    channel_free(self);
}

static void channel_close(os_device *device) {
    os_channel *self = (os_channel *)device;
    HANDLE pipe = pipe_of(self);
    if (self->is_writing) finish_writing(self);
    /* A parcel keeps the pipe open, for ever if the peer cannot claim it. */
    if (self->has_sent_label && gori__os_parcel_is_waiting(&self->last_label)) {
        channel_shutdown(device);
    }
    channel_free(self);
    CloseHandle(pipe);
    gori__os_parcels_sweep();
}

static HANDLE channel_waitable(os_device *device, uint32_t direction) {
    os_channel *self = (os_channel *)device;
    if (direction == GORI_DIRECTION_READ) return probe(self) ? NULL : self->reading.event;
    return gori__os_pipe_call_has_ended(&self->writing) ? NULL : self->writing.event;
}

static int32_t channel_facts(os_device *device, os_socket_facts *out_facts) {
    *out_facts = (os_socket_facts){.is_unix = true, .is_stream = true, .is_connected = true};
    return ((os_channel *)device)->facts.is_ipc ? GORI_OK : GORI_ENOTSOCK;
}

static int64_t channel_receive(os_device *device, void *buffer, size_t capacity) {
    return gori__os_channel_receive((os_channel *)device, buffer, capacity, NULL);
}

static int64_t channel_send(os_device *device, const gori_slice *slices, size_t count) {
    return gori__os_channel_send((os_channel *)device, slices, count, OS_NO_DESCRIPTOR);
}

static const os_device_type channel_type = {
    .close = channel_close,
    .dismiss = channel_dismiss,
    .waitable = channel_waitable,
    .facts = channel_facts,
    .receive = channel_receive,
    .send = channel_send,
    .shutdown = channel_shutdown,
};

static int32_t copy_name(const char *name, char **out_copy) {
    if (!name) return GORI_OK;
    *out_copy = os_copy_text((gori_slice){name, strlen(name)});
    return *out_copy ? GORI_OK : GORI_ENOMEM;
}

int32_t gori__os_channel_open(os_descriptor pipe, const char *name, const char *peers_name) {
    os_channel *self = gori__allocate_zeroed(sizeof *self);
    if (!self) return GORI_ENOMEM;
    self->device = (os_device){.type = &channel_type, .descriptor = pipe};
    self->facts = gori__os_pipe_facts(pipe_of(self));
    self->was_reading_messages = is_reading_messages(self);

    bool is_overlapped = self->facts.is_overlapped;
    int32_t error = gori__os_pipe_call_open(&self->reading, pipe_of(self), is_overlapped);
    if (!error) error = gori__os_pipe_call_open(&self->writing, pipe_of(self), is_overlapped);
    if (!error) error = copy_name(name, &self->names[0]);
    if (!error) error = copy_name(peers_name, &self->names[1]);
    if (error) {
        channel_free(self);
    } else {
        gori__os_device_add(&self->device);
    }
    return error;
}

os_channel *gori__os_channel_find(os_descriptor descriptor) {
    return os_device_of_type(descriptor, &channel_type);
}
