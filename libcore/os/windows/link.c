/* Hard links, symbolic links and junctions. */
#include "base/memory.h"
#include "os/path.h"
#include "os/windows/file.h"
#include "os/windows/pipe.h"

#include <string.h>
#include <wchar.h>
#include <winioctl.h>

#define NATIVE_PREFIX L"\\??\\"
#define VOLUME_PREFIX NATIVE_PREFIX L"Volume{"

enum {
    PREFIX_LENGTH = COUNT_OF(NATIVE_PREFIX) - 1,
    HEADER_SIZE = 8,
    FLAGS_LENGTH = sizeof(ULONG) / sizeof(WCHAR),
    TEXT_CAPACITY = (MAXIMUM_REPARSE_DATA_BUFFER_SIZE - 2 * HEADER_SIZE) / sizeof(WCHAR),
};

/* A link as the file system holds it. Offsets and sizes are in bytes. */
typedef struct reparse_point {
    ULONG tag;
    USHORT size; /* Of what follows `reserved`. */
    USHORT reserved;
    USHORT target_offset;
    USHORT target_size;
    USHORT label_offset;
    USHORT label_size;
    WCHAR text[TEXT_CAPACITY + 1]; /* In a symbolic link, a ULONG of flags comes first. */
} reparse_point;

/* A junction to the root of a volume is where that is mounted, and so counts as a directory. */
static bool is_volume(const WCHAR *target) {
    if (wcsncmp(target, VOLUME_PREFIX, COUNT_OF(VOLUME_PREFIX) - 1) != 0) return false;
    const WCHAR *slash = wcschr(target + PREFIX_LENGTH, '\\');
    return !slash || !slash[1];
}

/* A handle that is watched or adopted may be overlapped, and then the call needs an event. */
static int32_t read_point(HANDLE file, reparse_point *out_point, DWORD *out_size) {
    bool is_overlapped = gori__os_is_overlapped(file);
    HANDLE event = is_overlapped ? CreateEventW(NULL, TRUE, FALSE, NULL) : NULL;
    if (is_overlapped && !event) return os_last_error();
    OVERLAPPED request = os_overlapped(event);
    BOOL is_done =
        DeviceIoControl(file, FSCTL_GET_REPARSE_POINT, NULL, 0, out_point,
                        MAXIMUM_REPARSE_DATA_BUFFER_SIZE, out_size, event ? &request : NULL);
    if (!is_done && event && GetLastError() == ERROR_IO_PENDING) {
        is_done = GetOverlappedResult(file, &request, out_size, TRUE);
    }
    int32_t error = os_status(is_done);
    if (event) CloseHandle(event);
    return error;
}

/* The target is left in `point`. */
static int32_t read_target(HANDLE file, reparse_point *point, WCHAR **out_target) {
    DWORD size = 0;
    int32_t error = read_point(file, point, &size);
    if (error) return error == GORI_ENOTSUP ? GORI_EINVAL : error;
    bool is_symbolic = point->tag == IO_REPARSE_TAG_SYMLINK;
    if (!is_symbolic && point->tag != IO_REPARSE_TAG_MOUNT_POINT) return GORI_EINVAL;
    if (size < offsetof(reparse_point, text)) return GORI_EIO;
    size_t start = (is_symbolic ? FLAGS_LENGTH : 0) + point->target_offset / sizeof(WCHAR);
    size_t end = start + point->target_size / sizeof(WCHAR);
    if (offsetof(reparse_point, text) + end * sizeof(WCHAR) > size) return GORI_EIO;
    point->text[end] = 0;
    *out_target = point->text + start;
    return !is_symbolic && is_volume(*out_target) ? GORI_EINVAL : GORI_OK;
}

bool gori__os_is_link(HANDLE file) {
    reparse_point point;
    WCHAR *target;
    return read_target(file, &point, &target) == GORI_OK;
}

int64_t gori__os_link_target(HANDLE file, char **out_target) {
    reparse_point point;
    WCHAR *target;
    int32_t error = read_target(file, &point, &target);
    if (error) return error;
    /* The kernel's \??\ is a program's \\?\. */
    if (wcsncmp(target, NATIVE_PREFIX, PREFIX_LENGTH) == 0) target[1] = '\\';
    return gori__os_narrow_path(target, out_target);
}

int64_t gori__os_read_link(const char *path, char **out_target) {
    HANDLE file;
    int32_t error = gori__os_open_path(path, 0, FILE_FLAG_OPEN_REPARSE_POINT, &file);
    if (error) return error;
    int64_t length = gori__os_link_target(file, out_target);
    CloseHandle(file);
    return length;
}

static int32_t make_hard_link(const WCHAR *path, const WCHAR *new_path) {
    HANDLE file;
    int32_t error = gori__os_open_wide(path, 0, FILE_FLAG_OPEN_REPARSE_POINT, &file);
    if (error) return error;
    bool is_directory = gori__os_file_attributes(file) & FILE_ATTRIBUTE_DIRECTORY;
    CloseHandle(file);
    if (is_directory) return GORI_EPERM;
    return CreateHardLinkW(new_path, path, NULL) ? GORI_OK : gori__os_path_error(new_path);
}

