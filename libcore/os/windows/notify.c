/* The notifier: a lookout for each folder, or one for a whole tree, which all set one event. */
#include "os/notify.h"

#include "base/memory.h"
#include "os/windows/lookout.h"
#include "os/windows/wide_path.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

struct os_notifier {
    atomic_uint holders;
    HANDLE event;
    list lookouts;
    list busy; /* Those that may have something to tell. */
    branches branches;
    size_t tree_path_length;
    int32_t last_mark;
    int64_t deadline; /* The first of those that wait for a record, or 0. */
    bool has_gathered; /* Something, in this round. */
};

static lookout *lookout_at(list *member) {
    return CONTAINER_OF(member, lookout, member);
}

static void notifier_free(os_notifier *self) {
    for (list *each; (each = list_pop_front(&self->lookouts));)
        gori__lookout_close(lookout_at(each));
    gori__branches_destroy(&self->branches);
    if (self->event) CloseHandle(self->event);
    gori__free(self);
}

int32_t gori__os_notifier_open(os_notifier **out_notifier) {
    os_notifier *self = gori__allocate_zeroed(sizeof *self);
    if (!self) return GORI_ENOMEM;
    atomic_init(&self->holders, 1);
    list_init(&self->lookouts);
    list_init(&self->busy);
    self->event = CreateEventW(NULL, TRUE, FALSE, NULL);
    int32_t error = os_status(self->event != NULL);
    if (!error && !gori__branches_init(&self->branches)) error = GORI_ENOMEM;
    if (error) {
        notifier_free(self);
        return error;
    }
    *out_notifier = self;
    return GORI_OK;
}

os_notifier *gori__os_notifier_hold(os_notifier *self) {
    atomic_fetch_add(&self->holders, 1);
    return self;
}

void gori__os_notifier_let_go(os_notifier *self) {
    if (self && atomic_fetch_sub(&self->holders, 1) == 1) notifier_free(self);
}

os_descriptor gori__os_notifier_descriptor(const os_notifier *self) {
    return os_descriptor_of(self->event);
}

/* Marks. */

static lookout *lookout_marked(os_notifier *self, int32_t mark) {
    LIST_FOR_EACH (each, &self->lookouts) {
        if (lookout_at(each)->mark == mark) return lookout_at(each);
    }
    return NULL;
}

static int32_t unused_mark(os_notifier *self) {
    do self->last_mark = self->last_mark % INT32_MAX + 1;
    while (lookout_marked(self, self->last_mark) ||
           gori__branch_exists(&self->branches, self->last_mark));
    return self->last_mark;
}

/* Some network drives give all folders one inode, so only the path shows that two are the same. */
int32_t gori__os_mark_add(os_notifier *self, const char *path, os_interest interest) {
    LIST_FOR_EACH (each, &self->lookouts) {
        if (gori__lookout_is_at(lookout_at(each), path)) return lookout_at(each)->mark;
    }
    branches *tree = interest == OS_MARK_TREE ? &self->branches : NULL;
    if (tree) gori__branches_prepare_top(tree, path);
    lookout *added;
    int32_t error = gori__lookout_open(path, self->event, tree, &added);
    SetEvent(self->event); /* Its reads have reset it, though another may have news. */
    if (error) return error;

    added->mark = unused_mark(self);
    if (tree) {
        /* The tree has started again, and another folder has its path. */
        gori__os_mark_remove(self, tree->top);
        gori__branches_clear(tree);
        tree->top = added->mark;
        self->tree_path_length = strlen(path);
    }
    list_push_back(&self->lookouts, &added->member);
    return added->mark;
}

static int32_t mark_branch(os_notifier *self, os_descriptor opened, const char *path) {
    const char *steps = path + self->tree_path_length;
    if (*steps == '\\') steps++;
    if (!*steps) return self->branches.top;

    HANDLE folder = os_handle(opened);
    if (opened == OS_NO_DESCRIPTOR) {
        int32_t error =
            gori__os_open_path(path, FILE_LIST_DIRECTORY, FILE_FLAG_OPEN_REPARSE_POINT, &folder);
        if (error) return error;
    }
    int32_t mark = gori__branch_add(&self->branches, folder, path, steps, unused_mark(self));
    if (opened == OS_NO_DESCRIPTOR) CloseHandle(folder);
    return mark;
}

/*
 * A verbatim path takes only backslashes, and one at a time. The top's ends in one, so that what is
 * listed is the volume that may be mounted there.
 */
int32_t gori__os_mark_add_branch(os_notifier *self, const char *path, os_listing *listing) {
    size_t size = strlen(path) + 2;
    char *native = gori__allocate(size);
    if (!native) return GORI_ENOMEM;
    const char *steps = path + self->tree_path_length;
    int top_length = (int)self->tree_path_length - (steps[-1] == '\\');
    snprintf(native, size, "%.*s\\%s", top_length, path, *steps ? steps + 1 : "");
    for (char *each = native; (each = strchr(each, '/'));) *each = '\\';
    int32_t mark = gori__os_mark_then_list(self, mark_branch, native, listing);
    gori__free(native);
    return mark;
}

void gori__os_mark_remove(os_notifier *self, int32_t mark) {
    gori__branch_remove(&self->branches, mark);
    lookout *removed = lookout_marked(self, mark);
    if (!removed) return;
    list_remove(&removed->member);
    list_remove(&removed->busy);
    gori__lookout_close(removed);
}

/* Notices. */

static bool tell(os_notifier *self, int64_t now, os_notice *out_notice) {
    while (!list_is_empty(&self->busy)) {
        lookout *first = CONTAINER_OF(self->busy.next, lookout, busy);
        os_notifier_step step = gori__lookout_next(first, now, out_notice);
        if (step == OS_STEP_NOTICE) return self->has_gathered = true;
        if (step == OS_STEP_PAIRING && (!self->deadline || first->deadline < self->deadline)) {
            self->deadline = first->deadline;
        }
        list_remove(&first->busy);
    }
    return false;
}

/*
 * Each new read resets the event, whichever lookout had set it. So it is only to be waited for
 * after a round in which none had news, and none began a read.
 */
static void start_round(os_notifier *self) {
    ResetEvent(self->event);
    self->deadline = 0;
    self->has_gathered = false;
    LIST_FOR_EACH (each, &self->lookouts) {
        lookout *next = lookout_at(each);
        bool has_news = gori__lookout_gather(next);
        self->has_gathered |= has_news;
        if (has_news || next->deadline || next->branches) list_push_back(&self->busy, &next->busy);
    }
}

os_notifier_step gori__os_notifier_next(os_notifier *self, int64_t now, os_notice *out_notice,
                                        int64_t *out_deadline) {
    if (tell(self, now, out_notice)) return OS_STEP_NOTICE;
    if (self->has_gathered && !self->deadline) {
        self->has_gathered = false;
        return OS_STEP_CAUGHT_UP;
    }
    do {
        start_round(self);
        if (tell(self, now, out_notice)) return OS_STEP_NOTICE;
    } while (self->has_gathered && self->deadline);

    *out_deadline = self->deadline;
    if (self->deadline) return OS_STEP_PAIRING;
    bool had_news = self->has_gathered;
    self->has_gathered = false;
    return had_news ? OS_STEP_CAUGHT_UP : OS_STEP_EMPTY;
}
