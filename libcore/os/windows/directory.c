#include "os/directory.h"

#include "base/memory.h"
#include "os/windows/file.h"

#include <string.h>

enum { BATCH_SIZE = 32 * 1024, NAME_CAPACITY = 3 * MAX_PATH + 1 };

struct os_directory {
    HANDLE handle;
    const FILE_FULL_DIR_INFO *next; /* In `batch`, or NULL if that is used up. */
    char name[NAME_CAPACITY];
    uint64_t batch[BATCH_SIZE / sizeof(uint64_t)];
};

static int32_t make(const WCHAR *path, uint32_t mode) {
    os_privacy privacy;
    int32_t error = gori__os_privacy(mode, true, &privacy);
    if (error || CreateDirectoryW(path, &privacy.attributes)) return error;
    error = gori__os_path_error(path);
    /* The root of a drive gives ERROR_ACCESS_DENIED. */
    bool exists = error == GORI_EACCES && GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
    return exists ? GORI_EEXIST : error;
}

int32_t gori__os_directory_make(const char *path, uint32_t mode) {
    WCHAR *wide;
    int32_t error = gori__os_wide_path(path, &wide);
    if (error) return error;
    error = make(wide, mode);
    gori__free(wide);
    return error;
}

static int32_t make_private(const char *path, void *context) {
    (void)context;
    return gori__os_directory_make(path, 0700);
}

int32_t gori__os_directory_make_temporary(char *pattern) {
    return gori__os_try_names(pattern, make_private, NULL);
}

static int32_t open_listing(const char *path, bool follows_links, os_directory **out_directory) {
    HANDLE handle;
    *out_directory = NULL;
    int32_t error =
        gori__os_open_path(path, FILE_LIST_DIRECTORY, os_link_flags(follows_links), &handle);
    if (error) return error;
    bool is_directory = gori__os_file_type(handle) == GORI_FILE_DIRECTORY;
    os_directory *self = is_directory ? gori__allocate(sizeof *self) : NULL;
    if (!self) {
        CloseHandle(handle);
        return is_directory ? GORI_ENOMEM : GORI_ENOTDIR;
    }
    self->handle = handle;
    self->next = NULL;
    *out_directory = self;
    return GORI_OK;
}

int32_t gori__os_directory_open(const char *path, os_directory **out_directory) {
    return open_listing(path, true, out_directory);
}

/* As on other systems, a separator at the end means what the name leads to. */
int32_t gori__os_directory_open_itself(const char *path, os_directory **out_directory) {
    return open_listing(path, *path && path[strlen(path) - 1] == '\\', out_directory);
}

os_descriptor gori__os_directory_descriptor(os_directory *self) {
    return os_descriptor_of(self->handle);
}

int32_t gori__os_directory_close(os_directory *self) {
    int32_t error = os_status(CloseHandle(self->handle));
    gori__free(self);
    return error;
}

static int32_t read_batch(os_directory *self) {
    if (GetFileInformationByHandleEx(self->handle, FileFullDirectoryInfo, self->batch,
                                     sizeof self->batch)) {
        self->next = (const FILE_FULL_DIR_INFO *)self->batch;
        return GORI_OK;
    }
    /* The second is for an empty root, which has not even a ".". */
    DWORD code = GetLastError();
    return code == ERROR_NO_MORE_FILES || code == ERROR_FILE_NOT_FOUND ? GORI_EOF : os_last_error();
}

static uint32_t type_of(const os_directory *self, const FILE_FULL_DIR_INFO *entry) {
    DWORD attributes = entry->FileAttributes;
    uint32_t type = attributes & FILE_ATTRIBUTE_DIRECTORY ? GORI_FILE_DIRECTORY : GORI_FILE_REGULAR;
    if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) return type;

    HANDLE handle;
    size_t length = entry->FileNameLength / sizeof(WCHAR);
    if (gori__os_open_entry(self->handle, entry->FileName, length, &handle) != GORI_OK) {
        /* A reparse point has its tag in this field. */
        return IsReparseTagNameSurrogate(entry->EaSize) ? GORI_FILE_SYMLINK : type;
    }
    type = gori__os_file_type(handle);
    CloseHandle(handle);
    return type;
}

int32_t gori__os_directory_next(os_directory *self, gori_entry *out_entry) {
    for (;;) {
        int32_t error = self->next ? GORI_OK : read_batch(self);
        if (error) return error;
        const FILE_FULL_DIR_INFO *entry = self->next;
        const void *after = (const char *)entry + entry->NextEntryOffset;
        self->next = entry->NextEntryOffset ? after : NULL;

        int64_t length = gori_wtf8_from_utf16(
            entry->FileName, entry->FileNameLength / sizeof(WCHAR), self->name, sizeof self->name);
        if (length >= NAME_CAPACITY) return GORI_ENAMETOOLONG;
        if (strcmp(self->name, ".") == 0 || strcmp(self->name, "..") == 0) continue;
        *out_entry = (gori_entry){self->name, type_of(self, entry)};
        return GORI_OK;
    }
}
