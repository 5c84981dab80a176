/* Semaphores. The systems' own differ in their clocks, and macOS's has no time-out. */
#include "base/memory.h"
#include "os/timed_wait.h"

#include <gori.h>

struct gori_semaphore {
    os_mutex lock;
    os_condition posted;
    uint32_t permits;
    size_t sleepers;
};

int32_t gori_semaphore_new(uint32_t permits, gori_semaphore **out_semaphore) {
    if (!out_semaphore) return GORI_EINVAL;
    gori_semaphore *self = gori__allocate(sizeof *self);
    if (!self) return GORI_ENOMEM;
    *self = (gori_semaphore){.lock = OS_MUTEX_INIT, .permits = permits};
    int32_t error = gori__os_condition_open(&self->posted);
    if (error) {
        gori__free(self);
    } else {
        *out_semaphore = self;
    }
    return error;
}

int32_t gori_semaphore_free(gori_semaphore *semaphore) {
    if (!semaphore) return GORI_EINVAL;
    os_lock(&semaphore->lock);
    bool is_awaited = semaphore->sleepers > 0;
    os_unlock(&semaphore->lock);
    if (is_awaited) return GORI_EBUSY;
    gori__os_condition_close(&semaphore->posted);
    OS_RETIRE_MUTEX(&semaphore->lock);
    gori__free(semaphore);
    return GORI_OK;
}

int32_t gori_semaphore_wait(gori_semaphore *semaphore, int64_t timeout) {
    if (!semaphore) return GORI_EINVAL;
    os_lock(&semaphore->lock);
    if (!semaphore->permits && timeout > 0) {
        int64_t deadline = time_after(gori_clock_now(), timeout);
        semaphore->sleepers++;
        while (!semaphore->permits) {
            if (!gori__os_wait_until(&semaphore->posted, &semaphore->lock, deadline)) break;
        }
        semaphore->sleepers--;
    }
    bool has_permit = semaphore->permits > 0;
    semaphore->permits -= has_permit;
    os_unlock(&semaphore->lock);
    return has_permit ? GORI_OK : GORI_ETIMEDOUT;
}

int32_t gori_semaphore_post(gori_semaphore *semaphore) {
    if (!semaphore) return GORI_EINVAL;
    os_lock(&semaphore->lock);
    bool has_room = semaphore->permits < UINT32_MAX;
    semaphore->permits += has_room;
    os_wake_one(&semaphore->posted); /* Under the lock, as the woken thread may free it. */
    os_unlock(&semaphore->lock);
    return has_room ? GORI_OK : GORI_EOVERFLOW;
}
