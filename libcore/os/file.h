/* Open files. Each call may block, unless it says otherwise. An offset may be GORI_FILE_POSITION.
 */
#pragma once

#include "os/descriptor.h"

#ifndef _WIN32
#include <signal.h>
#endif

/* The most buffers that one call takes. */
enum { OS_MAX_BUFFERS = 1024 };

/* Whether gori__os_file_send can ever feed a socket. Windows' TransmitFile waits for the peer. */
#ifdef _WIN32
enum { OS_SENDS_FILES = false };
#else
enum { OS_SENDS_FILES = true };
#endif

/* What a prefix needs after it, to be the pattern of a temporary name. */
#define OS_TEMPORARY_SUFFIX "XXXXXX"

typedef struct os_file_facts {
    bool is_storage; /* A regular file or a disk, so that a read never waits for a writer. */
    bool is_direct;
} os_file_facts;

/* For a call that takes only a regular file, and has found this gori_file_type. */
static inline int32_t os_require_regular(uint32_t type) {
    if (type == GORI_FILE_REGULAR) return GORI_OK;
    return type == GORI_FILE_DIRECTORY ? GORI_EISDIR : GORI_ENOTSUP;
}

/* With the flags of gori_file_open. The descriptor is close-on-exec. */
int32_t gori__os_file_open(const char *path, uint32_t flags, uint32_t mode,
                           os_descriptor *out_file);

/* Turns the pattern into the path. */
int32_t gori__os_file_open_temporary(char *pattern, os_descriptor *out_file);

int32_t gori__os_file_facts(os_descriptor file, os_file_facts *out_facts);

/* The descriptor is gone, whatever the result. */
int32_t gori__os_file_close(os_descriptor file);

/* One system call each, which may do less than was asked. A read gives 0 at the end. */
int64_t gori__os_file_read(os_descriptor file, const gori_buffer *buffers, size_t count,
                           int64_t offset);
int64_t gori__os_file_write(os_descriptor file, const gori_buffer *buffers, size_t count,
                            int64_t offset);

/* Never blocks: GORI_EAGAIN if the next byte is not cached, GORI_ENOTSUP if it cannot tell. */
int64_t gori__os_file_read_cached(os_descriptor file, const gori_buffer *buffers, size_t count,
                                  int64_t offset);

/* Writes all of the bytes at the file's position, and adds those that it wrote to `written`. */
int32_t gori__os_file_write_all(os_descriptor file, const void *data, size_t size,
                                uint64_t *written);

/*
 * Moves up to `length` bytes to the destination's position inside the kernel, and returns how many,
 * or GORI_ENOTSUP if it cannot for these two. `may_share` lets two files share their blocks.
 */
int64_t gori__os_file_send(os_descriptor file, int64_t offset, uint64_t length,
                           os_descriptor destination, bool may_share);

/* Moves `progress->unsent` bytes, or those up to the end, by whatever way works. */
int32_t gori__os_file_send_all(os_descriptor file, int64_t offset, os_descriptor destination,
                               bool may_share, gori_write_failure *progress);

/*
 * Makes the destination share all of the file's blocks. GORI_EINVAL says that only its old content
 * is in the way.
 */
int32_t gori__os_file_clone(os_descriptor file, os_descriptor destination);

#ifdef __APPLE__
/* macOS shares blocks only with a file that it makes for the purpose. Returns whether it did. */
bool gori__os_file_clone_anew(os_descriptor file, const char *new_path);
#endif

int64_t gori__os_file_seek(os_descriptor file, int64_t offset, uint32_t from);
int32_t gori__os_file_sync(os_descriptor file, bool is_data_only);
int32_t gori__os_file_truncate(os_descriptor file, int64_t length);
int32_t gori__os_file_stat(os_descriptor file, gori_stat *out_stat);
int32_t gori__os_file_set_mode(os_descriptor file, uint32_t mode);
int32_t gori__os_file_set_owner(os_descriptor file, int64_t user, int64_t group);
int32_t gori__os_file_set_times(os_descriptor file, int64_t accessed, int64_t modified,
                                uint32_t flags);

/* Keeps the signals that a write can raise from a thread that does not block them anyway. */
typedef struct os_write_guard {
#ifdef _WIN32
    char unused;
#else
    sigset_t mask;
    sigset_t pending;
#endif
} os_write_guard;

void gori__os_guard_writes(os_write_guard *out_guard);
void gori__os_unguard_writes(const os_write_guard *guard, int64_t result);