int32_t gori__os_link(const char *path, const char *new_path) {
    WCHAR *wide = NULL;
    WCHAR *new_wide = NULL;
    int32_t error = gori__os_wide_path(path, &wide);
    if (!error) error = gori__os_wide_path(new_path, &new_wide);
    if (!error) error = make_hard_link(wide, new_wide);
    gori__free(wide);
    gori__free(new_wide);
    return error;
}

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

/* With one slash before it, a target starts from the root of the link's own drive or share. */
static bool is_absolute(const char *target) {
    return target[0] && (target[1] == ':' || (is_slash(target[0]) && is_slash(target[1])));
}

int32_t gori__os_locate_target(const char *target, const WCHAR *link, WCHAR **out_path) {
    return is_absolute(target) ? gori__os_wide_path(target, out_path)
                               : gori__os_wide_path_beside(link, target, out_path);
}

static bool leads_to_directory(const char *target, const WCHAR *link) {
    WCHAR *path;
    if (gori__os_locate_target(target, link, &path) != GORI_OK) return false;
    DWORD attributes = GetFileAttributesW(path);
    gori__free(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

static int32_t create_symbolic_link(const WCHAR *target, const WCHAR *link, DWORD kind) {
    enum { IN_DEVELOPER_MODE = 2 }; /* Which Windows before 1703 refuses. */
    bool is_made =
        CreateSymbolicLinkW(link, target, kind | IN_DEVELOPER_MODE) ||
        (GetLastError() == ERROR_INVALID_PARAMETER && CreateSymbolicLinkW(link, target, kind));
    if (!is_made) return gori__os_path_error(link);
    /* Wine reports success, and does nothing. */
    return GetFileAttributesW(link) == INVALID_FILE_ATTRIBUTES ? GORI_ENOTSUP : GORI_OK;
}

static int32_t make_symbolic_link(const char *target, const WCHAR *link, bool is_directory) {
    /* Over a directory, Windows would say only that access is denied. */
    if (GetFileAttributesW(link) != INVALID_FILE_ATTRIBUTES) return GORI_EEXIST;
    WCHAR *wide;
    int32_t error =
        is_absolute(target) ? gori__os_wide_path(target, &wide) : gori__os_widen(target, &wide);
    if (error) return error;
    /* The kernel follows only backslashes. */
    for (WCHAR *slash = wide; (slash = wcschr(slash, '/')) != NULL;) *slash = '\\';
    is_directory = is_directory || leads_to_directory(target, link);
    error = create_symbolic_link(wide, link, is_directory ? SYMBOLIC_LINK_FLAG_DIRECTORY : 0);
    gori__free(wide);
    return error;
}

/* The text is the kernel's path of the target and then a label for people, each terminated. */
static int32_t describe_junction(const WCHAR *target, reparse_point *out_point) {
    if (wcsncmp(target, L"\\\\?\\", PREFIX_LENGTH) == 0) target += PREFIX_LENGTH;
    if (target[0] == '\\' || wcsncmp(target, L"UNC\\", 4) == 0) return GORI_EINVAL; /* Remote. */
    size_t length = wcslen(target);
    size_t label_start = PREFIX_LENGTH + length + 1;
    if (label_start + length + 1 > TEXT_CAPACITY) return GORI_ENAMETOOLONG;
    wmemcpy(out_point->text, NATIVE_PREFIX, PREFIX_LENGTH);
    wmemcpy(out_point->text + PREFIX_LENGTH, target, length + 1);
    wmemcpy(out_point->text + label_start, target, length + 1);
    out_point->tag = IO_REPARSE_TAG_MOUNT_POINT;
    out_point->size = (USHORT)(HEADER_SIZE + (label_start + length + 1) * sizeof(WCHAR));
    out_point->reserved = out_point->target_offset = 0;
    out_point->target_size = (USHORT)((PREFIX_LENGTH + length) * sizeof(WCHAR));
    out_point->label_offset = (USHORT)(label_start * sizeof(WCHAR));
    out_point->label_size = (USHORT)(length * sizeof(WCHAR));
    return GORI_OK;
}

static int32_t attach(const WCHAR *directory, reparse_point *point) {
    HANDLE handle;
    int32_t error =
        gori__os_open_wide(directory, GENERIC_WRITE, FILE_FLAG_OPEN_REPARSE_POINT, &handle);
    if (error) return error;
    DWORD size = HEADER_SIZE + (DWORD)point->size;
    error = os_status(
        DeviceIoControl(handle, FSCTL_SET_REPARSE_POINT, point, size, NULL, 0, &size, NULL));
    CloseHandle(handle);
    return error;
}

static int32_t make_junction(const char *target, const WCHAR *link) {
    WCHAR *path;
    int32_t error = gori__os_locate_target(target, link, &path);
    if (error) return error;
    reparse_point point;
    error = describe_junction(path, &point);
    gori__free(path);
    if (error) return error;
    if (!CreateDirectoryW(link, NULL)) return gori__os_path_error(link);
    error = attach(link, &point);
    if (error) RemoveDirectoryW(link);
    return error;
}

int32_t gori__os_symlink(const char *target, const char *new_path, uint32_t flags) {
    WCHAR *link;
    int32_t error = *target ? gori__os_wide_path(new_path, &link) : GORI_ENOENT;
    if (error) return error;
    error = flags & GORI_FS_LINK_JUNCTION
                ? make_junction(target, link)
                : make_symbolic_link(target, link, flags & GORI_FS_LINK_DIRECTORY);
    gori__free(link);
    return error;
}
