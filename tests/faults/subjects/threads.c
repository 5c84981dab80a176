/* Threads, and what they share. */
#include "subject.h"

static int64_t echo(uint64_t token) {
    return (int64_t)token;
}

SUBJECT_WITHOUT_LOOP(thread) {
    gori_thread_options options = {.size = sizeof options, .stack_size = 1 << 20, .name = "named"};
    gori_thread *thread;
    TRY(gori_thread_start(&options, echo, 7, &thread));
    int64_t result = 0;
    TRY(gori_thread_join(thread, &result));
    CHECK(result == 7);
    TRY(gori_thread_start(NULL, echo, 0, &thread));
    TRY(gori_thread_detach(thread));
}

SUBJECT_WITHOUT_LOOP(thread_settings) {
    uint32_t cpus[1024];
    int64_t count = TRY(gori_thread_affinity(NULL, cpus, 1024));
    TRY(gori_thread_set_affinity(NULL, cpus, (size_t)count));
    int64_t start = gori_clock_now();
    TRY(gori_thread_sleep(GORI_MILLISECOND));
    CHECK(gori_clock_now() - start >= GORI_MILLISECOND);
}

#define MAKE_AND_FREE(type, ...)                                                                   \
    gori_##type *type;                                                                             \
    TRY(gori_##type##_new(__VA_ARGS__ __VA_OPT__(, ) & (type)));                                   \
    TRY(gori_##type##_free(type))

SUBJECT_WITHOUT_LOOP(locks) {
    MAKE_AND_FREE(mutex, GORI_MUTEX_RECURSIVE);
    MAKE_AND_FREE(rwlock);
    MAKE_AND_FREE(condition);
    MAKE_AND_FREE(semaphore, 1);
    MAKE_AND_FREE(barrier, 2);
    MAKE_AND_FREE(pool);
}

/* A condition that was not set up would go by the wrong clock. */
SUBJECT_WITHOUT_LOOP(semaphore_times_out) {
    gori_semaphore *semaphore;
    TRY(gori_semaphore_new(0, &semaphore));
    int64_t deadline = gori_clock_now() + GORI_MILLISECOND;
    CHECK(gori_semaphore_wait(semaphore, GORI_MILLISECOND) == GORI_ETIMEDOUT);
    CHECK(gori_clock_now() >= deadline);
    TRY(gori_semaphore_free(semaphore));
}

SUBJECT_WITHOUT_LOOP(condition_times_out) {
    gori_mutex *mutex;
    gori_condition *condition;
    TRY(gori_mutex_new(0, &mutex));
    if (NOTE(gori_condition_new(&condition)) == GORI_OK) {
        int64_t deadline = gori_clock_now() + GORI_MILLISECOND;
        TRY(gori_mutex_lock(mutex));
        CHECK(gori_condition_wait(condition, mutex, GORI_MILLISECOND) == GORI_ETIMEDOUT);
        CHECK(gori_clock_now() >= deadline);
        TRY(gori_mutex_unlock(mutex));
        TRY(gori_condition_free(condition));
    }
    TRY(gori_mutex_free(mutex));
}

SUBJECT_WITHOUT_LOOP(key) {
    gori_key *key;
    TRY(gori_key_new(NULL, &key));
    CHECK(NOTE(gori_key_set(key, pattern)) < 0 || gori_key_get(key) == pattern);
    TRY(gori_key_free(key));
}

SUBJECT(jobs_side_by_side) {
    enum { JOBS = 6 };
    gori_id jobs[JOBS];
    for (int i = 0; i < JOBS; i++) jobs[i] = START(work_submit, GORI_LANE_WORK, echo);
    for (int i = 0; i < JOBS; i++) {
        while (!ledger_find(jobs[i])->has_ended) PULL();
    }
}
