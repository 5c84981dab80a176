/* The facts of files. */
#include "base/memory.h"
#include "os/file.h"
#include "os/path.h"
#include "os/windows/file.h"

#include <string.h>

enum { BLOCK_SIZE = 4096 };

#define TAG_OF_SOCKET 0x80000023U

/* A file system gives 0 for a time that it does not keep. */
static int64_t nanoseconds(int64_t ticks) {
    if (ticks <= 0) return 0;
    ticks -= OS_TICKS_TO_1970;
    if (ticks < INT64_MIN / OS_TICK) return INT64_MIN;
    return ticks > INT64_MAX / OS_TICK ? INT64_MAX : ticks * OS_TICK;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static uint32_t plain_type(DWORD attributes) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? GORI_FILE_DIRECTORY : GORI_FILE_REGULAR;
}

/* A directory's read-only attribute forbids nothing. */
static uint32_t mode_of(uint32_t type, DWORD attributes) {
    if (type == GORI_FILE_DIRECTORY || type == GORI_FILE_SYMLINK) return 0777;
    return attributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666;
}

static uint32_t type_on_disk(HANDLE file, DWORD attributes) {
    if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) return plain_type(attributes);
    if (gori__os_is_link(file)) return GORI_FILE_SYMLINK;
    FILE_ATTRIBUTE_TAG_INFO found;
    bool is_socket =
        GetFileInformationByHandleEx(file, FileAttributeTagInfo, &found, sizeof found) &&
        found.ReparseTag == TAG_OF_SOCKET;
    return is_socket ? GORI_FILE_SOCKET : plain_type(attributes);
}

static uint32_t type_of_stream(DWORD kind) {
    if (kind == FILE_TYPE_PIPE) return GORI_FILE_FIFO;
    return kind == FILE_TYPE_CHAR ? GORI_FILE_CHARACTER_DEVICE : GORI_FILE_UNKNOWN;
}

DWORD gori__os_file_attributes(HANDLE file) {
    FILE_BASIC_INFO found;
    bool is_found = GetFileInformationByHandleEx(file, FileBasicInfo, &found, sizeof found);
    return is_found ? found.FileAttributes : 0;
}

uint32_t gori__os_file_type(HANDLE file) {
    DWORD kind = GetFileType(file);
    if (kind != FILE_TYPE_DISK) return type_of_stream(kind);
    return type_on_disk(file, gori__os_file_attributes(file));
}

static gori_stat bare_stat(uint32_t type, DWORD attributes) {
    return (gori_stat){.type = type,
                       .mode = mode_of(type, attributes),
                       .block_size = BLOCK_SIZE,
                       .links = 1,
                       .attributes = attributes};
}

static int32_t measure_link(HANDLE file, gori_stat *status) {
    char *target;
    int64_t length = gori__os_link_target(file, &target);
    if (length < 0) return (int32_t)length;
    gori__free(target);
    status->length = (uint64_t)length;
    return GORI_OK;
}

static int32_t stat_on_disk(HANDLE file, gori_stat *out_stat) {
    FILE_BASIC_INFO basic;
    FILE_STANDARD_INFO standard;
    BY_HANDLE_FILE_INFORMATION identity;
    if (!GetFileInformationByHandleEx(file, FileBasicInfo, &basic, sizeof basic) ||
        !GetFileInformationByHandleEx(file, FileStandardInfo, &standard, sizeof standard) ||
        !GetFileInformationByHandle(file, &identity)) {
        int32_t error = os_last_error();
        /* This is how a whole disk or volume answers. */
        *out_stat = bare_stat(GORI_FILE_BLOCK_DEVICE, 0);
        return error == GORI_ENOTSUP || error == GORI_EINVAL ? GORI_OK : error;
    }
    *out_stat = bare_stat(type_on_disk(file, basic.FileAttributes), basic.FileAttributes);
    out_stat->length = (uint64_t)standard.EndOfFile.QuadPart;
    out_stat->allocated = (uint64_t)standard.AllocationSize.QuadPart;
    out_stat->links = standard.NumberOfLinks;
    out_stat->device = identity.dwVolumeSerialNumber;
    out_stat->inode = joined(identity.nFileIndexHigh, identity.nFileIndexLow);
    out_stat->accessed = nanoseconds(basic.LastAccessTime.QuadPart);
    out_stat->modified = nanoseconds(basic.LastWriteTime.QuadPart);
    out_stat->changed =
        basic.ChangeTime.QuadPart ? nanoseconds(basic.ChangeTime.QuadPart) : out_stat->modified;
    out_stat->created = nanoseconds(basic.CreationTime.QuadPart);
    return out_stat->type == GORI_FILE_SYMLINK ? measure_link(file, out_stat) : GORI_OK;
}

