/* Opening files, and all that is done with them but reading and writing. */
#include "os/file.h"

#include "base/memory.h"
#include "os/file_lock.h"
#include "os/windows/device.h"
#include "os/windows/file.h"
#include "os/windows/winsock.h"

#include <wchar.h>

enum {
    WRITING = GORI_OPEN_WRITE | GORI_OPEN_APPEND,
    CREATING = GORI_OPEN_CREATE | GORI_FS_EXCLUSIVE,
};

static bool names_a_pipe(const WCHAR *path) {
    const WCHAR *share = wcsncmp(path, L"\\\\", 2) == 0 ? wcschr(path + 2, '\\') : NULL;
    return share && _wcsnicmp(share, L"\\pipe\\", 6) == 0;
}

static DWORD rights_for(uint32_t flags, const WCHAR *path) {
    DWORD rights = (flags & GORI_OPEN_READ) || !(flags & WRITING) ? FILE_GENERIC_READ : 0;
    /* On a pipe, the bit for appending is the right to make instances, and allows no write. */
    if ((flags & GORI_OPEN_APPEND) && !names_a_pipe(path)) {
        /* With only the right to append, the system sends each write to the end. */
        rights |= FILE_GENERIC_WRITE & ~(DWORD)FILE_WRITE_DATA;
    } else if (flags & WRITING) {
        /* Not FILE_GENERIC_WRITE: Windows refuses its FILE_APPEND_DATA for a direct file. */
        rights |= GENERIC_WRITE;
    }
    /* That right alone is not enough for a lock. */
    if ((flags & GORI_OPEN_APPEND) && (flags & GORI_OPEN_LOCK)) rights |= FILE_READ_DATA;
    bool has_setting = (flags & GORI_OPEN_NO_ACCESS_TIME) ||
                       ((flags & GORI_OPEN_NONBLOCKING) && names_a_pipe(path));
    return has_setting ? rights | FILE_WRITE_ATTRIBUTES : rights;
}

static DWORD system_flags(uint32_t flags) {
    static const struct {
        uint32_t ours;
        DWORD theirs;
    } pairs[] = {
        {GORI_FS_NO_FOLLOW | GORI_FS_EXCLUSIVE, FILE_FLAG_OPEN_REPARSE_POINT},
        {GORI_OPEN_SYNC | GORI_OPEN_DATA_SYNC, FILE_FLAG_WRITE_THROUGH},
        {GORI_OPEN_DIRECT, FILE_FLAG_NO_BUFFERING},
        {GORI_OPEN_SEQUENTIAL, FILE_FLAG_SEQUENTIAL_SCAN},
        {GORI_OPEN_RANDOM, FILE_FLAG_RANDOM_ACCESS},
    };
    DWORD result = FILE_FLAG_BACKUP_SEMANTICS;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (flags & pairs[i].ours) result |= pairs[i].theirs;
    }
    return result;
}

typedef struct opening {
    uint32_t flags;
    uint32_t mode;
    HANDLE file;
    bool is_new;
} opening;

static int32_t create(opening *self, const WCHAR *path) {
    os_privacy privacy;
    int32_t error = gori__os_privacy(self->flags & CREATING ? self->mode : 0777, false, &privacy);
    if (error) return error;
    DWORD way = self->flags & GORI_OPEN_CREATE ? OPEN_ALWAYS : OPEN_EXISTING;
    if (self->flags & GORI_FS_EXCLUSIVE) way = CREATE_NEW;
    self->file = CreateFileW(path, rights_for(self->flags, path), OS_SHARE_ALL, &privacy.attributes,
                             way, system_flags(self->flags), NULL);
    if (self->file != INVALID_HANDLE_VALUE) {
        self->is_new =
            way == OPEN_ALWAYS ? GetLastError() != ERROR_ALREADY_EXISTS : way == CREATE_NEW;
        return GORI_OK;
    }
    error = gori__os_path_error(path);
    if (error != GORI_EACCES || !(self->flags & (WRITING | CREATING))) return error;
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) return error;
    if (way == CREATE_NEW) return GORI_EEXIST;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? GORI_EISDIR : error;
}

/* A reparse point that is no link, such as a file in the cloud, has content only when followed. */
static int32_t pass_reparse_point(opening *self, const WCHAR *path) {
    if (!(gori__os_file_attributes(self->file) & FILE_ATTRIBUTE_REPARSE_POINT)) return GORI_OK;
    if (gori__os_is_link(self->file)) return GORI_ELOOP;
    opening followed = {.flags = self->flags & ~(uint32_t)(GORI_FS_NO_FOLLOW | CREATING)};
    int32_t error = create(&followed, path);
    if (error) return error;
    /* The path may have become a link meanwhile. Only a mounted volume is rightly another file. */
    bool is_mount = gori__os_file_attributes(self->file) & FILE_ATTRIBUTE_DIRECTORY;
    if (!is_mount && !gori__os_is_same_file(self->file, followed.file)) error = GORI_ELOOP;
    CloseHandle(self->file);
    self->file = followed.file;
    return error;
}

static int32_t never_wait(HANDLE file, uint32_t type) {
    DWORD mode = PIPE_NOWAIT;
    if (type == GORI_FILE_FIFO) return os_status(SetNamedPipeHandleState(file, &mode, NULL, NULL));
    if (type != GORI_FILE_CHARACTER_DEVICE) return GORI_OK;
    DCB port = {.DCBlength = sizeof port};
    return GetConsoleMode(file, &mode) || GetCommState(file, &port) ? GORI_ENOTSUP : GORI_OK;
}

