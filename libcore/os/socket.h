/* Sockets. Those made here are non-blocking and close-on-exec, and no call raises SIGPIPE. */
#pragma once

#include "os/descriptor.h"

#ifdef _WIN32
#include "os/windows/socket_bytes.h"
#else
#include "os/posix/socket_bytes.h"
#endif

/* The most slices that one call sends. */
enum { OS_MAX_SLICES = 256 };

typedef struct os_socket_facts {
    uint32_t family; /* A gori_family; GORI_FAMILY_ANY for one that is not the internet's. */
    bool is_unix;
    bool is_stream;
    bool is_datagram;
    bool is_listening;
    bool is_connected;
} os_socket_facts;

int32_t gori__os_socket_facts(os_descriptor socket, os_socket_facts *out_facts);

/* Readies a socket that other code made, where no flag of a call can stand in for one of its own.
 */
int32_t gori__os_socket_admit(os_descriptor socket);

/* With Nagle's algorithm off. */
int32_t gori__os_tcp_open(uint32_t family, os_descriptor *out_socket);

int32_t gori__os_bind(os_descriptor socket, const gori_address *address, uint32_t flags);
int32_t gori__os_listen(os_descriptor socket, uint32_t backlog);

/* Whether an accept that finds no free descriptor drops the connection. */
#ifdef __APPLE__
#define OS_STARVED_ACCEPT_DROPS true
#else
#define OS_STARVED_ACCEPT_DROPS false
#endif

/* Passes over connections that failed while they waited. */
int32_t gori__os_accept(os_descriptor listener, os_descriptor *out_socket);

/* GORI_EINPROGRESS means: wait until it is writable, then ask gori__os_socket_error. */
int32_t gori__os_connect(os_descriptor socket, const gori_address *address);
int32_t gori__os_socket_error(os_descriptor socket);

/* As os_send. */
int64_t gori__os_send_slices(os_descriptor socket, const gori_slice *slices, size_t count);

int32_t gori__os_shutdown(os_descriptor socket);
int32_t gori__os_reset_on_close(os_descriptor socket);

/* Whether the kernel holds bytes that it has taken and not yet put on the wire. */
bool gori__os_tcp_has_unsent(os_descriptor socket);
void gori__os_tcp_discard_input(os_descriptor socket);

int32_t gori__os_local_address(os_descriptor socket, gori_address *out_address);
int32_t gori__os_peer_address(os_descriptor socket, gori_address *out_address);

int32_t gori__os_set_option(os_descriptor socket, uint32_t option, int64_t value);
int64_t gori__os_get_option(os_descriptor socket, uint32_t option);
int32_t gori__os_set_raw_option(os_descriptor socket, int32_t level, int32_t name, const void *data,
                                size_t size);
int64_t gori__os_get_raw_option(os_descriptor socket, int32_t level, int32_t name, void *buffer,
                                size_t capacity);
