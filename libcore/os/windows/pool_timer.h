/* Timers of Windows' own thread pool, for chores that belong to no loop. */
#pragma once

#include "os/windows/win32.h"

static inline FILETIME os_pool_time(int64_t delay) {
    uint64_t ticks = (uint64_t)(-delay / OS_TICK); /* A negative time counts from now. */
    return (FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32U)};
}

static inline void os_set_pool_timer(PTP_TIMER timer, int64_t delay) {
    FILETIME due = os_pool_time(delay);
    SetThreadpoolTimer(timer, &due, 0, 0);
}

/* Waits for a callback that has begun. */
static inline void os_close_pool_timer(PTP_TIMER timer) {
    SetThreadpoolTimer(timer, NULL, 0, 0);
    WaitForThreadpoolTimerCallbacks(timer, TRUE);
    CloseThreadpoolTimer(timer);
}