static int32_t set_up(const opening *self) {
    uint32_t flags = self->flags;
    uint32_t type = gori__os_file_type(self->file);
    os_descriptor file = os_descriptor_of(self->file);
    if (type == GORI_FILE_DIRECTORY && (flags & (WRITING | CREATING))) return GORI_EISDIR;
    if (type != GORI_FILE_DIRECTORY && (flags & GORI_OPEN_DIRECTORY)) return GORI_ENOTDIR;
    if (type != GORI_FILE_REGULAR && (flags & GORI_OPEN_LOCK)) return GORI_ENOTSUP;
    if (type != GORI_FILE_REGULAR) {
        return flags & GORI_OPEN_NONBLOCKING ? never_wait(self->file, type) : GORI_OK;
    }
    /* A file that another has locked must not be emptied. */
    int32_t error = flags & GORI_OPEN_LOCK ? gori__os_file_lock_alone(file) : GORI_OK;
    if (!error && !self->is_new && (flags & GORI_OPEN_TRUNCATE)) {
        error = gori__os_file_truncate(file, 0);
    }
    if (!error && self->is_new && !(self->mode & 0200)) {
        error = gori__os_file_set_mode(file, self->mode);
    }
    if (!error && (flags & GORI_OPEN_NO_ACCESS_TIME)) {
        error = os_status(SetFileTime(self->file, NULL, &(FILETIME){MAXDWORD, MAXDWORD}, NULL));
    }
    return error;
}

static int32_t open_wide(opening *self, const WCHAR *path) {
    int32_t error = create(self, path);
    if (error) return error;
    if (self->flags & GORI_FS_NO_FOLLOW) error = pass_reparse_point(self, path);
    if (!error) error = set_up(self);
    if (error) CloseHandle(self->file);
    return error;
}

int32_t gori__os_file_open(const char *path, uint32_t flags, uint32_t mode,
                           os_descriptor *out_file) {
    /* Wine allows what Windows does not. */
    if ((flags & GORI_OPEN_APPEND) && (flags & GORI_OPEN_DIRECT)) return GORI_EINVAL;
    WCHAR *wide;
    int32_t error = gori__os_wide_path(path, &wide);
    if (error) return error;
    opening self = {.flags = flags, .mode = mode};
    error = open_wide(&self, wide);
    gori__free(wide);
    if (!error) *out_file = os_descriptor_of(self.file);
    return error;
}

static int32_t open_private(const char *path, void *out_file) {
    const uint32_t flags = GORI_OPEN_READ | GORI_OPEN_WRITE | GORI_FS_EXCLUSIVE;
    return gori__os_file_open(path, flags, 0600, out_file);
}

int32_t gori__os_file_open_temporary(char *pattern, os_descriptor *out_file) {
    return gori__os_try_names(pattern, open_private, out_file);
}

static bool is_on_disk(os_descriptor file) {
    return GetFileType(os_handle(file)) == FILE_TYPE_DISK;
}

int32_t gori__os_file_facts(os_descriptor file, os_file_facts *out_facts) {
    out_facts->is_storage = is_on_disk(file);
    out_facts->is_direct =
        out_facts->is_storage && (gori__os_file_mode(os_handle(file)) & OS_MODE_UNBUFFERED);
    return GORI_OK;
}

int32_t gori__os_file_close(os_descriptor file) {
    bool is_plain = !gori__os_device_find(file) && (is_on_disk(file) || !gori__os_is_socket(file));
    if (is_plain) return os_status(CloseHandle(os_handle(file)));
    gori__os_close(file);
    return GORI_OK;
}

int32_t gori__os_file_sync(os_descriptor file, bool is_data_only) {
    (void)is_data_only;
    if (!is_on_disk(file)) return GORI_EINVAL; /* On a pipe, it would wait for the reader. */
    if (FlushFileBuffers(os_handle(file))) return GORI_OK;
    if (GetLastError() != ERROR_ACCESS_DENIED) return os_last_error();

    /* It takes a right to write. A handle that cannot get one has written nothing. */
    HANDLE writer;
    if (gori__os_file_reopen(os_handle(file), FILE_APPEND_DATA, OS_SHARE_ALL, &writer)) {
        return GORI_OK;
    }
    int32_t error = os_status(FlushFileBuffers(writer));
    CloseHandle(writer);
    return error == GORI_ENOTSUP ? GORI_EINVAL : error;
}

static int32_t set_length(HANDLE file, int64_t length) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = length};
    return os_status(SetFileInformationByHandle(file, FileEndOfFileInfo, &end, sizeof end));
}

int32_t gori__os_file_truncate(os_descriptor file, int64_t length) {
    DWORD rights = is_on_disk(file) ? gori__os_file_rights(os_handle(file)) : 0;
    if (rights & FILE_WRITE_DATA) return set_length(os_handle(file), length);
    if (!(rights & FILE_APPEND_DATA)) return GORI_EINVAL;

    HANDLE writer;
    int32_t error = gori__os_file_reopen(os_handle(file), FILE_WRITE_DATA, OS_SHARE_ALL, &writer);
    if (error) return error;
    error = set_length(writer, length);
    CloseHandle(writer);
    return error;
}

/* Windows raises no signals. */
void gori__os_guard_writes(os_write_guard *out_guard) {
    (void)out_guard;
}

void gori__os_unguard_writes(const os_write_guard *guard, int64_t result) {
    (void)guard;
    (void)result;
}
