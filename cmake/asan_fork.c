/*
 * Only in builds with ASan, which in GCC 12 does not guard its locks against fork(). A child
 * hangs if another thread held one, as a thread that is starting or ending does.
 */
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>

/* Threads that a test keeps busy on purpose are not waited for long. */
enum { MOST_NAPS = 100, NAP_NANOSECONDS = 1000000 };

static int threads_awake(void) {
    glob_t found;
    int count = 0;
    if (glob("/proc/self/task/*/stat", 0, NULL, &found) != 0) return 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char state = 'S';
        FILE *file = fopen(found.gl_pathv[i], "re");
        if (!file) continue;
        count += fscanf(file, "%*d (%*[^)]) %c", &state) == 1 && state != 'S';
        fclose(file);
    }
    globfree(&found);
    return count;
}

static void let_threads_settle(void) {
    const struct timespec nap = {.tv_nsec = NAP_NANOSECONDS};
    for (int naps = 0; naps < MOST_NAPS && threads_awake() > 1; naps++) nanosleep(&nap, NULL);
}

__attribute__((constructor)) static void guard_forks(void) {
    pthread_atfork(let_threads_settle, NULL, NULL);
}
