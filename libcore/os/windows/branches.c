#include "os/windows/branches.h"

#include "base/memory.h"
#include "os/file.h"
#include "os/windows/wide_path.h"

#include <string.h>

typedef struct branch branch;

typedef struct label {
    hash_link link;
    branch *owner;
    char *name; /* NULL if it is in no table. */
} label;

struct branch {
    hash_link by_number;
    label name;
    label first_name; /* Wine's records go on using the name that a folder had when it met it. */
    int32_t parent;
    uint64_t inode;
};

static int32_t number_of(const branch *self) {
    return self ? (int32_t)self->by_number.hash : 0;
}

static branch *numbered(const branches *self, int32_t number) {
    hash_link *each = *hash_chain(&self->numbers, (size_t)number);
    while (each && each->hash != (size_t)number) each = each->next;
    return (branch *)each;
}

static branch *labelled(const hash_table *table, int32_t parent, const char *name) {
    size_t hash = gori__hash_text((uint64_t)parent, name);
    for (hash_link *each = *hash_chain(table, hash); each; each = each->next) {
        const label *found = (label *)each;
        if (found->owner->parent == parent && !strcmp(found->name, name)) return found->owner;
    }
    return NULL;
}

static void remove_label(hash_table *table, label *self) {
    if (self->name) gori__hash_remove(table, &self->link);
    gori__free(self->name);
}

static bool set_label(hash_table *table, label *self, branch *owner, const char *name) {
    size_t size = strlen(name) + 1;
    char *copy = gori__allocate(size);
    if (!copy) return false;
    remove_label(table, self);
    self->owner = owner;
    self->name = memcpy(copy, name, size);
    gori__hash_add(table, &self->link, gori__hash_text((uint64_t)owner->parent, name));
    return true;
}

static void remove_branch(branches *self, branch *removed) {
    if (!removed) return;
    remove_label(&self->names, &removed->name);
    remove_label(&self->first_names, &removed->first_name);
    gori__hash_remove(&self->numbers, &removed->by_number);
    gori__free(removed);
}

bool gori__branches_init(branches *self) {
    HMODULE system = GetModuleHandleW(L"ntdll.dll");
    *self = (branches){.is_on_wine = system && GetProcAddress(system, "wine_get_version")};
    return gori__hash_init(&self->numbers) && gori__hash_init(&self->names) &&
           gori__hash_init(&self->first_names);
}

void gori__branches_clear(branches *self) {
    hash_table *numbers = &self->numbers;
    for (size_t i = 0; numbers->count; i++) {
        while (numbers->buckets[i]) remove_branch(self, (branch *)numbers->buckets[i]);
    }
    self->is_confused = false;
}

void gori__branches_destroy(branches *self) {
    gori__branches_clear(self);
    gori__hash_destroy(&self->numbers);
    gori__hash_destroy(&self->names);
    gori__hash_destroy(&self->first_names);
}

/* Follows the steps of a path but its last, which it gives. */
static int32_t follow(const branches *self, const hash_table *table, const char *path,
                      const char **out_name) {
    int32_t folder = self->top;
    for (const char *end; (end = strpbrk(path, "/\\")); path = end + 1) {
        char name[3 * MAX_PATH + 1];
        size_t length = min_size((size_t)(end - path), sizeof name - 1);
        memcpy(name, path, length);
        name[length] = '\0';
        folder = number_of(labelled(table, folder, name));
    }
    *out_name = path;
    return folder;
}

int32_t gori__branch_holding(const branches *self, const char *path, const char **out_name) {
    return follow(self, self->is_on_wine ? &self->first_names : &self->names, path, out_name);
}

/*
 * Wine's watch of a tree takes in a folder when that is made or first opened, and never again. What
 * it then noted may be of an old name, or of a dead folder with the same inode. It forgets a folder
 * once a watch of that very folder ends.
 */
static void make_wine_forget(const char *path) {
    HANDLE folder;
    if (gori__os_open_path(path, FILE_LIST_DIRECTORY, FILE_FLAG_OVERLAPPED, &folder)) return;
    DWORD buffer[16];
    DWORD size;
    OVERLAPPED request = {0};
    if (ReadDirectoryChangesW(folder, buffer, sizeof buffer, FALSE, FILE_NOTIFY_CHANGE_DIR_NAME,
                              NULL, &request, NULL)) {
        CancelIoEx(folder, &request);
        GetOverlappedResult(folder, &request, &size, TRUE);
    }
    CloseHandle(folder);
}

static int32_t introduce_to_wine(const char *path) {
    make_wine_forget(path);
    HANDLE folder;
    int32_t error = gori__os_open_path(path, FILE_LIST_DIRECTORY, 0, &folder);
    if (!error) CloseHandle(folder);
    return error;
}

void gori__branches_prepare_top(const branches *self, const char *path) {
    if (self->is_on_wine) make_wine_forget(path);
}

int32_t gori__branch_add(branches *self, HANDLE folder, const char *path, const char *steps,
                         int32_t unused_number) {
    const char *name;
    int32_t parent = follow(self, &self->names, steps, &name);
    gori_stat status;
    int32_t error = parent ? gori__os_file_stat(os_descriptor_of(folder), &status) : GORI_ENOENT;
    if (error) return error;
    if (status.type != GORI_FILE_DIRECTORY) return GORI_ENOTDIR;
    branch *known = labelled(&self->names, parent, name);
    if (known && known->inode == status.inode) return number_of(known);
    remove_branch(self, known);

    branch *added = gori__allocate_zeroed(sizeof *added);
    if (!added) return GORI_ENOMEM;
    added->parent = parent;
    added->inode = status.inode;
    gori__hash_add(&self->numbers, &added->by_number, (size_t)unused_number);
    if (!set_label(&self->names, &added->name, added, name)) error = GORI_ENOMEM;
    if (!error && self->is_on_wine) {
        if (labelled(&self->first_names, parent, name)) self->is_confused = true;
        bool is_set = set_label(&self->first_names, &added->first_name, added, name);
        error = is_set ? introduce_to_wine(path) : GORI_ENOMEM;
    }
    if (error) remove_branch(self, added);
    return error ? error : unused_number;
}

int32_t gori__branch_named(const branches *self, int32_t parent, const char *name) {
    return number_of(labelled(&self->names, parent, name));
}

bool gori__branch_exists(const branches *self, int32_t number) {
    return numbered(self, number) != NULL;
}

void gori__branch_rename(branches *self, int32_t parent, const char *name, const char *new_name) {
    branch *renamed = labelled(&self->names, parent, name);
    branch *replaced = labelled(&self->names, parent, new_name);
    if (replaced != renamed) remove_branch(self, replaced);
    if (renamed && !set_label(&self->names, &renamed->name, renamed, new_name)) {
        self->is_confused = true;
    }
}

void gori__branch_remove(branches *self, int32_t number) {
    remove_branch(self, numbered(self, number));
}
