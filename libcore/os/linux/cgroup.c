#include "os/linux/cgroup.h"

#include "base/shortage.h"
#include "os/linux/procfs.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Version 1 spells "no limit" as a number just below 2^63. */
#define LARGEST_LIMIT ((int64_t)1 << 62)

typedef struct group {
    const char *controller;
    bool is_version_1;
    char name[PATH_MAX]; /* Within its hierarchy. */
    char folder[PATH_MAX];
    size_t top_length; /* Of the part of `folder` that is the mount point. */
    int64_t shortage; /* An error that may have hidden a limit, or 0. */
} group;

static int64_t note(group *self, int64_t result) {
    if (is_shortage(result)) self->shortage = result;
    return result;
}

static bool lists(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at++) {
        if ((at == words || at[-1] == ',') && (at[length] == ',' || !at[length])) return true;
    }
    return false;
}

/* "4:cpu,cpuacct:/name", or "0::/name" for version 2, which has what no such line claims. */
static bool read_membership(void *context, char *line) {
    group *self = context;
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    if (!line) return true;
    self->is_version_1 = lists(controllers, self->controller);
    if (self->is_version_1 || !*controllers) snprintf(self->name, sizeof self->name, "%s", line);
    return !self->is_version_1;
}

/* Spaces and the like are written as \ooo. */
static void unescape(char *path) {
    char *out = path;
    for (; *path; path++) {
        bool is_escape = *path == '\\' && strspn(path + 1, "01234567") >= 3;
        *out++ =
            (char)(is_escape ? (path[1] & 7) << 6 | (path[2] & 7) << 3 | (path[3] & 7) : *path);
        if (is_escape) path += 3;
    }
    *out = '\0';
}

/* "37 36 0:33 ROOT MOUNT_POINT rw OPTIONAL... - TYPE SOURCE OPTIONS" */
static bool read_mount(void *context, char *line) {
    group *self = context;
    char *tail = strstr(line, " - ");
    if (!tail) return true;
    *tail = '\0';
    tail += strlen(" - ");
    const char *type = strsep(&tail, " ");
    strsep(&tail, " ");
    if (!tail || strcmp(type, self->is_version_1 ? "cgroup" : "cgroup2") != 0) return true;
    if (self->is_version_1 && !lists(tail, self->controller)) return true;

    for (int i = 0; i < 3; i++) strsep(&line, " ");
    char *root = strsep(&line, " ");
    char *mount_point = strsep(&line, " ");
    if (!mount_point) return true;
    unescape(root);
    unescape(mount_point);

    /* A container sees only its own part of the hierarchy. */
    size_t hidden = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (strncmp(self->name, root, hidden) != 0) return true;
    const char *rest = self->name + hidden;
    bool is_outside = strcmp(rest, "/..") == 0 || strncmp(rest, "/../", 4) == 0;
    if ((*rest && *rest != '/') || is_outside) return true;
    if (snprintf(self->folder, sizeof self->folder, "%s%s", mount_point, rest) >= PATH_MAX) {
        return true;
    }
    self->top_length = strlen(mount_point);
    return false;
}

static bool find_group(group *self) {
    note(self, gori__os_each_line("/proc/self/cgroup", read_membership, self));
    if (*self->name) note(self, gori__os_each_line("/proc/self/mountinfo", read_mount, self));
    return self->top_length > 0;
}

static bool go_to_parent(group *self) {
    char *separator = strrchr(self->folder + self->top_length, '/');
    if (separator) *separator = '\0';
    return separator != NULL;
}

/* Negative if the file is missing, or says "max" or -1. */
static int64_t read_number(group *self, const char *file, const char *label, unsigned index) {
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s/%s", self->folder, file);
    return note(self, gori__os_read_number(path, label, index));
}

static void lower(int64_t *bound, int64_t value) {
    if (value >= 0 && value < *bound && value < LARGEST_LIMIT) *bound = value;
}

int64_t gori__os_cgroup_cpus(void) {
    int64_t cpus = INT64_MAX;
    group self = {.controller = "cpu"};
    for (bool has_level = find_group(&self); has_level; has_level = go_to_parent(&self)) {
        bool is_old = self.is_version_1;
        int64_t quota = read_number(&self, is_old ? "cpu.cfs_quota_us" : "cpu.max", "", 0);
        int64_t period = read_number(&self, is_old ? "cpu.cfs_period_us" : "cpu.max", "", !is_old);
        if (quota > 0 && period > 0) lower(&cpus, (quota - 1) / period + 1);
    }
    return self.shortage ? self.shortage : cpus;
}

static int64_t memory_in_use(group *self) {
    bool is_old = self->is_version_1;
    int64_t used = read_number(self, is_old ? "memory.usage_in_bytes" : "memory.current", "", 0);
    int64_t cached =
        read_number(self, "memory.stat", is_old ? "total_inactive_file " : "inactive_file ", 0);
    if (cached > 0) used -= cached;
    return used > 0 ? used : 0;
}

os_memory_limit gori__os_cgroup_memory(void) {
    os_memory_limit tightest = {INT64_MAX, INT64_MAX};
    group self = {.controller = "memory"};
    for (bool has_level = find_group(&self); has_level; has_level = go_to_parent(&self)) {
        int64_t limit = INT64_MAX;
        if (self.is_version_1) {
            lower(&limit, read_number(&self, "memory.limit_in_bytes", "", 0));
        } else {
            lower(&limit, read_number(&self, "memory.max", "", 0));
            lower(&limit, read_number(&self, "memory.high", "", 0));
        }
        if (limit == INT64_MAX) continue;
        int64_t used = memory_in_use(&self);
        lower(&tightest.limit, limit);
        lower(&tightest.room, used < limit ? limit - used : 0);
    }
    return self.shortage ? (os_memory_limit){self.shortage, self.shortage} : tightest;
}
