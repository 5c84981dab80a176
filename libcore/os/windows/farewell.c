#include "os/windows/farewell.h"

#include "base/memory.h"
#include "os/thread.h"
#include "os/windows/pipe.h"
#include "os/windows/pipe_call.h"
#include "os/windows/pool_timer.h"

/* Each message takes a little of the kernel's memory until the peer reads. */
#define FIRST_DELAY (10 * GORI_MILLISECOND)
#define LONGEST_DELAY (5 * GORI_SECOND)

struct os_farewell {
    HANDLE pipe;
    os_pipe_call writing;
    PTP_TIMER timer;
    int64_t delay;
    os_mutex lock;
    bool has_ended;
};

static void CALLBACK repeat(PTP_CALLBACK_INSTANCE instance, void *context, PTP_TIMER timer) {
    (void)instance;
    static char nothing;
    os_farewell *self = context;
    bool is_last = gori__os_pipe_is_drained(self->pipe);
    os_lock(&self->lock);
    gori__os_pipe_call_start(&self->writing, OS_PIPE_WRITE, &nothing, 0);
    gori__os_pipe_call_stop(&self->writing);
    self->delay = min_time(self->delay * 2, LONGEST_DELAY);
    if (!is_last && !self->has_ended) os_set_pool_timer(timer, self->delay);
    os_unlock(&self->lock);
}

os_farewell *gori__os_farewell_start(HANDLE pipe) {
    os_farewell *self = gori__os_pipe_is_drained(pipe) ? NULL : gori__allocate(sizeof *self);
    if (!self) return NULL;
    *self = (os_farewell){.pipe = pipe, .delay = FIRST_DELAY, .lock = OS_MUTEX_INIT};
    if (gori__os_pipe_call_open(&self->writing, pipe, true) == GORI_OK) {
        self->timer = CreateThreadpoolTimer(repeat, self, NULL);
    }
    if (!self->timer) {
        gori__os_farewell_end(self);
        return NULL;
    }
    os_set_pool_timer(self->timer, self->delay);
    return self;
}

void gori__os_farewell_end(os_farewell *self) {
    if (!self) return;
    os_lock(&self->lock);
    self->has_ended = true;
    os_unlock(&self->lock);
    if (self->timer) os_close_pool_timer(self->timer);
    gori__os_pipe_call_close(&self->writing);
    gori__free(self);
}
