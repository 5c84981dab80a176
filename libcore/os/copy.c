/* Copying from one file to another, by the cheapest way that works. */
#include "base/memory.h"
#include "os/file.h"
#include "os/path.h"

enum { RELAY_SIZE = 128 * 1024, RELAY_ALIGNMENT = 4096, COPIED_MODE = 0777 };

static int32_t relay(os_descriptor file, int64_t offset, os_descriptor destination,
                     gori_write_failure *progress) {
    char *memory = gori__allocate(RELAY_SIZE + RELAY_ALIGNMENT);
    if (!memory) return GORI_ENOMEM;
    char *aligned = memory + (0 - (uintptr_t)memory) % RELAY_ALIGNMENT; /* For direct files. */
    int64_t result = GORI_OK;
    while (progress->unsent && result == GORI_OK) {
        gori_buffer room = {aligned,
                            progress->unsent < RELAY_SIZE ? (size_t)progress->unsent : RELAY_SIZE};
        int64_t place = offset < 0 ? offset : offset + (int64_t)progress->sent;
        result = gori__os_file_read(file, &room, 1, place);
        if (result <= 0) break;
        uint64_t written = 0;
        result = gori__os_file_write_all(destination, aligned, (size_t)result, &written);
        progress->sent += written;
        progress->unsent -= written;
    }
    gori__free(memory);
    return (int32_t)result;
}

int32_t gori__os_file_send_all(os_descriptor file, int64_t offset, os_descriptor destination,
                               bool may_share, gori_write_failure *progress) {
    while (progress->unsent) {
        int64_t place = offset < 0 ? offset : offset + (int64_t)progress->sent;
        int64_t count = gori__os_file_send(file, place, progress->unsent, destination, may_share);
        if (count == GORI_ENOTSUP) return relay(file, offset, destination, progress);
        if (count <= 0) return (int32_t)count;
        progress->sent += (uint64_t)count;
        progress->unsent -= (uint64_t)count;
    }
    return GORI_OK;
}

static int32_t copy_content(os_descriptor file, const gori_stat *original, os_descriptor copy,
                            uint32_t flags, gori_write_failure *progress) {
    bool may_share = !(flags & GORI_FS_NO_CLONE);
    int32_t error = may_share ? gori__os_file_clone(file, copy) : GORI_ENOTSUP;
    if (!error) progress->sent = original->length;
    if (!error || (flags & GORI_FS_CLONE_ONLY)) return error;
    /* Up to its real end, which for a file in /proc is not its length. */
    progress->unsent = INT64_MAX;
    return gori__os_file_send_all(file, 0, copy, may_share, progress);
}

static int32_t fill(os_descriptor file, const gori_stat *original, os_descriptor copy, bool is_new,
                    uint32_t flags, gori_write_failure *progress) {
    gori_stat found;
    int32_t error = gori__os_file_stat(copy, &found);
    if (error) return error;
    /* Some network file systems give every file the same number. */
    bool may_be_same = found.device == original->device && found.inode == original->inode;
    if (may_be_same && !is_new) return GORI_EINVAL;
    if (found.type != GORI_FILE_REGULAR) return copy_content(file, original, copy, flags, progress);

    /* First, so that a secret is never in a file that more people can read. */
    error = gori__os_file_set_mode(copy, original->mode & COPIED_MODE);
    /* Another user's file, or a file system that has no modes. */
    if (error && error != GORI_EPERM) return error;

    if (found.length && (flags & GORI_FS_CLONE_ONLY)) {
        /* Finds out before anything is lost. */
        error = gori__os_file_clone(file, copy);
        if (error && error != GORI_EINVAL) {
            gori__os_file_set_mode(copy, found.mode);
            return error;
        }
    }
    error = found.length ? gori__os_file_truncate(copy, 0) : GORI_OK;
    return error ? error : copy_content(file, original, copy, flags, progress);
}

static int32_t copy_from(os_descriptor file, const char *new_path, uint32_t flags,
                         gori_write_failure *progress) {
    gori_stat original;
    int32_t error = gori__os_file_stat(file, &original);
    if (!error) error = os_require_regular(original.type);
    if (error) return error;

#ifdef __APPLE__
    if (!(flags & GORI_FS_NO_CLONE) && gori__os_file_clone_anew(file, new_path)) {
        progress->sent = original.length;
        return GORI_OK;
    }
#endif

    os_descriptor copy;
    uint32_t mode = original.mode & COPIED_MODE;
    error = gori__os_file_open(new_path, GORI_OPEN_WRITE | GORI_FS_EXCLUSIVE, mode, &copy);
    bool is_new = error == GORI_OK;
    if (error == GORI_EEXIST && !(flags & GORI_FS_EXCLUSIVE)) {
        error = gori__os_file_open(new_path, GORI_OPEN_WRITE | GORI_OPEN_CREATE, mode, &copy);
    }
    if (error) return error;

    error = fill(file, &original, copy, is_new, flags, progress);
    int32_t closed = gori__os_file_close(copy);
    if (!error) error = closed;
    if (error && is_new) gori__os_unlink(new_path);
    progress->unsent = original.length > progress->sent ? original.length - progress->sent : 0;
    return error;
}

int32_t gori__os_copy_file(const char *path, const char *new_path, uint32_t flags,
                           gori_write_failure *out_progress) {
    os_descriptor file;
    /* Or a FIFO would hold the thread until it had a writer. */
    int32_t error = gori__os_file_open(path, GORI_OPEN_NONBLOCKING, 0, &file);
    /* Another holds a lease on it, which only a regular file can have. */
    if (error == GORI_EAGAIN) error = gori__os_file_open(path, GORI_OPEN_READ, 0, &file);
    if (error) return error;
    error = copy_from(file, new_path, flags, out_progress);
    gori__os_file_close(file);
    return error;
}
