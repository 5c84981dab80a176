/* Windows' waits can end a little early by the monotonic clock, so each goes by that clock. */
#include "os/timed_wait.h"

static DWORD time_until(int64_t deadline) {
    return os_milliseconds(deadline == GORI_FOREVER ? deadline : deadline - gori_clock_now());
}

int32_t gori__os_condition_open(os_condition *condition) {
    InitializeConditionVariable(condition);
    return GORI_OK;
}

void gori__os_condition_close(os_condition *condition) {
    (void)condition;
}

bool gori__os_wait_until(os_condition *condition, os_mutex *mutex, int64_t deadline) {
    for (DWORD left; (left = time_until(deadline));) {
        if (SleepConditionVariableSRW(condition, mutex, left, 0)) return true;
    }
    return false;
}

int32_t gori_thread_sleep(int64_t duration) {
    int64_t deadline = time_after(gori_clock_now(), duration);
    for (DWORD left; (left = time_until(deadline));) Sleep(left);
    return GORI_OK;
}
