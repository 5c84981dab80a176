/* Paths as Windows takes and gives them. Results are terminated, and for gori__free. */
#pragma once

#include "os/windows/wide.h"

/*
 * Gives an absolute path with backslashes, which works at any length: it begins with \\?\ if it is
 * long, or if `path` did. Errors: GORI_ENOENT (it is empty), GORI_ENAMETOOLONG, GORI_EILSEQ.
 */
int32_t gori__os_wide_path(const char *path, WCHAR **out_wide);

/*
 * The same, for a name or a relative path that starts from the folder which holds `path`, or from
 * the root of `path` if it begins with a slash.
 */
int32_t gori__os_wide_path_beside(const WCHAR *path, const char *name, WCHAR **out_wide);

/* Drops a leading \\?\ unless that changes the meaning. Returns the length of the result. */
int64_t gori__os_narrow_path(const WCHAR *wide, char **out_path);

/* The last error, for a call on this wide path. It tells GORI_ENOTDIR from GORI_ENOENT. */
int32_t gori__os_path_error(const WCHAR *path);

#define OS_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Opens a file or directory that exists, with FILE_FLAG_* bits, and stands in nobody's way. */
int32_t gori__os_open_wide(const WCHAR *path, DWORD access, DWORD flags, HANDLE *out_handle);
int32_t gori__os_open_path(const char *path, DWORD access, DWORD flags, HANDLE *out_handle);

static inline DWORD os_link_flags(bool follows_links) {
    return follows_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT;
}
