/**
 * Pipes and FIFOs, which carry bytes one way. An end is a stream of GORI_KIND_PIPE.
 *
 * Writing to the reading end gives GORI_EPIPE. Reading the writing end gives no bytes, but GORI_EOF
 * once the last reader has gone; for a FIFO, only Linux tells of that. Shutting the writing end
 * down closes its descriptor, unless that is borrowed.
 */
#ifndef GORI_PIPE_H
#define GORI_PIPE_H

#include "descriptor.h"
#include "stream.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Makes a pipe, with bits of gori_pair_flag; the reading end is the first. Each end can go to
 * gori_stream_adopt or to a child process.
 *
 * Errors: GORI_EMFILE.
 * Ownership: both descriptors are the caller's. They are close-on-exec.
 * Thread: any. Since: 1.0.
 */
GORI_API int32_t gori_pipe_pair(uint32_t flags, int64_t *out_reader, int64_t *out_writer);

/**
 * Makes a FIFO, with the permissions of `mode` less the umask.
 *
 * Errors: GORI_EEXIST, GORI_ENOENT, GORI_EACCES, GORI_EINVAL (bits beyond 0777).
 * Thread: any. Since: 1.0.
 */
GORI_API int32_t gori_fifo_make(const char *path, uint32_t mode);

/**
 * Opens a FIFO without waiting for its other side, with bits of gori_direction. Returns a stream. A
 * reader gets GORI_EOF once a writer has come and the last has gone. With both bits it is a writer
 * itself, and so outlasts any number of others. On Windows it opens a named pipe as its client.
 *
 * Errors: GORI_ENOENT, GORI_EACCES, GORI_ENXIO (only to write, and nobody reads), GORI_ENOTSUP (not
 * a FIFO).
 * Thread: the loop's. Since: 1.0.
 */
GORI_API gori_id gori_fifo_open(gori_loop *loop, const char *path, uint32_t directions,
                                gori_callback callback, uint64_t token);

#ifdef __cplusplus
}
#endif

#endif
