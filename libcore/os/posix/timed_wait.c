#include "os/timed_wait.h"

#include "os/posix/time.h"

#include <errno.h>

/* A deadline must fit a 32-bit time_t. That is 68 years after the machine started. */
static struct timespec deadline_of(int64_t deadline) {
    return os_timespec(min_time(deadline, (int64_t)INT32_MAX * GORI_SECOND));
}

#ifdef __APPLE__

/* macOS has no deadlines on this clock, but it counts durations by it. */
static struct timespec time_until(int64_t deadline) {
    int64_t now = gori_clock_now();
    return deadline_of(deadline > now ? deadline - now : 0);
}

static int init_condition(os_condition *condition) {
    return pthread_cond_init(condition, NULL);
}

static bool wait_with_limit(os_condition *condition, os_mutex *mutex, int64_t deadline) {
    struct timespec left = time_until(deadline);
    return pthread_cond_timedwait_relative_np(condition, mutex, &left) != ETIMEDOUT ||
           gori_clock_now() < deadline;
}

static void sleep_until(int64_t deadline) {
    while (gori_clock_now() < deadline) {
        struct timespec left = time_until(deadline);
        nanosleep(&left, NULL);
    }
}

#else

static int init_condition(os_condition *condition) {
    pthread_condattr_t attributes;
    int number = pthread_condattr_init(&attributes);
    if (number) return number;
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    number = pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
    return number;
}

static bool wait_with_limit(os_condition *condition, os_mutex *mutex, int64_t deadline) {
    struct timespec until = deadline_of(deadline);
    return pthread_cond_timedwait(condition, mutex, &until) != ETIMEDOUT;
}

static void sleep_until(int64_t deadline) {
    struct timespec until = deadline_of(deadline);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) continue;
}

#endif

int32_t gori__os_condition_open(os_condition *condition) {
    int number = init_condition(condition);
    if (!number) return GORI_OK;
    *condition = (os_condition)OS_CONDITION_INIT;
    return gori_error_from_errno(number);
}

void gori__os_condition_close(os_condition *condition) {
    pthread_cond_destroy(condition);
}

bool gori__os_wait_until(os_condition *condition, os_mutex *mutex, int64_t deadline) {
    if (deadline == GORI_FOREVER) return pthread_cond_wait(condition, mutex) == 0;
    return wait_with_limit(condition, mutex, deadline);
}

int32_t gori_thread_sleep(int64_t duration) {
    sleep_until(time_after(gori_clock_now(), duration));
    return GORI_OK;
}
