#include "loop/polling.h"

#include "loop/batch.h"
#include "loop/io.h"
#include "loop/observer.h"
#include "loop/simulation.h"
#include "loop/timer.h"
#include "os/wakeup.h"

enum { ALARM_UNKNOWN = -1, LOOKS_PER_POLL = 64 };

/* Waking costs more than a result or a timer does, so in a flood of either it waits for a batch. */
enum {
    MANY_JOBS = 16,
    RESULT_BATCH_TIME = 250 * GORI_MICROSECOND,
    MANY_TIMERS = 1024,
    CROWD_OF_TIMERS = 4,
    TIMER_BATCH_TIME = GORI_MILLISECOND,
    POST_BATCH_TIME = 8 * GORI_MICROSECOND,
};

void gori__chores_run(gori_loop *loop) {
    for (list *place; (place = list_pop_front(&loop->chores));) {
        chore *next = CONTAINER_OF(place, chore, place);
        next->run(loop, next);
    }
}

static bool has_own_work(gori_loop *loop) {
    return gori__leveled_has_any(&loop->ready) || gori__leveled_has_any(&loop->due) ||
           !list_is_empty(&loop->hooks[GORI_PHASE_IDLE]) || !list_is_empty(&loop->deferred) ||
           !list_is_empty(&loop->closing) || !list_is_empty(&loop->ticks) ||
           !list_is_empty(&loop->batch) || !list_is_empty(&loop->chores) || loop->has_backlog ||
           atomic_load(&loop->remote->controls);
}

/* When the loop next has something to do, as far as it can know: 0, a time or GORI_FOREVER. */
static ALWAYS_INLINE int64_t next_deadline(gori_loop *loop) {
    if (has_own_work(loop) || remote_has_mail(loop->remote)) return 0;
    return min_time(gori__timer_queue_nearest(&loop->timers), loop->stop_at);
}

/* In real time, which brings no simulated deadline nearer. */
static int64_t time_until(gori_loop *loop, int64_t deadline) {
    if (deadline == 0 || deadline == GORI_FOREVER) return deadline;
    int64_t left = deadline - loop_clock(loop);
    if (left <= 0) return 0;
    return loop->is_clock_simulated ? GORI_FOREVER : left;
}

void gori__poll_report(void *context, uint64_t key, unsigned events) {
    gori_loop *loop = context;
    io_object *io = (io_object *)ids_find(&loop->ids, (gori_id)key);
    if (LIKELY(io)) {
        poller_reported(loop->poller, &io->watch, events);
        io->ready |= (uint8_t)events;
        if (events & io->wanted) {
            loop_make_ready(loop, &io->object);
        } else if (io->object.type->reported) {
            io->object.type->reported(loop, &io->object);
        }
    } else if (key == KEY_BELL && loop->poller->type->is_one_shot) {
        poller_reported(loop->poller, &loop->bell, events);
        gori__os_bell_reset(loop->bell.descriptor);
    } else if (key == KEY_ALARM) {
        poller_reported(loop->poller, &loop->host.alarm, events);
        loop->host.deadline = ALARM_UNKNOWN;
    }
}

static void collect_from_services(gori_loop *loop) {
    for (size_t i = 0; i < SERVICE_COUNT; i++) {
        object *service = loop->services[i];
        if (UNLIKELY(service) && service->type->collect) service->type->collect(loop, service);
    }
}

/*
 * A loop that keeps up with a stream of posts takes the sender's cache lines away for every few of
 * them, which slows both. So if it has nothing else to do, it lets a batch build up.
 */
static void let_posts_gather(gori_loop *loop) {
    if (has_own_work(loop) || atomic_load(&loop->remote->returned)) return;
    os_spin(POST_BATCH_TIME);
}

static ALWAYS_INLINE int64_t time_to_sleep(gori_loop *loop) {
    int64_t timeout = time_until(loop, next_deadline(loop));
    bool is_crowded = loop->timers.reserved >= MANY_TIMERS && loop->timers_found >= CROWD_OF_TIMERS;
    return is_crowded && timeout && timeout < TIMER_BATCH_TIME ? TIMER_BATCH_TIME : timeout;
}

