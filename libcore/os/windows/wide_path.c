#include "os/windows/wide_path.h"

#include "base/memory.h"

#include <string.h>
#include <wchar.h>

#define VERBATIM L"\\\\?\\"
#define VERBATIM_SHARE L"\\\\?\\UNC\\"
#define DEVICE L"\\\\.\\"
#define LENGTH_OF(text) (COUNT_OF(text) - 1)

enum {
    LONGEST_PATH = 32767 - LENGTH_OF(VERBATIM_SHARE),
    LONGEST_NAME = 255,
    /* A directory's path must leave room for a short name in it. */
    LONGEST_PLAIN_PATH = MAX_PATH - 13,
};

/* No header has it, but it alone tells apart the causes of ERROR_ACCESS_DENIED. */
LONG NTAPI RtlGetLastNtStatus(void);
#define NT_DELETE_PENDING ((LONG)0xC0000056)

static bool begins_with(const WCHAR *path, const WCHAR *prefix) {
    return wcsncmp(path, prefix, wcslen(prefix)) == 0;
}

static bool is_too_long(const WCHAR *path) {
    if (wcslen(path) > LONGEST_PATH) return true;
    for (; *path; path += wcsspn(path, L"\\/")) {
        size_t length = wcscspn(path, L"\\/");
        if (length > LONGEST_NAME) return true;
        path += length;
    }
    return false;
}

/* The result has room to grow by the longest prefix. */
static int32_t resolve(const WCHAR *path, WCHAR **out_full) {
    for (DWORD capacity = (DWORD)wcslen(path) + MAX_PATH;;) {
        WCHAR *full = gori__resize(NULL, capacity + LENGTH_OF(VERBATIM_SHARE), sizeof *full);
        if (!full) return GORI_ENOMEM;
        DWORD length = GetFullPathNameW(path, capacity, full, NULL);
        if (length && length < capacity) {
            *out_full = full;
            return GORI_OK;
        }
        int32_t error = os_status(length != 0);
        gori__free(full);
        if (error) return error;
        capacity = length;
    }
}

static void swap_prefix(WCHAR *path, size_t old_length, const WCHAR *prefix) {
    wmemmove(path + wcslen(prefix), path + old_length, wcslen(path + old_length) + 1);
    wmemcpy(path, prefix, wcslen(prefix));
}

static void make_verbatim(WCHAR *full) {
    if (begins_with(full, DEVICE) || begins_with(full, VERBATIM)) {
        swap_prefix(full, LENGTH_OF(DEVICE), VERBATIM);
    } else if (begins_with(full, L"\\\\")) {
        swap_prefix(full, 2, VERBATIM_SHARE);
    } else {
        swap_prefix(full, 0, VERBATIM);
    }
}

/* Windows takes a verbatim path as it is, so slashes and dots must be resolved first. */
static int32_t normalize(const WCHAR *path, WCHAR **out_wide) {
    int32_t error = is_too_long(path) ? GORI_ENAMETOOLONG : resolve(path, out_wide);
    if (!error && wcslen(*out_wide) > LONGEST_PLAIN_PATH) make_verbatim(*out_wide);
    return error;
}

int32_t gori__os_wide_path(const char *path, WCHAR **out_wide) {
    WCHAR *given;
    int32_t error = *path ? gori__os_widen(path, &given) : GORI_ENOENT;
    if (error) return error;
    if (begins_with(given, VERBATIM) && !is_too_long(given)) {
        *out_wide = given;
        return GORI_OK;
    }
    error = normalize(given, out_wide);
    gori__free(given);
    return error;
}

/* Without any backslashes at the end. */
static size_t trimmed_length(const WCHAR *path, size_t length) {
    while (length && path[length - 1] == '\\') length--;
    return length;
}

/* With the backslash that ends it. */
static size_t parent_length(const WCHAR *path) {
    size_t length = trimmed_length(path, wcslen(path));
    while (length && path[length - 1] != '\\') length--;
    return length;
}

/* Of its drive or share, without the backslash after that. */
static size_t root_length(const WCHAR *path) {
    int backslashes = begins_with(path, L"\\\\") ? 4 : 1;
    if (begins_with(path, VERBATIM_SHARE)) backslashes = 6;
    size_t length = 0;
    while (path[length] && (path[length] != '\\' || --backslashes)) length++;
    return length;
}

