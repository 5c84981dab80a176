/* Signal watchers among masks, handlers that pass signals on, and forks. */
#include "support/signals.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static atomic_int host_calls;
static struct sigaction displaced;

static void host_handler(int number) {
    (void)number;
    host_calls++;
}

static void chaining_host_handler(int number, siginfo_t *info, void *context) {
    host_calls++;
    displaced.sa_sigaction(number, info, context);
}

static struct sigaction disposition(int number) {
    struct sigaction current;
    SYSTEM(sigaction(number, NULL, &current));
    return current;
}

static void set_handler(int number, void (*handler)(int)) {
    SYSTEM(sigaction(number, &(struct sigaction){.sa_handler = handler}, &displaced));
}

static void await_death_by(pid_t child, int number) {
    int status;
    SYSTEM(waitpid(child, &status, 0));
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == number);
}

TEST(last_signal_watcher_restores_the_whole_disposition) {
    struct sigaction host = {.sa_handler = host_handler, .sa_flags = SA_NODEFER};
    sigaddset(&host.sa_mask, SIGUSR2);
    SYSTEM(sigaction(SIGUSR1, &host, NULL));
    gori_loop *loop = test_loop();
    gori_loop *other = test_loop();
    gori_id first = test_watch_signal(loop, SIGUSR1, 0);
    gori_id second = test_watch_signal(loop, SIGUSR1, 0);
    gori_id third = test_watch_signal(other, SIGUSR1, 0);

    OK(gori_signal_stop(loop, first));
    OK(gori_handle_close(loop, second));
    raise(SIGUSR1);
    test_expect_signal(other, third, SIGUSR1);
    CHECK_EQUAL(host_calls, 0);

    test_loop_free(other);
    struct sigaction restored = disposition(SIGUSR1);
    CHECK(restored.sa_handler == host_handler && (restored.sa_flags & SA_NODEFER));
    CHECK(sigismember(&restored.sa_mask, SIGUSR2));
    test_loop_free(loop);
}

TEST(chaining_signal_watcher_keeps_the_hosts_handler) {
    set_handler(SIGUSR1, host_handler);
    gori_loop *loop = test_loop();
    gori_id watcher = test_watch_signal(loop, SIGUSR1, GORI_SIGNAL_CHAIN);
    CHECK(!(disposition(SIGUSR1).sa_flags & SA_RESTART));
    raise(SIGUSR1);
    OK(gori_signal_start(loop, watcher, SIGUSR1, 0));
    raise(SIGUSR1);
    test_expect_signal(loop, watcher, SIGUSR1);
    test_expect_signal(loop, watcher, SIGUSR1);
    CHECK_EQUAL(host_calls, 1);
    test_loop_free(loop);
}

TEST(starting_again_takes_a_signal_back_and_chained_handlers_do_not_circle) {
    gori_loop *loop = test_loop();
    gori_id watcher = test_watch_signal(loop, SIGUSR1, 0);
    /* Built from ours, as careless hosts do, so that it has our mask. */
    struct sigaction host = disposition(SIGUSR1);
    host.sa_sigaction = chaining_host_handler;
    SYSTEM(sigaction(SIGUSR1, &host, &displaced));

    OK(gori_signal_start(loop, watcher, SIGUSR1, GORI_SIGNAL_CHAIN));
    CHECK(disposition(SIGUSR1).sa_sigaction == displaced.sa_sigaction);
    raise(SIGUSR1);
    test_expect_signal(loop, watcher, SIGUSR1);
    EXPECT_QUIET(loop);
    CHECK_EQUAL(host_calls, 1);
    test_loop_free(loop);
    CHECK(disposition(SIGUSR1).sa_sigaction == chaining_host_handler);
}

static void put_a_retired_handler_back(void *unused) {
    (void)unused;
    gori_loop *loop = test_loop();
    test_watch_signal(loop, SIGTERM, 0);
    set_handler(SIGTERM, host_handler);
    test_loop_free(loop);
    SYSTEM(sigaction(SIGTERM, &displaced, NULL));
    raise(SIGTERM);
}

TEST(retired_handler_that_a_host_puts_back_swallows_no_signal) {
    await_death_by(test_start_child(put_a_retired_handler_back, NULL), SIGTERM);
}

