/* Winsock's sockets. A call on a device that serves as one goes to the device. */
#include "os/socket.h"

#include "os/address.h"
#include "os/windows/afd.h"
#include "os/windows/device.h"
#include "os/windows/ipc.h"

#include <limits.h>
#include <string.h>

/* Winsock takes all of a send or none, however large, which would hide a slow peer. */
enum { LARGEST_SEND = 256 * 1024 };

/* Even SOMAXCONN stops at the first. A longer one takes SOMAXCONN_HINT, which is its negative. */
enum { LONGEST_PLAIN_BACKLOG = 200, LONGEST_BACKLOG = 65535 };

static BOOL CALLBACK start_winsock(INIT_ONCE *once, void *unused, void **out_unused) {
    (void)once;
    (void)unused;
    (void)out_unused;
    WSADATA facts;
    return WSAStartup(MAKEWORD(2, 2), &facts) == 0;
}

void gori__os_start_winsock(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    InitOnceExecuteOnce(&once, start_winsock, NULL, NULL);
}

static int32_t set_switch(os_descriptor socket, int level, int name, int value) {
    return gori__os_set_raw_option(socket, level, name, &value, sizeof value);
}

static int32_t get_number(os_descriptor socket, int name, int *out_value) {
    *out_value = 0;
    int64_t size = gori__os_get_raw_option(socket, SOL_SOCKET, name, out_value, sizeof *out_value);
    return size < 0 ? (int32_t)size : GORI_OK;
}

bool gori__os_is_socket(os_descriptor descriptor) {
    int type;
    /* The driver calls its sockets pipes. Asking that first spares other handles Winsock. */
    return !gori__os_device_find(descriptor) &&
           GetFileType(os_handle(descriptor)) == FILE_TYPE_PIPE &&
           get_number(descriptor, SO_TYPE, &type) == GORI_OK;
}

static os_device *stand_in(os_descriptor socket) {
    os_device *device = gori__os_device_find(socket);
    return device && device->type->facts ? device : NULL;
}

static int32_t get_protocol(os_descriptor socket, WSAPROTOCOL_INFOW *out_protocol) {
    int64_t size = gori__os_get_raw_option(socket, SOL_SOCKET, SO_PROTOCOL_INFOW, out_protocol,
                                           sizeof *out_protocol);
    return size < 0 ? (int32_t)size : GORI_OK;
}

static uint32_t family_of(int native) {
    if (native == AF_INET) return GORI_FAMILY_IPV4;
    return native == AF_INET6 ? GORI_FAMILY_IPV6 : GORI_FAMILY_ANY;
}

/* Wine forgets the peer of a connection that was reset, but not for how long it has had one. */
static bool has_connected(os_descriptor socket) {
    const int connect_time = 0x700C; /* SO_CONNECT_TIME, which is -1 before that. */
    gori_address peer;
    int seconds;
    return gori__os_peer_address(socket, &peer) == GORI_OK ||
           (get_number(socket, connect_time, &seconds) == GORI_OK && seconds != -1);
}

int32_t gori__os_socket_facts(os_descriptor socket, os_socket_facts *out_facts) {
    os_device *device = stand_in(socket);
    if (device) return device->type->facts(device, out_facts);
    if (!gori__os_is_socket(socket)) return gori__os_ipc_facts(socket, out_facts);

    WSAPROTOCOL_INFOW protocol;
    int32_t error = get_protocol(socket, &protocol);
    if (error) return error;
    int is_listening;
    get_number(socket, SO_ACCEPTCONN, &is_listening);
    *out_facts = (os_socket_facts){.family = family_of(protocol.iAddressFamily),
                                   .is_stream = protocol.iSocketType == SOCK_STREAM,
                                   .is_datagram = protocol.iSocketType == SOCK_DGRAM,
                                   .is_listening = is_listening,
                                   .is_connected = !is_listening && has_connected(socket)};
    return GORI_OK;
}

int32_t gori__os_socket_admit(os_descriptor socket) {
    return gori__os_is_socket(socket) ? gori__os_set_nonblocking(socket)
                                      : gori__os_ipc_admit(socket);
}

static int32_t take(SOCKET made, os_descriptor *out_socket) {
    *out_socket = OS_NO_DESCRIPTOR;
    if (made == INVALID_SOCKET) return os_last_error();
    int32_t error = gori__os_set_nonblocking((os_descriptor)made);
    if (error) {
        closesocket(made);
    } else {
        *out_socket = (os_descriptor)made;
    }
    return error;
}

