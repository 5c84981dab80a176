#include "inodes.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <unistd.h>

enum { BUCKETS = 1021, PER_BLOCK = 256, PATH_SIZE = 128 };

typedef struct hub {
    int inotify; /* -1 once its note is dropped. */
    pid_t process;
    size_t users;
    list buckets[BUCKETS];
} hub;

typedef struct use {
    list place;
    int watch; /* 0 if it has none. */
    struct follower *follower;
} use;

typedef struct follower {
    use itself;
    use parent; /* Linux tells only its parent that a folder which is held open was removed. */
    hub *hub;
    note *note;
    inode_listener listener;
    struct stat status;
    char path[PATH_SIZE];
} follower;

static list spares = {&spares, &spares};

static void *map(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) violation("out of memory");
    return memory;
}

static list *bucket_of(hub *self, int watch) {
    return &self->buckets[watch % BUCKETS];
}

static void end_use(hub *self, use *ended) {
    int watch = ended->watch;
    list_remove(&ended->place);
    ended->watch = 0;
    if (!watch || self->inotify < 0 || self->process != getpid()) return;
    LIST_FOR_EACH (place, bucket_of(self, watch)) {
        if (((use *)place)->watch == watch) return;
    }
    inotify_rm_watch(self->inotify, watch);
}

static int begin_use(follower *self, use *begun, const char *path) {
    const uint32_t mask =
        IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF | IN_DELETE_SELF;
    int watch = inotify_add_watch(self->hub->inotify, path, mask);
    if (watch < 0) return errno == ENOSPC ? ENOMEM : errno;
    if (watch == begun->watch) return 0;
    end_use(self->hub, begun);
    *begun = (use){.watch = watch, .follower = self};
    list_push_back(bucket_of(self->hub, watch), &begun->place);
    return 0;
}

static void follow_parent(follower *self) {
    char path[PATH_SIZE + sizeof "/.."];
    snprintf(path, sizeof path, "%s/..", self->path);
    if (S_ISDIR(self->status.st_mode)) begin_use(self, &self->parent, path);
}

static bool is_same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* Adds what only its stat can tell to the bits of an event. */
static void tell(follower *self, uint32_t mask) {
    struct stat old = self->status;
    struct stat new;
    if (stat(self->path, &new) < 0 || new.st_ino != old.st_ino) {
        new = old;
        new.st_nlink = 0;
    }
    self->status = new;
    if (mask & IN_Q_OVERFLOW) {
        /* The real kernels have no queue that could overflow. */
        bool is_written = S_ISDIR(new.st_mode) || !is_same_time(new.st_mtim, old.st_mtim);
        mask = is_written ? IN_MODIFY : is_same_time(new.st_ctim, old.st_ctim) ? 0 : IN_ATTRIB;
    }
    bool is_relinked = new.st_nlink != old.st_nlink;
    bool is_unlinked = S_ISDIR(new.st_mode) ? !new.st_nlink : new.st_nlink < old.st_nlink;
    unsigned happenings = (mask & IN_MODIFY ? WAS_WRITTEN : 0U) |
                          (mask & IN_MODIFY && new.st_size > old.st_size ? WAS_EXTENDED : 0U) |
                          (is_relinked ? is_unlinked ? WAS_UNLINKED : WAS_LINKED : 0U) |
                          (mask & IN_MOVE_SELF ? WAS_RENAMED : 0U) |
                          (mask & IN_UNMOUNT ? WAS_UNMOUNTED : 0U);
    if (mask & IN_ATTRIB && (!is_relinked || new.st_mode != old.st_mode)) happenings |= WAS_CHANGED;
    if (happenings) self->listener(self->note, happenings);
    if (self->note->pending) note_activate(self->note);
    if (mask & IN_MOVE_SELF) follow_parent(self);
}