TEST(signal_that_cuts_the_poll_short_is_reported_in_that_iteration) {
    gori_loop *loop = test_loop();
    gori_id watcher = test_watch_signal(loop, SIGALRM, 0);
    OK(gori_loop_begin(loop, GORI_RUN_ONCE));
    CHECK_EQUAL(gori_loop_next(loop), GORI_STEP_WAIT);
    SYSTEM(setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 20000}}, NULL));
    OK(gori_loop_wait(loop));
    CHECK_EQUAL(gori_loop_next(loop), GORI_STEP_EVENT);
    CHECK_EQUAL(gori_loop_event(loop)->id, watcher);
    test_loop_free(loop);
}

TEST(signal_wakes_a_host_loop) {
    gori_loop *loop;
    gori_loop_options options = {.size = sizeof options, .poller = test_best_poller()};
    OK(gori_loop_new(GORI_ABI_VERSION, &options, &loop));
    int64_t descriptor = OK(gori_loop_descriptor(loop));
    gori_id watcher = test_watch_signal(loop, SIGUSR1, 0);
    EXPECT_QUIET(loop);
    raise(SIGUSR1);
    test_await_descriptor(descriptor, POLLIN);
    test_expect_signal(loop, watcher, SIGUSR1);
    OK(gori_loop_end(loop));
    OK(gori_loop_free(loop));
}

/* A loop that spins would go round many times before the timer. */
static void check_that_it_sleeps(gori_loop *loop) {
    EXPECT_QUIET(loop);
    OK(gori_timer_once(loop, 50 * GORI_MILLISECOND, NULL, 0));
    OK(gori_loop_begin(loop, GORI_RUN_DEFAULT));
    int waits = 0;
    for (; OK(gori_loop_next(loop)) == GORI_STEP_WAIT; waits++) OK(gori_loop_wait(loop));
    CHECK_EQUAL(gori_loop_event(loop)->kind, GORI_EVENT_TIMER);
    CHECK(waits < 10);
    OK(gori_loop_end(loop));
}

static void hear_only_our_own(void *loop) {
    OK(gori_loop_after_fork(loop));
    check_that_it_sleeps(loop);
    raise(SIGUSR2);
    CHECK_EQUAL(test_next(loop).result, SIGUSR2);
    check_that_it_sleeps(loop);
    test_loop_free(loop);
}

TEST(parent_and_child_each_see_only_their_own_signals) {
    gori_loop *loop = test_loop();
    gori_id watcher = test_watch_signal(loop, SIGUSR1, 0);
    test_watch_signal(loop, SIGUSR2, 0);
    raise(SIGUSR1);
    raise(SIGUSR1);
    test_expect_signal(loop, watcher, SIGUSR1);
    OK(gori_loop_end(loop));
    raise(SIGUSR1); /* So one waits for its turn, and one for a poll. */

    test_in_child(hear_only_our_own, loop);
    test_expect_signal(loop, watcher, SIGUSR1);
    test_expect_signal(loop, watcher, SIGUSR1);
    check_that_it_sleeps(loop);
    test_loop_free(loop);
}

static void wait_to_be_ended(void *unused) {
    (void)unused;
    test_sleep(TEST_PATIENCE);
}

static void do_nothing_once(uint64_t token) {
    (void)token;
}

static void find_the_default_action(void *unused) {
    (void)unused;
    struct sigaction current;
    SYSTEM(sigaction(SIGUSR1, NULL, &current));
    CHECK(current.sa_handler == SIG_DFL);
}

TEST(forked_child_gets_the_earlier_action_back_whatever_else_was_used_since) {
    gori_loop *loop = test_loop();
    test_watch_signal(loop, SIGUSR1, 0);
    static gori_once once; /* Its first use asks to hear of forks too. */
    OK(gori_once_run(&once, do_nothing_once, 0));
    test_in_child(find_the_default_action, NULL);
    test_loop_free(loop);
}

TEST(forked_child_that_leaves_the_loop_alone_can_be_terminated_at_once) {
    gori_loop *loop = test_loop();
    test_watch_signal(loop, SIGTERM, 0);
    for (int i = 0; i < 10; i++) {
        pid_t child = test_start_child(wait_to_be_ended, NULL);
        OK(gori_signal_send(child, SIGTERM));
        await_death_by(child, SIGTERM);
    }
    EXPECT_QUIET(loop);
    test_loop_free(loop);
}

