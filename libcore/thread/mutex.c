/* Mutexes that know their holder, and the conditions that go with them. */
#include "base/memory.h"
#include "os/timed_wait.h"

#include <gori.h>
#include <stdatomic.h>

struct gori_mutex {
    os_mutex lock;
    _Atomic uintptr_t holder; /* Only the holder can find itself here, so no order is needed. */
    uint64_t depth;
    size_t sleepers; /* Will take it again when their condition wakes them. */
    bool is_recursive;
};

struct gori_condition {
    os_condition wake;
    atomic_size_t sleepers;
};

static bool is_mine(gori_mutex *self) {
    return atomic_load_explicit(&self->holder, memory_order_relaxed) == os_thread_identity();
}

static int32_t set_depth(gori_mutex *self, uint64_t depth) {
    self->depth = depth;
    atomic_store_explicit(&self->holder, depth ? os_thread_identity() : 0, memory_order_relaxed);
    return GORI_OK;
}

int32_t gori_mutex_new(uint32_t flags, gori_mutex **out_mutex) {
    if (!out_mutex || flags & ~(uint32_t)GORI_MUTEX_RECURSIVE) return GORI_EINVAL;
    gori_mutex *self = gori__allocate(sizeof *self);
    if (!self) return GORI_ENOMEM;
    *self = (gori_mutex){.lock = OS_MUTEX_INIT, .is_recursive = flags & GORI_MUTEX_RECURSIVE};
    *out_mutex = self;
    return GORI_OK;
}

int32_t gori_mutex_free(gori_mutex *mutex) {
    if (!mutex) return GORI_EINVAL;
    if (is_mine(mutex) || !os_try_lock(&mutex->lock)) return GORI_EBUSY;
    bool is_awaited = mutex->sleepers > 0;
    os_unlock(&mutex->lock);
    if (is_awaited) return GORI_EBUSY;
    OS_RETIRE_MUTEX(&mutex->lock);
    gori__free(mutex);
    return GORI_OK;
}

int32_t gori_mutex_lock(gori_mutex *mutex) {
    if (!mutex) return GORI_EINVAL;
    if (!is_mine(mutex)) {
        os_lock(&mutex->lock);
    } else if (!mutex->is_recursive) {
        return GORI_EDEADLK;
    }
    return set_depth(mutex, mutex->depth + 1);
}

int32_t gori_mutex_try_lock(gori_mutex *mutex) {
    if (!mutex) return GORI_EINVAL;
    bool is_taken = is_mine(mutex) ? mutex->is_recursive : os_try_lock(&mutex->lock);
    return is_taken ? set_depth(mutex, mutex->depth + 1) : GORI_EBUSY;
}

int32_t gori_mutex_unlock(gori_mutex *mutex) {
    if (!mutex) return GORI_EINVAL;
    if (!is_mine(mutex)) return GORI_EPERM;
    set_depth(mutex, mutex->depth - 1);
    if (mutex->depth == 0) os_unlock(&mutex->lock);
    return GORI_OK;
}

int32_t gori_condition_new(gori_condition **out_condition) {
    if (!out_condition) return GORI_EINVAL;
    gori_condition *self = gori__allocate_zeroed(sizeof *self);
    if (!self) return GORI_ENOMEM;
    int32_t error = gori__os_condition_open(&self->wake);
    if (error) {
        gori__free(self);
    } else {
        *out_condition = self;
    }
    return error;
}

int32_t gori_condition_free(gori_condition *condition) {
    if (!condition) return GORI_EINVAL;
    if (atomic_load(&condition->sleepers)) return GORI_EBUSY;
    gori__os_condition_close(&condition->wake);
    gori__free(condition);
    return GORI_OK;
}

int32_t gori_condition_wait(gori_condition *condition, gori_mutex *mutex, int64_t timeout) {
    if (!condition || !mutex) return GORI_EINVAL;
    if (!is_mine(mutex)) return GORI_EPERM;
    if (mutex->depth > 1) return GORI_EDEADLK;

    int64_t deadline = time_after(gori_clock_now(), timeout);
    atomic_fetch_add(&condition->sleepers, 1);
    mutex->sleepers++;
    set_depth(mutex, 0);
    bool was_woken = gori__os_wait_until(&condition->wake, &mutex->lock, deadline);
    set_depth(mutex, 1);
    mutex->sleepers--;
    atomic_fetch_sub(&condition->sleepers, 1);
    return was_woken ? GORI_OK : GORI_ETIMEDOUT;
}

int32_t gori_condition_signal(gori_condition *condition) {
    if (!condition) return GORI_EINVAL;
    os_wake_one(&condition->wake);
    return GORI_OK;
}

int32_t gori_condition_broadcast(gori_condition *condition) {
    if (!condition) return GORI_EINVAL;
    os_wake_all(&condition->wake);
    return GORI_OK;
}
