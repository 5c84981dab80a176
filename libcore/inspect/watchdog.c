#include "inspect/watchdog.h"

#include "base/memory.h"
#include "base/text.h"
#include "os/fork.h"
#include "os/timed_wait.h"

typedef struct timed {
    gori_stall stall; /* Without its duration and texts. */
    int64_t began; /* 0 while nothing is timed, or once it has been reported. */
    char label[GORI_LABEL_MAX_LENGTH + 1];
    char origin[GORI_LABEL_MAX_LENGTH + 1];
} timed;

struct watchdog {
    watchdog_orders orders;
    uint32_t fork_generation;
    os_mutex lock;
    os_condition changed;
    timed current;
    bool has_seen_work; /* Since the thread last looked. */
    bool is_parked; /* The thread waits without a deadline, so new work must wake it. */
    bool is_reporting;
    bool is_closed;
    bool is_left_to_thread; /* Nobody waits for the thread, which frees the watchdog. */
    bool has_thread;
};

static void release_token(watchdog_orders orders) {
    if (orders.release) orders.release(orders.token);
}

static void destroy(watchdog *self) {
    gori__os_condition_close(&self->changed);
    OS_RETIRE_MUTEX(&self->lock);
    gori__free(self);
}

static void report(watchdog *self, int64_t now) {
    timed copy = self->current;
    copy.stall.duration = now - copy.began;
    copy.stall.label = copy.label;
    copy.stall.origin = copy.origin;
    self->current.began = 0;
    self->is_reporting = true;
    os_unlock(&self->lock);
    self->orders.report(&copy.stall, self->orders.token);
    os_lock(&self->lock);
    self->is_reporting = false;
}

/* A busy loop is looked at once in each threshold, and so never has to wake this thread. */
static void look(watchdog *self) {
    int64_t now = gori_clock_now();
    int64_t began = self->current.began;
    int64_t deadline = time_after(began ? began : now, self->orders.threshold);
    if (deadline <= now) {
        report(self, now);
        return;
    }
    self->is_parked = !began && !self->has_seen_work;
    self->has_seen_work = false;
    gori__os_wait_until(&self->changed, &self->lock, self->is_parked ? GORI_FOREVER : deadline);
    self->is_parked = false;
}

static void *keep_watch(void *argument) {
    watchdog *self = argument;
    gori__os_name_this_thread("gori-watchdog");
    os_lock(&self->lock);
    while (!self->is_closed) look(self);
    bool is_last = self->is_left_to_thread;
    self->has_thread = false;
    os_wake_all(&self->changed);
    os_unlock(&self->lock);
    if (is_last) {
        watchdog_orders orders = self->orders;
        destroy(self);
        release_token(orders);
    }
    return NULL;
}

static int32_t start(watchdog *self, watchdog_orders orders) {
    *self = (watchdog){.orders = orders,
                       .fork_generation = gori__fork_generation,
                       .lock = OS_MUTEX_INIT,
                       .has_thread = true};
    int32_t error = gori__os_condition_open(&self->changed);
    if (!error) error = gori__os_start_thread(keep_watch, self);
    if (error) self->has_thread = false;
    return error;
}

int32_t gori__watchdog_open(watchdog_orders orders, watchdog **out_watchdog) {
    watchdog *self = gori__allocate(sizeof *self);
    if (!self) return GORI_ENOMEM;
    int32_t error = start(self, orders);
    if (error) {
        destroy(self);
    } else {
        *out_watchdog = self;
    }
    return error;
}

int32_t gori__watchdog_after_fork(watchdog *self) {
    return start(self, self->orders);
}

void gori__watchdog_close(watchdog *self, bool should_wait) {
    watchdog_orders orders = self->orders;
    if (self->fork_generation != gori__fork_generation) {
        gori__free(self); /* Its lock and its condition may be in use by a thread that is gone. */
        release_token(orders);
        return;
    }

    os_lock(&self->lock);
    self->is_closed = true;
    os_wake_all(&self->changed);
    /* A thread that is not reporting runs none of the caller's code, and ends at once. */
    bool leaves_it = self->is_left_to_thread = self->is_reporting && !should_wait;
    while (self->has_thread && !leaves_it) {
        gori__os_wait_until(&self->changed, &self->lock, GORI_FOREVER);
    }
    os_unlock(&self->lock);
    if (leaves_it) return;
    destroy(self);
    release_token(orders);
}

void gori__watchdog_time(watchdog *self, const activity *begun) {
    int64_t now = begun ? gori_clock_now() : 0;
    os_lock_briefly(&self->lock);
    timed *current = &self->current;
    current->began = now;
    if (begun) {
        current->stall =
            (gori_stall){.event_kind = begun->event_kind, .kind = begun->kind, .id = begun->id};
        gori__text_cut(begun->label, current->label, sizeof current->label);
        gori__text_cut(begun->origin, current->origin, sizeof current->origin);
        self->has_seen_work = true;
        if (self->is_parked) os_wake_all(&self->changed);
        self->is_parked = false;
    }
    os_unlock(&self->lock);
}
