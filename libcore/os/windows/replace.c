/* Replacing a whole file. */
#include "base/memory.h"
#include "os/file.h"
#include "os/path.h"
#include "os/windows/file.h"

#include <string.h>

enum {
    MAX_LINKS = 63,
    KEPT_ATTRIBUTES = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_ENCRYPTED |
        FILE_ATTRIBUTE_NOT_CONTENT_INDEXED,
};

typedef struct replacement {
    WCHAR *place;
    uint32_t mode;
    DWORD attributes;
    PSECURITY_DESCRIPTOR old_access; /* These two are NULL if there is nothing to take over. */
    PSECURITY_DESCRIPTOR old_owner;
    HANDLE draft; /* The file that is being written, beside the one that it replaces. */
    char *draft_path;
} replacement;

/* The system is asked first, as it may forbid following, such as from a share to a local file. */
static int64_t find_target(const WCHAR *place, HANDLE link, char **out_target) {
    char *path;
    int64_t length = gori__os_narrow_path(place, &path);
    if (length < 0) return length;
    length = gori__os_real_path(path, out_target);
    gori__free(path);
    return length == GORI_ENOENT ? gori__os_link_target(link, out_target) : length;
}

static int32_t follow_link(replacement *self, HANDLE link) {
    char *target;
    int64_t length = find_target(self->place, link, &target);
    if (length < 0) return (int32_t)length;
    WCHAR *next;
    int32_t error = gori__os_locate_target(target, self->place, &next);
    gori__free(target);
    if (error) return error;
    gori__free(self->place);
    self->place = next;
    return GORI_OK;
}

/* A file system that keeps no such thing gives NULL. */
static int32_t read_security(HANDLE file, SECURITY_INFORMATION part, PSECURITY_DESCRIPTOR *out) {
    DWORD size = 0;
    GetKernelObjectSecurity(file, part, NULL, 0, &size);
    if (GetLastError() != ERROR_INSUFFICIENT_BUFFER) {
        return os_last_error() == GORI_ENOTSUP ? GORI_OK : os_last_error();
    }
    *out = gori__allocate(size);
    return *out ? os_status(GetKernelObjectSecurity(file, part, *out, size, &size)) : GORI_ENOMEM;
}

static int32_t study(replacement *self, HANDLE old) {
    DWORD attributes = gori__os_file_attributes(old);
    self->attributes = attributes & KEPT_ATTRIBUTES;
    self->mode = attributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666;
    int32_t error = read_security(old, DACL_SECURITY_INFORMATION, &self->old_access);
    return error ? error : read_security(old, OWNER_SECURITY_INFORMATION, &self->old_owner);
}

/* It also follows a link to a file that is yet to be made. */
static int32_t find_old(replacement *self, bool follows_links) {
    for (int links = 0; links <= MAX_LINKS; links++) {
        HANDLE old;
        int32_t error =
            gori__os_open_wide(self->place, READ_CONTROL, FILE_FLAG_OPEN_REPARSE_POINT, &old);
        if (error) return error == GORI_ENOENT ? GORI_OK : error;
        uint32_t type = gori__os_file_type(old);
        bool goes_on = type == GORI_FILE_SYMLINK && follows_links;
        if (goes_on) error = follow_link(self, old);
        if (type != GORI_FILE_SYMLINK) error = os_require_regular(type);
        if (type == GORI_FILE_REGULAR) error = study(self, old);
        CloseHandle(old);
        if (error || !goes_on) return error;
    }
    return GORI_ELOOP;
}

/* It has the old file's access list from the start, so that a secret is never laid open. */
static int32_t create_draft(replacement *self, const WCHAR *path) {
    os_privacy privacy;
    int32_t error = gori__os_privacy(self->mode, false, &privacy);
    if (error) return error;
    if (self->old_access) privacy.attributes.lpSecurityDescriptor = self->old_access;
    self->draft = CreateFileW(path, GENERIC_WRITE, OS_SHARE_ALL, &privacy.attributes, CREATE_NEW,
                              self->attributes | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    return self->draft == INVALID_HANDLE_VALUE ? gori__os_path_error(path) : GORI_OK;
}

static int32_t open_draft(const char *name, void *context) {
    replacement *self = context;
    WCHAR *path;
    int32_t error = gori__os_wide_path_beside(self->place, name, &path);
    if (error) return error;
    gori__free(self->draft_path);
    self->draft_path = NULL;
    int64_t length = gori__os_narrow_path(path, &self->draft_path);
    error = length < 0 ? (int32_t)length : create_draft(self, path);
    gori__free(path);
    return error;
}

/* Few may give a file away, and it is no failure not to. */
static void hand_over(const replacement *self) {
    HANDLE file;
    if (gori__os_file_reopen(self->draft, WRITE_OWNER, OS_SHARE_ALL, &file) != GORI_OK) return;
    SetKernelObjectSecurity(file, OWNER_SECURITY_INFORMATION, self->old_owner);
    CloseHandle(file);
}

static int32_t fill_draft(const replacement *self, gori_slice content, uint64_t *written) {
    os_descriptor draft = os_descriptor_of(self->draft);
    int32_t error = gori__os_file_write_all(draft, content.data, content.size, written);
    if (!error && self->old_owner) hand_over(self);
    if (!error) error = gori__os_file_set_mode(draft, self->mode);
    if (!error) error = gori__os_file_sync(draft, false);
    int32_t closed = gori__os_file_close(draft);
    return error ? error : closed;
}

/* Some file systems cannot sync a directory, and nor can one who may not change it. */
static int32_t sync_directory(const WCHAR *directory) {
    HANDLE handle;
    if (gori__os_open_wide(directory, 0, 0, &handle) != GORI_OK) return GORI_OK;
    int32_t error = gori__os_file_sync(os_descriptor_of(handle), false);
    CloseHandle(handle);
    return error == GORI_EINVAL ? GORI_OK : error;
}

static int32_t swap_in(replacement *self, const char *path, gori_slice content, uint64_t *written) {
    char name[] = OS_PASSING_NAME;
    int32_t error = gori__os_try_names(name, open_draft, self);
    if (error) return error;
    error = fill_draft(self, content, written);
    if (!error) error = gori__os_move(self->draft_path, path, true);
    if (error) gori__os_unlink(self->draft_path);
    return error;
}

static int32_t replace(replacement *self, gori_slice content, uint64_t *written) {
    char *path;
    int64_t length = gori__os_narrow_path(self->place, &path);
    if (length < 0) return (int32_t)length;
    WCHAR *directory = NULL;
    int32_t error = path[length - 1] == '\\'
                        ? GORI_EISDIR
                        : gori__os_wide_path_beside(self->place, "", &directory);
    if (!error) error = swap_in(self, path, content, written);
    if (!error) error = sync_directory(directory);
    gori__free(directory);
    gori__free(path);
    return error;
}

int32_t gori__os_replace_file(const char *path, gori_slice content, uint32_t mode, uint32_t flags,
                              uint64_t *written) {
    replacement self = {.mode = mode};
    int32_t error = gori__os_wide_path(path, &self.place);
    if (!error) error = find_old(&self, !(flags & GORI_FS_NO_FOLLOW));
    if (!error) error = replace(&self, content, written);
    gori__free(self.place);
    gori__free(self.old_access);
    gori__free(self.old_owner);
    gori__free(self.draft_path);
    return error;
}