int32_t gori__os_socket_open(uint32_t family, int type, os_descriptor *out_socket) {
    os_start_sockets();
    const DWORD flags = WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT;
    int32_t error = take(WSASocketW(os_family(family), type, 0, NULL, 0, flags), out_socket);
    /* As on other systems, where one that never binds can reach IPv4 too. */
    if (!error && family == GORI_FAMILY_IPV6) set_switch(*out_socket, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    return error;
}

int32_t gori__os_tcp_open(uint32_t family, os_descriptor *out_socket) {
    int32_t error = gori__os_socket_open(family, SOCK_STREAM, out_socket);
    if (!error) set_switch(*out_socket, IPPROTO_TCP, TCP_NODELAY, 1);
    return error;
}

int32_t gori__os_bind(os_descriptor socket, const gori_address *address, uint32_t flags) {
    gori_address local;
    int32_t error = gori__os_local_address(socket, &local);
    if (error) return error;
    if (local.family != address->family) return GORI_EAFNOSUPPORT;
    if (local.port != 0) return GORI_EINVAL;

    if (flags & GORI_BIND_REUSE_PORT) {
        /* Datagram sockets can share a port. Listeners would only take it from each other. */
        int type;
        error = get_number(socket, SO_TYPE, &type);
        if (!error && type != SOCK_DGRAM) error = GORI_ENOTSUP;
        if (!error) error = set_switch(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    }
    if (!error && address->family == GORI_FAMILY_IPV6) {
        error = set_switch(socket, IPPROTO_IPV6, IPV6_V6ONLY, (flags & GORI_BIND_V6_ONLY) != 0);
    }
    if (error) return error;
    os_address native;
    socklen_t size = gori__os_address_to(address, &native);
    return os_socket_status(bind(os_socket(socket), &native.any, size));
}

int32_t gori__os_listen(os_descriptor socket, uint32_t backlog) {
    os_device *device = stand_in(socket);
    if (device) return device->type->listen(device, backlog);

    /* Other systems bind it for the caller. */
    gori_address local;
    int32_t error = gori__os_local_address(socket, &local);
    if (!error && !local.port) error = gori__os_bind(socket, &local, 0);
    if (error) return error;
    int length = backlog == 0 || backlog > LONGEST_BACKLOG ? LONGEST_BACKLOG : (int)backlog;
    if (length > LONGEST_PLAIN_BACKLOG) length = -length;
    return os_socket_status(listen(os_socket(socket), length));
}

int32_t gori__os_accept(os_descriptor listener, os_descriptor *out_socket) {
    os_device *device = stand_in(listener);
    if (device) return device->type->accept(device, out_socket);

    int32_t error;
    do error = take(accept(os_socket(listener), NULL, NULL), out_socket);
    while (error == GORI_ECONNRESET);
    if (!error) SetHandleInformation(os_handle(*out_socket), HANDLE_FLAG_INHERIT, 0);
    return error;
}

gori_address gori__os_destination(const gori_address *address) {
    static const gori_address any = {0};
    gori_address target = *address;
    bool is_ipv4 = target.family == GORI_FAMILY_IPV4;
    if (memcmp(target.bytes, any.bytes, is_ipv4 ? sizeof(IN_ADDR) : sizeof(IN6_ADDR)) == 0) {
        gori_address_parse(is_ipv4 ? "127.0.0.1" : "::1", address->port, &target);
    }
    return target;
}

int32_t gori__os_connect(os_descriptor socket, const gori_address *address) {
    gori_address target = gori__os_destination(address);
    os_address native;
    socklen_t size = gori__os_address_to(&target, &native);
    int32_t error = os_socket_status(connect(os_socket(socket), &native.any, size));
    return error == GORI_EAGAIN ? GORI_EINPROGRESS : error;
}

int32_t gori__os_socket_error(os_descriptor socket) {
    int number;
    int32_t error = get_number(socket, SO_ERROR, &number);
    return error ? error : gori__os_error_from((DWORD)number);
}

/* Under Wine a reset reads as a clean end, which would pass cut-off bytes as whole. */
static int32_t how_it_ended(os_descriptor socket) {
    int32_t found = gori__afd_ask_now(os_handle(socket), AFD_ABORT);
    return found > 0 && (found & AFD_ABORT) ? GORI_ECONNRESET : GORI_EOF;
}

int64_t gori__os_receive(os_descriptor socket, void *buffer, size_t capacity) {
    os_device *device = stand_in(socket);
    if (device) return device->type->receive(device, buffer, capacity);

    int count = recv(os_socket(socket), buffer, (int)min_size(capacity, INT_MAX), 0);
    if (count == SOCKET_ERROR) return os_last_error();
    return count ? count : how_it_ended(socket);
}

int64_t gori__os_send_slices(os_descriptor socket, const gori_slice *slices, size_t count) {
    os_device *device = stand_in(socket);
    if (device) return device->type->send(device, slices, count);

    WSABUF buffers[OS_MAX_SLICES];
    DWORD used = 0;
    for (size_t room = LARGEST_SEND; used < count && room; used++) {
        size_t size = min_size(slices[used].size, room);
        buffers[used] = (WSABUF){(ULONG)size, (char *)slices[used].data};
        room -= size;
    }
    DWORD sent;
    int32_t error =
        os_socket_status(WSASend(os_socket(socket), buffers, used, &sent, 0, NULL, NULL));
    return error ? error : (int64_t)sent;
}

int64_t gori__os_send(os_descriptor socket, const void *data, size_t size) {
    return gori__os_send_slices(socket, &(gori_slice){data, size}, 1);
}

int32_t gori__os_shutdown(os_descriptor socket) {
    os_device *device = stand_in(socket);
    if (device) return device->type->shutdown(device);
    return os_socket_status(shutdown(os_socket(socket), SD_SEND));
}

int32_t gori__os_reset_on_close(os_descriptor socket) {
    struct linger at_once = {.l_onoff = 1, .l_linger = 0};
    return gori__os_set_raw_option(socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
}

/* Windows does not tell, so it may have. */
bool gori__os_tcp_has_unsent(os_descriptor socket) {
    (void)socket;
    return true;
}

void gori__os_tcp_discard_input(os_descriptor socket) {
    u_long left = 0;
    ioctlsocket(os_socket(socket), FIONREAD, &left);
    char dropped[16 * 1024];
    while (left) {
        int64_t count = gori__os_receive(socket, dropped, min_size(left, sizeof dropped));
        if (count < 0) return;
        left -= (u_long)count;
    }
}

int32_t gori__os_local_address(os_descriptor socket, gori_address *out_address) {
    if (stand_in(socket)) return GORI_EAFNOSUPPORT;
    os_address native = {0};
    int size = sizeof native;
    int32_t error = os_socket_status(getsockname(os_socket(socket), &native.any, &size));
    if (error != GORI_EINVAL)
        return error ? error : gori__os_address_from(&native.any, out_address);

    /* It is not bound, which other systems tell by an address of zeros. */
    WSAPROTOCOL_INFOW protocol;
    error = get_protocol(socket, &protocol);
    if (error) return error;
    native.any.sa_family = (ADDRESS_FAMILY)protocol.iAddressFamily;
    return gori__os_address_from(&native.any, out_address);
}

int32_t gori__os_peer_address(os_descriptor socket, gori_address *out_address) {
    if (stand_in(socket)) return GORI_EAFNOSUPPORT;
    os_address native = {0};
    int size = sizeof native;
    int32_t error = os_socket_status(getpeername(os_socket(socket), &native.any, &size));
    return error ? error : gori__os_address_from(&native.any, out_address);
}

int32_t gori__os_set_raw_option(os_descriptor socket, int32_t level, int32_t name, const void *data,
                                size_t size) {
    if (size > INT_MAX) return GORI_EINVAL;
    if (stand_in(socket)) return GORI_ENOTSUP;
    return os_socket_status(setsockopt(os_socket(socket), level, name, data, (int)size));
}

int64_t gori__os_get_raw_option(os_descriptor socket, int32_t level, int32_t name, void *buffer,
                                size_t capacity) {
    if (stand_in(socket)) return GORI_ENOTSUP;
    os_start_sockets(); /* This is the first call on a socket that was inherited. */
    int size = (int)min_size(capacity, INT_MAX);
    int32_t error = os_socket_status(getsockopt(os_socket(socket), level, name, buffer, &size));
    return error ? error : size;
}