static ALWAYS_INLINE int32_t ask_poller(gori_loop *loop, bool may_sleep, int64_t timeout,
                                        poller_report to_whom) {
    gori_remote *remote = loop->remote;
    loop->timers_found = 0;
    bool dozes = timeout && loop->are_results_flowing && loop->jobs_away >= MANY_JOBS;
    if (dozes) {
        timeout = min_time(timeout, RESULT_BATCH_TIME);
        atomic_store(&remote->patience, loop->jobs_away / 2);
    }
    if (timeout) {
        atomic_store(&remote->is_sleeping, true);
        /* Whoever sent this may have looked before we said that we sleep. */
        if (remote_has_mail(remote) || atomic_load(&remote->controls)) timeout = 0;
    }
    int32_t error = loop->poller->type->wait(loop->poller, timeout, to_whom, loop);
    if (atomic_load_explicit(&remote->is_sleeping, memory_order_relaxed)) {
        atomic_store_explicit(&remote->is_sleeping, false, memory_order_relaxed);
    }
    if (dozes) atomic_store(&remote->patience, 0);
    loop->host.is_woken = false;

    if (loop->are_posts_trickling && may_sleep && !timeout) let_posts_gather(loop);
    return error;
}

typedef struct lookout {
    gori_loop *loop;
    unsigned looks;
    int32_t error;
    bool has_found;
} lookout;

static void report_and_note(void *context, uint64_t key, unsigned events) {
    lookout *self = context;
    self->has_found = true;
    gori__poll_report(self->loop, key, events);
}

static bool has_io(lookout *self) {
    poller *asked = self->loop->poller;
    self->error = asked->type->wait(asked, 0, report_and_note, self);
    return self->error || self->has_found;
}

static bool has_news(void *context) {
    lookout *self = context;
    gori_remote *remote = self->loop->remote;
    return remote_has_mail(remote) || atomic_load(&remote->controls) ||
           (++self->looks % LOOKS_PER_POLL == 0 && has_io(self));
}

static NEVER_INLINE int32_t await_mail(gori_loop *loop) {
    lookout watch = {.loop = loop};
    /* I/O that is ready already saves no wake-up, and so earns nothing. */
    if (!has_io(&watch) && !vigil_keep(&loop->mail_vigil, has_news, &watch)) {
        return ask_poller(loop, true, time_to_sleep(loop), gori__poll_report);
    }
    loop->timers_found = 0;
    loop->host.is_woken = false;
    return watch.error;
}

/* A few jobs, or an exchange of posts, may well answer sooner than a thread falls asleep. */
static ALWAYS_INLINE bool expects_mail(const gori_loop *loop) {
    return loop->jobs_away ? loop->jobs_away < MANY_JOBS
                           : loop->had_posts && !loop->are_posts_trickling;
}

static ALWAYS_INLINE int32_t poll_in_real_time(gori_loop *loop, bool may_sleep) {
    int64_t timeout = may_sleep ? time_to_sleep(loop) : 0;
    if (timeout > LONGEST_VIGIL && expects_mail(loop) &&
        vigil_is_affordable(&loop->mail_vigil, loop->now)) {
        return await_mail(loop);
    }
    return ask_poller(loop, may_sleep, timeout, gori__poll_report);
}

static int32_t poll_in_simulation(gori_loop *loop, bool may_sleep) {
    int64_t timeout = 0;
    if (may_sleep && loop->is_clock_simulated) {
        gori__simulation_await_jobs(loop);
        timeout = gori__simulation_timeout(loop, next_deadline(loop));
    } else if (may_sleep) {
        timeout = time_to_sleep(loop);
    }
    poller_report to_whom = simulation_is_seeded(loop) ? gori__shuffle_hold : gori__poll_report;
    return ask_poller(loop, may_sleep, timeout, to_whom);
}