int32_t gori__os_wide_path_beside(const WCHAR *path, const char *name, WCHAR **out_wide) {
    WCHAR *tail;
    int32_t error = gori__os_widen(name, &tail);
    if (error) return error;
    size_t length = *name == '/' || *name == '\\' ? root_length(path) : parent_length(path);
    WCHAR *joined = gori__resize(NULL, length + wcslen(tail) + 1, sizeof *joined);
    if (joined) {
        wmemcpy(joined, path, length);
        wmemcpy(joined + length, tail, wcslen(tail) + 1);
    }
    gori__free(tail);
    if (!joined) return GORI_ENOMEM;
    bool is_one_name = !strpbrk(name, "/\\") && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    if (is_one_name && begins_with(joined, VERBATIM)) {
        *out_wide = joined;
        return GORI_OK;
    }
    error = normalize(joined, out_wide);
    gori__free(joined);
    return error;
}

/* Not if a name is a device's or ends in a dot, or the volume has no letter. */
static int32_t check_is_plain(const WCHAR *path) {
    WCHAR *full;
    int32_t error = resolve(path, &full);
    if (error) return error;
    error = wcscmp(path, full) == 0 ? GORI_OK : GORI_EINVAL;
    gori__free(full);
    return error;
}

int64_t gori__os_narrow_path(const WCHAR *wide, char **out_path) {
    size_t length = wcslen(wide);
    if (!begins_with(wide, VERBATIM)) return gori__os_narrow(wide, length, out_path);

    WCHAR *plain = gori__resize(NULL, length + 1, sizeof *plain);
    if (!plain) return GORI_ENOMEM;
    wmemcpy(plain, wide, length + 1);
    if (begins_with(plain, VERBATIM_SHARE)) {
        swap_prefix(plain, LENGTH_OF(VERBATIM_SHARE), L"\\\\");
    } else {
        swap_prefix(plain, LENGTH_OF(VERBATIM), L"");
    }
    int64_t result = check_is_plain(plain);
    const WCHAR *chosen = result == GORI_OK ? plain : wide;
    if (result != GORI_ENOMEM) result = gori__os_narrow(chosen, wcslen(chosen), out_path);
    gori__free(plain);
    return result;
}

/* Whether the nearest thing that exists on the way to the path is no directory. */
static int32_t explain_absence(const WCHAR *path) {
    size_t length = wcslen(path);
    WCHAR *way = gori__resize(NULL, length + 1, sizeof *way);
    if (!way) return GORI_ENOMEM;
    wmemcpy(way, path, length + 1);
    DWORD attributes = INVALID_FILE_ATTRIBUTES;
    while (attributes == INVALID_FILE_ATTRIBUTES) {
        WCHAR *slash = wcsrchr(way, '\\');
        if (!slash || slash - way < (ptrdiff_t)LENGTH_OF(DEVICE) || slash[-1] == ':') break;
        *slash = 0;
        attributes = GetFileAttributesW(way);
    }
    gori__free(way);
    bool is_file =
        attributes != INVALID_FILE_ATTRIBUTES && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
    return is_file ? GORI_ENOTDIR : GORI_ENOENT;
}

int32_t gori__os_path_error(const WCHAR *path) {
    DWORD code = GetLastError();
    if (code == ERROR_ACCESS_DENIED && RtlGetLastNtStatus() == NT_DELETE_PENDING) {
        return GORI_ENOENT;
    }
    bool is_unclear = code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME;
    return is_unclear ? explain_absence(path) : os_last_error();
}

int32_t gori__os_open_wide(const WCHAR *path, DWORD access, DWORD flags, HANDLE *out_handle) {
    /* Without backup semantics, no directory opens. */
    *out_handle = CreateFileW(path, access | FILE_READ_ATTRIBUTES, OS_SHARE_ALL, NULL,
                              OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *out_handle == INVALID_HANDLE_VALUE ? gori__os_path_error(path) : GORI_OK;
}

int32_t gori__os_open_path(const char *path, DWORD access, DWORD flags, HANDLE *out_handle) {
    WCHAR *wide;
    int32_t error = gori__os_wide_path(path, &wide);
    if (error) return error;
    error = gori__os_open_wide(wide, access, flags, out_handle);
    gori__free(wide);
    return error;
}
