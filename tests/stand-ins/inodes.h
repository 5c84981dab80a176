/* What happens to single files and folders, with no names. One inotify instance serves a queue. */
#pragma once

#include "queue.h"

#include <sys/stat.h>

enum happening {
    WAS_WRITTEN = 1U << 0U, /* For a folder: an entry came or went. What is in one never counts. */
    WAS_EXTENDED = 1U << 1U,
    WAS_CHANGED = 1U << 2U, /* In its permissions, owner or times. */
    WAS_LINKED = 1U << 3U,
    WAS_UNLINKED = 1U << 4U,
    WAS_RENAMED = 1U << 5U,
    WAS_UNMOUNTED = 1U << 6U,
};

/* Sets the note's `pending`, which activates it. */
typedef void (*inode_listener)(note *self, unsigned happenings);

/* Takes the note's `state`, and returns an errno or 0. The path must go on leading to the file. */
int inode_attach(note *self, const char *path, inode_listener listener, struct stat *out_status);
void inode_detach(note *self);

/* Tells the listeners of the note's queue all that has happened so far. */
void inode_catch_up(note *self);

const char *inode_path(const note *self);
