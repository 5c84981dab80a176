/* Descriptors that carry bytes and are no sockets: pipes, terminals, devices and files. */
#pragma once

#include "os/descriptor.h"

#ifdef _WIN32
/*
 * A write to a pipe or IPC stream that gives GORI_EAGAIN is under way all the same. The next must
 * offer the same bytes, and gives its result.
 */
#define OS_PIPES_KEEP_REFUSED_BYTES true

/* Spares the question whether it is a socket, which would wait for a call that blocks on it. */
void gori__os_close_conduit(os_descriptor descriptor);
#else
#define OS_PIPES_KEEP_REFUSED_BYTES false
#define gori__os_close_conduit gori__os_close
#endif

/* Returns a gori_descriptor_type. */
int32_t gori__os_classify(os_descriptor descriptor);

/* Returns the bits of gori_direction that it was opened with. */
uint32_t gori__os_directions(os_descriptor descriptor);

/* The copy is close-on-exec, and never takes the number of a standard stream. */
int32_t gori__os_duplicate(os_descriptor descriptor, os_descriptor *out_copy);

/*
 * Opens a pipe or terminal again, non-blocking if the system can. Unlike a duplicate, this shares
 * no flags.
 */
int32_t gori__os_reopen(os_descriptor descriptor, os_descriptor *out_copy);

/* As gori_pipe_pair and gori_fifo_open. */
int32_t gori__os_pipe(uint32_t flags, os_descriptor out_ends[2]);
int32_t gori__os_fifo_open(const char *path, uint32_t directions, os_descriptor *out_fifo);

/* Whether it is a writing end that is readable for its unread bytes, and not for a lost reader. */
#if defined(__APPLE__) || defined(__NetBSD__) || defined(__sun)
bool gori__os_hides_readers(os_descriptor end);
#else
#define gori__os_hides_readers(end) ((void)(end), false)
#endif

/* Lets the pipe hold at least this many bytes, if the system allows. */
void gori__os_pipe_widen(os_descriptor end, int size);

/* These block if the descriptor does. The end is GORI_EOF, and there is no SIGPIPE. */
int64_t gori__os_read(os_descriptor descriptor, void *buffer, size_t capacity);
int64_t gori__os_write(os_descriptor descriptor, const gori_slice *slices, size_t count);

/* These give GORI_EAGAIN unless the system can promise not to block. Writing is not for pipes. */
int64_t gori__os_read_at_once(os_descriptor descriptor, void *buffer, size_t capacity);
int64_t gori__os_write_at_once(os_descriptor descriptor, gori_slice bytes);

/* Blocks until a gori_direction is ready, or `bell` rings. */
void gori__os_await(os_descriptor descriptor, uint32_t direction, os_descriptor bell);
