/* Opens a folder's three streams, and keeps them in step. */
#include "os/windows/lookout.h"

#include "base/memory.h"
#include "os/file.h"
#include "os/path.h"
#include "os/windows/wide_path.h"

#include <string.h>

enum {
    BUFFER_SIZE = 64 * 1024, /* The most that a network drive takes. */
    SMALL_BUFFER_SIZE = 4096,
    WRITES = FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE,
    ATTRIBUTES = FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_SECURITY,
    SIFTED = FILE_NOTIFY_CHANGE_DIR_NAME | WRITES,
    EVERYTHING = SIFTED | ATTRIBUTES | FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_CREATION,
};

static int32_t open_folder(const char *path, HANDLE *out_folder, uint64_t *out_inode) {
    const DWORD flags = FILE_FLAG_OVERLAPPED | FILE_FLAG_OPEN_REPARSE_POINT;
    int32_t error = gori__os_open_path(path, FILE_LIST_DIRECTORY, flags, out_folder);
    if (error) return error;
    gori_stat status;
    error = gori__os_file_stat(os_descriptor_of(*out_folder), &status);
    if (!error && status.type != GORI_FILE_DIRECTORY) error = GORI_ENOTDIR;
    if (error) {
        CloseHandle(*out_folder);
        return error;
    }
    *out_inode = status.inode;
    if (!(status.attributes & FILE_ATTRIBUTE_REPARSE_POINT)) return GORI_OK;
    /* A volume may be mounted on it, and then nothing happens in the folder itself. */
    CloseHandle(*out_folder);
    return gori__os_open_path(path, FILE_LIST_DIRECTORY, FILE_FLAG_OVERLAPPED, out_folder);
}

static int32_t open_stream(change_stream *stream, const char *path, uint64_t *out_inode) {
    HANDLE folder;
    int32_t error = open_folder(path, &folder, out_inode);
    return error ? error : gori__change_stream_open(stream, folder);
}

/* There may be no folder above, or none that may be read. Then a move goes unnoticed. */
static int32_t open_above(lookout *self) {
    char *name = strrchr(self->path, OS_SEPARATOR);
    if (!name || !name[1]) return GORI_OK;
    char first = *++name;
    *name = '\0';
    uint64_t inode;
    int32_t error = open_stream(&self->above, self->path, &inode);
    *name = first;
    return error == GORI_ENOMEM ? error : GORI_OK;
}

int32_t gori__lookout_open(const char *path, HANDLE event, branches *tree, lookout **out_lookout) {
    size_t size = strlen(path) + 1;
    lookout *self = gori__allocate_zeroed(sizeof *self + size);
    if (!self) return GORI_ENOMEM;
    memcpy(self->path, path, size);
    self->branches = tree;
    gori__change_stream_init(&self->all, event, EVERYTHING, tree != NULL, BUFFER_SIZE);
    gori__change_stream_init(&self->sieve, event, SIFTED, tree != NULL, BUFFER_SIZE);
    gori__change_stream_init(&self->above, event, FILE_NOTIFY_CHANGE_DIR_NAME | ATTRIBUTES, false,
                             SMALL_BUFFER_SIZE);

    /* The sieve is first, so that it has every record that the other needs it for. */
    uint64_t sieve_inode = 0;
    int32_t error = open_above(self);
    if (!error) error = open_stream(&self->sieve, path, &sieve_inode);
    if (!error) error = open_stream(&self->all, path, &self->inode);
    if (!error && sieve_inode != self->inode) error = GORI_ENOENT;
    if (error) {
        gori__lookout_close(self);
        return error;
    }
    *out_lookout = self;
    return GORI_OK;
}

static void close_streams(lookout *self) {
    gori__change_stream_close(&self->all);
    gori__change_stream_close(&self->sieve);
    gori__change_stream_close(&self->above);
}

void gori__lookout_close(lookout *self) {
    close_streams(self);
    gori__change_stream_drop_all(&self->all);
    gori__change_stream_drop_all(&self->sieve);
    gori__change_stream_drop_all(&self->above);
    gori__lookout_forget_told(self);
    gori__free(self);
}

static bool is_in_place(const lookout *self) {
    gori_stat status;
    int32_t error = gori__os_stat(self->path, false, &status);
    return error ? error != GORI_ENOENT && error != GORI_ENOTDIR : status.inode == self->inode;
}

bool gori__lookout_is_at(const lookout *self, const char *path) {
    return !self->has_left && strcmp(self->path, path) == 0 && is_in_place(self);
}

/* A record may have the folder's short name, so any name that goes has the folder looked for. */
static bool look_above(lookout *self) {
    if (!gori__change_stream_pump(&self->above)) return false;
    bool may_have_left = self->above.has_lost || !self->above.folder;
    const char *name = strrchr(self->path, OS_SEPARATOR) + 1;
    for (change_record *each = NULL; (each = change_after(&self->above, each));) {
        bool is_modified = each->action == FILE_ACTION_MODIFIED;
        if (is_modified && strcmp(each->path, name) == 0) self->has_new_attributes = true;
        may_have_left |= !is_modified && each->action != FILE_ACTION_ADDED;
    }
    gori__change_stream_drop_all(&self->above);
    if (may_have_left && !is_in_place(self)) self->has_left = true;
    return true;
}

/* What is left in the sieve came too late for its twin, as it may over a network. It is told now.
 */
static bool take_over_leftovers(lookout *self) {
    bool has_any = false;
    for (change_record *each; (each = change_after(&self->sieve, NULL));) {
        if (each->action == FILE_ACTION_REMOVED || each->action == FILE_ACTION_RENAMED_OLD_NAME) {
            gori__change_stream_drop(&self->sieve, each);
            continue;
        }
        list_remove(&each->place);
        self->sieve.count--;
        each->is_sifted = has_any = true;
        list_push_back(&self->all.records, &each->place);
        self->all.count++;
    }
    return has_any;
}

/*
 * A record is settled once the sieve has been pumped after it. The stream is then pumped again, so
 * that it also has all that the sieve has, but those records only serve to look ahead.
 */
bool gori__lookout_gather(lookout *self) {
    bool has_news = look_above(self);
    has_news |= gori__change_stream_pump(&self->all);
    if (!self->all.count) has_news |= take_over_leftovers(self);
    for (change_record *each = NULL; (each = change_after(&self->all, each));) {
        has_news |= !each->is_settled;
        each->is_settled = true;
    }
    has_news |= gori__change_stream_pump(&self->sieve);
    has_news |= gori__change_stream_pump(&self->all);

    /* A folder that is being removed stays until its last handle is closed. */
    if (!self->all.folder || !self->sieve.folder) self->has_left = true;
    if (self->has_left) close_streams(self);
    return has_news;
}