static void tell_user(const use *user, const struct inotify_event *event) {
    if (user == &user->follower->parent) {
        if (event->mask & IN_ISDIR && event->mask & (IN_DELETE | IN_MOVED_TO))
            tell(user->follower, 0);
    } else if (!event->len) {
        tell(user->follower, event->mask);
    } else if (event->mask & (IN_CREATE | IN_DELETE | IN_MOVE)) {
        tell(user->follower, IN_MODIFY);
    }
}

static void dispatch(hub *self, const struct inotify_event *event) {
    bool is_for_all = event->mask & IN_Q_OVERFLOW;
    size_t first = is_for_all ? 0 : (size_t)event->wd % BUCKETS;
    for (size_t i = first; i < (is_for_all ? BUCKETS : first + 1); i++) {
        LIST_FOR_EACH (place, &self->buckets[i]) {
            if (is_for_all || ((use *)place)->watch == event->wd) tell_user((use *)place, event);
        }
    }
}

static void read_events(hub *self) {
    _Alignas(struct inotify_event) char buffer[4096];
    for (ssize_t size; (size = read(self->inotify, buffer, sizeof buffer)) > 0;) {
        for (size_t offset = 0; offset < (size_t)size;) {
            const struct inotify_event *event = (void *)(buffer + offset);
            dispatch(self, event);
            offset += sizeof *event + event->len;
        }
    }
}

/* A kernel's call gives all that has happened, so the notes that this activates join the pass. */
static bool evaluate_hub(note *self, outcome *out) {
    (void)out;
    read_events(self->state);
    queue_begin_pass(self->queue);
    return false;
}

static void let_go(hub *self) {
    if (!--self->users) munmap(self, sizeof *self);
}

static void detach_hub(note *self) {
    ((hub *)self->state)->inotify = -1;
    let_go(self->state);
}

static const source hub_source = {.evaluate = evaluate_hub, .detach = detach_hub};

static int find_hub(queue *owner, hub **out_hub) {
    note *hidden = note_find(owner, &hub_source, 0);
    if (!hidden) {
        hidden = note_new(owner, &hub_source, 0);
        hub *made = hidden->state = map(sizeof *made);
        made->process = getpid();
        made->users = 1;
        for (size_t i = 0; i < BUCKETS; i++) list_init(&made->buckets[i]);
        made->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        int error = note_set_helper(hidden, made->inotify);
        error ? note_drop(hidden) : note_enable(hidden, true);
        if (error) return error;
    }
    *out_hub = hidden->state;
    return 0;
}

int inode_attach(note *self, const char *path, inode_listener listener, struct stat *out_status) {
    if (strlen(path) >= PATH_SIZE) violation("the stand-in takes no path as long as %s", path);
    hub *shared;
    int error = find_hub(self->queue, &shared);
    if (error) return error;
    read_events(shared); /* They are older than this note. */

    if (list_is_empty(&spares)) {
        follower *block = map(PER_BLOCK * sizeof *block);
        for (size_t i = 0; i < PER_BLOCK; i++) list_push_back(&spares, &block[i].itself.place);
    }
    follower *added = self->state = spares.next;
    list_remove(&added->itself.place);
    *added = (follower){.hub = shared, .note = self, .listener = listener};
    memcpy(added->path, path, strlen(path) + 1);
    shared->users++;
    error = begin_use(added, &added->itself, path);
    if (error) return error;
    if (stat(path, &added->status) < 0) return errno;
    follow_parent(added);
    *out_status = added->status;
    return 0;
}

void inode_detach(note *self) {
    follower *ended = self->state;
    if (!ended) return;
    end_use(ended->hub, &ended->itself);
    end_use(ended->hub, &ended->parent);
    let_go(ended->hub);
    list_push_back(&spares, &ended->itself.place);
}

void inode_catch_up(note *self) {
    read_events(((follower *)self->state)->hub);
}

const char *inode_path(const note *self) {
    return ((const follower *)self->state)->path;
}