int32_t gori__os_file_stat(os_descriptor file, gori_stat *out_stat) {
    SetLastError(ERROR_SUCCESS);
    DWORD kind = GetFileType(os_handle(file));
    if (kind == FILE_TYPE_DISK) return stat_on_disk(os_handle(file), out_stat);
    if (kind == FILE_TYPE_UNKNOWN && GetLastError()) return os_last_error();
    *out_stat = bare_stat(type_of_stream(kind), 0);
    return GORI_OK;
}

static int32_t stat_by_opening(const WCHAR *path, bool follows_links, gori_stat *out_stat) {
    HANDLE file;
    int32_t error = gori__os_open_wide(path, 0, os_link_flags(follows_links), &file);
    if (error) return error;
    error = gori__os_file_stat(os_descriptor_of(file), out_stat);
    CloseHandle(file);
    return error;
}

/* Its directory knows most of the facts of a file that nobody may open, such as the page file. */
static bool stat_by_listing(const WCHAR *path, gori_stat *out_stat) {
    WIN32_FIND_DATAW entry;
    HANDLE listing =
        FindFirstFileExW(path, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    if (listing == INVALID_HANDLE_VALUE) return false;
    FindClose(listing);
    *out_stat = bare_stat(plain_type(entry.dwFileAttributes), entry.dwFileAttributes);
    out_stat->length = out_stat->allocated = joined(entry.nFileSizeHigh, entry.nFileSizeLow);
    out_stat->accessed = nanoseconds(os_ticks(entry.ftLastAccessTime));
    out_stat->modified = out_stat->changed = nanoseconds(os_ticks(entry.ftLastWriteTime));
    out_stat->created = nanoseconds(os_ticks(entry.ftCreationTime));
    return !(entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT);
}

static int32_t stat_wide(const WCHAR *path, bool follows_links, gori_stat *out_stat) {
    int32_t error = stat_by_opening(path, follows_links, out_stat);
    if (error != GORI_EACCES && error != GORI_EBUSY) return error;
    /* A socket, or an alias of an app, is a reparse point that leads nowhere. */
    if (follows_links && stat_by_opening(path, false, out_stat) == GORI_OK) {
        return out_stat->type == GORI_FILE_SYMLINK ? error : GORI_OK;
    }
    return stat_by_listing(path, out_stat) ? GORI_OK : error;
}

int32_t gori__os_stat(const char *path, bool follows_links, gori_stat *out_stat) {
    WCHAR *wide;
    int32_t error = gori__os_wide_path(path, &wide);
    if (error) return error;
    error = stat_wide(wide, follows_links, out_stat);
    gori__free(wide);
    return error;
}

/* On ReFS, two files may have the same 64 bits. */
static bool have_other_long_ids(HANDLE one, HANDLE other) {
    FILE_ID_INFO first;
    FILE_ID_INFO second;
    return GetFileInformationByHandleEx(one, FileIdInfo, &first, sizeof first) &&
           GetFileInformationByHandleEx(other, FileIdInfo, &second, sizeof second) &&
           memcmp(&first.FileId, &second.FileId, sizeof first.FileId) != 0;
}

bool gori__os_is_same_file(HANDLE one, HANDLE other) {
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    return GetFileInformationByHandle(one, &first) && GetFileInformationByHandle(other, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow && !have_other_long_ids(one, other);
}