TEST(signal_is_sent_to_a_process_or_a_group) {
    pid_t child = test_start_child(wait_to_be_ended, NULL);
    OK(gori_signal_send(child, 0));
    CHECK_EQUAL(gori_signal_send(child, -1), GORI_EINVAL);
    CHECK_EQUAL(gori_signal_send(child + ((int64_t)1 << 32), 0), GORI_ESRCH);
    CHECK_EQUAL(gori_signal_send_group(child, 0), GORI_ESRCH);
    CHECK_EQUAL(gori_signal_send_group(1, 0), GORI_EINVAL);
    SYSTEM(setpgid(child, child));
    OK(gori_signal_send_group(child, SIGKILL));
    await_death_by(child, SIGKILL);
    CHECK_EQUAL(gori_signal_send(child, 0), GORI_ESRCH);
}

TEST(oldest_signals_have_names) {
    for (int number = 1; number <= 15; number++) {
        CHECK_EQUAL(gori_signal_number(gori_signal_name(number)), number);
    }
    CHECK_TEXT(gori_signal_name(SIGIOT), "SIGABRT");
    CHECK_TEXT(gori_signal_name(-1), "");
    CHECK_EQUAL(gori_signal_number(""), GORI_EINVAL);
    CHECK_EQUAL(gori_signal_number(NULL), GORI_EINVAL);
}

TEST(signal_start_refuses_what_cannot_be_watched) {
    gori_loop *loop = test_loop();
    gori_id watcher = OK(gori_signal_new(loop, NULL, 0));
    const int refused[] = {-1, 0, SIGKILL, SIGSTOP, SIGSEGV, SIGBUS, SIGFPE, SIGILL, 100000};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        CHECK_EQUAL(gori_signal_start(loop, watcher, refused[i], 0), GORI_EINVAL);
    }
    CHECK_EQUAL(gori_signal_start(loop, watcher, SIGUSR1, 4), GORI_EINVAL);
    CHECK_EQUAL(gori_signal_stop(loop, OK(gori_timer_new(loop, NULL, 0))), GORI_EKIND);
    test_exhaust_descriptors();
    CHECK_EQUAL(gori_signal_start(loop, watcher, SIGUSR1, 0), GORI_EMFILE);
    test_restore_descriptors();
    CHECK(disposition(SIGUSR1).sa_handler == SIG_DFL);
    CHECK_EQUAL(gori_loop_is_alive(loop), 0);
    test_loop_free(loop);
}

static void end_at_once(void *argument) {
    (void)argument;
}

TEST(watching_sigchld_leaves_no_zombies_to_a_host_that_asked_for_none) {
    test_skip_on_qemu("qemu keeps SA_NOCLDWAIT from the kernel");
    struct sigaction host = {.sa_handler = host_handler, .sa_flags = SA_NOCLDWAIT | SA_RESTART};
    SYSTEM(sigaction(SIGCHLD, &host, NULL));
    gori_loop *loop = test_loop();
    test_watch_signal(loop, SIGCHLD, GORI_SIGNAL_CHAIN);

    CHECK_EQUAL(waitpid(test_start_child(end_at_once, NULL), NULL, 0), -1);
    CHECK_EQUAL(errno, ECHILD);
    test_loop_free(loop);
}

static void stop_at_once(void *argument) {
    (void)argument;
    raise(SIGSTOP);
}

TEST(chained_handler_that_asked_not_to_hear_of_stopped_children_does_not) {
    test_skip_on_qemu("qemu keeps SA_NOCLDSTOP from the kernel");
    struct sigaction host = {.sa_handler = host_handler, .sa_flags = SA_NOCLDSTOP | SA_RESTART};
    SYSTEM(sigaction(SIGCHLD, &host, NULL));
    gori_loop *loop = test_loop();
    gori_id watcher = test_watch_signal(loop, SIGCHLD, GORI_SIGNAL_CHAIN);

    pid_t child = test_start_child(stop_at_once, NULL);
    SYSTEM(waitpid(child, NULL, WUNTRACED));
    EXPECT_QUIET(loop);
    CHECK_EQUAL(host_calls, 0);
    SYSTEM(kill(child, SIGKILL));
    test_expect_signal(loop, watcher, SIGCHLD);
    EVENTUALLY(host_calls == 1);
    await_death_by(child, SIGKILL);
    test_loop_free(loop);
}
