#include "core/watchdog.h"

#include "support/fixtures.h"

static void stall_in_child(void *loop) {
    OK(gori_loop_after_fork(loop));
    OK(gori_loop_begin(loop, GORI_RUN_DEFAULT));
    OK(gori_loop_mark(loop, "child"));
    test_stall_until_reported("child");
}

static void free_in_child(void *loop) {
    OK(gori_loop_free(loop));
    CHECK_EQUAL(test_watchdog_releases(), 1);
}

static void fork_with_a_watchdog(void (*in_child)(void *loop)) {
    gori_loop *loop = test_loop();
    test_start_watchdog(loop);
    test_in_child(in_child, loop);
    CHECK_EQUAL(test_watchdog_releases(), 0);
    test_loop_free(loop);
}

TEST(watchdog_goes_on_in_a_forked_child) {
    test_skip_on_qemu("qemu cannot start a thread in the forked child of a process that has some");
    fork_with_a_watchdog(stall_in_child);
}

TEST(watchdog_can_be_freed_in_a_forked_child) {
    fork_with_a_watchdog(free_in_child);
}
