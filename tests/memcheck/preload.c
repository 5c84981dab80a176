/* Preloaded into what valgrind runs. */
#include <stddef.h>
#include <sys/single_threaded.h>
#include <time.h>

/*
 * Valgrind does not grow the main thread's stack for the frame of a handler that has SA_ONSTACK, as
 * gori's has, and ends the program instead. Linux does grow it.
 */
__attribute__((constructor)) static void grow_stack(void) {
    volatile char room[256 * 1024];
    for (size_t left = sizeof room; left > 0; left -= 1024) room[left - 1] = 0;
}

/* A thread that was waking a loop as that was freed still has to close the descriptor it used. */
__attribute__((destructor)) static void let_other_threads_finish(void) {
    if (!__libc_single_threaded) nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
}