/* A poll of a loop that is simulated or observed, kept apart so that others pay nothing for it. */
static NEVER_INLINE int32_t poll_with_extras(gori_loop *loop, bool may_sleep) {
    if (loop->is_observed) gori__observe_poll(loop);
    int32_t error =
        loop->simulation ? poll_in_simulation(loop, may_sleep) : poll_in_real_time(loop, may_sleep);
    if (loop->is_observed) gori__observe_poll_end(loop);
    if (simulation_is_seeded(loop)) {
        gori__shuffle_release(loop);
    } else {
        remote_collect(loop);
    }
    collect_from_services(loop);
    if (may_sleep && loop->is_clock_simulated) gori__simulation_jump(loop, next_deadline(loop));
    return error;
}

int32_t gori__poll(gori_loop *loop, bool may_sleep) {
    int32_t error = poller_arm(loop->poller, &loop->bell, IO_READABLE, KEY_BELL);
    if (error) return error;

    if (UNLIKELY(loop->has_extras)) {
        error = poll_with_extras(loop, may_sleep);
    } else {
        error = poll_in_real_time(loop, may_sleep);
        remote_collect(loop);
        collect_from_services(loop);
    }
    loop->now = loop_clock(loop);
    gori__timers_collect(loop);
    return error;
}

/* A run would end before it came to anything, so waking the host would only make it spin. */
static bool is_dormant(gori_loop *loop) {
    return !loop_is_alive(loop) && !(loop->mode & GORI_RUN_KEEP_ALIVE);
}

static int64_t deadline_for_host(gori_loop *loop) {
    if (is_dormant(loop)) return GORI_FOREVER;
    return loop->stage == STAGE_BEGUN || loop_is_running(loop) ? next_deadline(loop) : 0;
}

int64_t gori__loop_timeout(gori_loop *loop) {
    return time_until(loop, deadline_for_host(loop));
}

static void schedule_host(gori_loop *loop) {
    hosting *self = &loop->host;
    atomic_store(&loop->remote->is_sleeping, true);
    int64_t deadline = deadline_for_host(loop);
    if (loop->is_clock_simulated) deadline = time_until(loop, deadline);
    /* A one-shot poller has disarmed what it reported. The bell has its place, and cannot fail. */
    poller_arm(loop->poller, &loop->bell, IO_READABLE, KEY_BELL);
    if (poller_arm(loop->poller, &self->alarm, IO_READABLE, KEY_ALARM) != GORI_OK ||
        time_until(loop, deadline) == 0) {
        self->is_woken = true;
        gori__remote_wake(loop->remote);
    } else if (deadline != self->deadline) {
        self->deadline = deadline;
        gori__os_alarm_set(self->alarm.descriptor, deadline);
    }
}

void gori__host_update(gori_loop *loop) {
    if (loop_is_running(loop) || loop_is_forked(loop) || loop->host.is_woken) return;
    schedule_host(loop);
    poller_flush(loop->poller);
}

int64_t gori__loop_descriptor(gori_loop *loop) {
    if (loop->poller->descriptor == OS_NO_DESCRIPTOR) return GORI_ENOTSUP;
    if (loop->is_hosted) return loop->poller->descriptor;

    hosting *self = &loop->host;
    *self = (hosting){.deadline = GORI_FOREVER};
    int32_t error = gori__os_alarm_open(&self->alarm.descriptor);
    if (!error) error = poller_arm(loop->poller, &loop->bell, IO_READABLE, KEY_BELL);
    if (!error) error = poller_arm(loop->poller, &self->alarm, IO_READABLE, KEY_ALARM);
    if (error) {
        gori__os_close(self->alarm.descriptor);
        return error;
    }
    loop->is_hosted = true;
    return loop->poller->descriptor;
}

int32_t gori__loop_poller(gori_loop *loop) {
    return (int32_t)loop->poller->type->name;
}
