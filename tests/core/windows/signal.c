/* Console events as signals. Each case makes a console that only it and its children share. */
#include "support/children.h"
#include "support/signals.h"

#include <stdatomic.h>
#include <windows.h>

static atomic_int host_calls;

/* Runs the case anew, in a child that has a console of its own. */
static bool has_moved_to_own_console(const char *name) {
    if (GetEnvironmentVariableW(L"GORI_TEST_OWN_CONSOLE", NULL, 0)) {
        CHECK(SetConsoleCtrlHandler(NULL, FALSE)); /* A parent may have had Ctrl-C ignored. */
        return false;
    }
    FreeConsole();
    gori_loop *loop = test_loop();
    gori_process_options options = {CHANGES("GORI_TEST_OWN_CONSOLE=1"), WITH_SLOTS(SLOT_NULL)};
    test_expect_exit(loop, test_spawn(loop, COMMAND(test_program(), name), options), 0, 0);
    test_loop_free(loop);
    return true;
}

static BOOL WINAPI count_event(DWORD event) {
    (void)event;
    host_calls++;
    return TRUE;
}

/* Does what a console does: starts a thread at the routine that calls the handlers. */
static HANDLE play_console(DWORD event) {
    FARPROC routine = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "CtrlRoutine");
    CHECK(routine);
    return CreateThread(NULL, 0, (LPTHREAD_START_ROUTINE)(void (*)(void))routine,
                        (void *)(uintptr_t)event, 0, NULL);
}

/* Wine's console sends only Ctrl-C. */
static void send_event(DWORD event) {
    if (GenerateConsoleCtrlEvent(event, 0)) return;
    CHECK_EQUAL(event, CTRL_BREAK_EVENT);
    CloseHandle(play_console(event));
}

TEST(console_events_reach_watchers_and_then_the_hosts_handler_again) {
    if (has_moved_to_own_console(__func__)) return;
    CHECK(SetConsoleCtrlHandler(count_event, TRUE));
    gori_loop *loops[] = {test_loop(), test_loop()};
    const int numbers[] = {[CTRL_C_EVENT] = SIGINT, [CTRL_BREAK_EVENT] = SIGBREAK};
    for (DWORD event = 0; event < COUNT_OF(numbers); event++) {
        gori_id watchers[2];
        for (int i = 0; i < 2; i++)
            watchers[i] = test_watch_signal(loops[i], numbers[event], GORI_SIGNAL_ONCE);
        send_event(event);
        for (int i = 0; i < 2; i++) test_expect_signal(loops[i], watchers[i], numbers[event]);
        CHECK_EQUAL(host_calls, event);
        send_event(event);
        EVENTUALLY(host_calls == (int)event + 1);
    }
    for (int i = 0; i < 2; i++) test_loop_free(loops[i]);
}

TEST_ROLE(outlive_console) {
    (void)arguments;
    gori_loop *loop = test_loop();
    int number = gori_signal_number("SIGHUP");
    gori_id watcher = test_watch_signal(loop, number, GORI_SIGNAL_ONCE);
    /* Microsoft's runtime, unlike Wine's, would take the closing for this signal. */
    test_watch_signal(loop, SIGBREAK, 0);
    HANDLE caller = play_console(CTRL_CLOSE_EVENT);
    test_expect_signal(loop, watcher, number);
    test_loop_free(loop);
    return WaitForSingleObject(caller, 100) == WAIT_TIMEOUT ? 9 : 1;
}

TEST(closing_console_gives_sighup_and_leaves_time_to_finish) {
    gori_loop *loop = test_loop();
    test_expect_exit(loop, test_spawn_role(loop, COMMAND("outlive_console"), OPTIONS(0)), 9, 0);
    test_loop_free(loop);
}

/* As CPython's does, since the C runtime drops a handler each time. */
static void count_and_stay(int number) {
    signal(number, count_and_stay);
    host_calls++;
}

TEST(ctrl_c_is_chained_to_a_handler_that_sets_itself_again) {
    if (has_moved_to_own_console(__func__)) return;
    signal(SIGINT, count_and_stay);
    gori_loop *loop = test_loop();
    gori_id watcher = test_watch_signal(loop, SIGINT, GORI_SIGNAL_CHAIN);
    for (int round = 1; round <= 3; round++) {
        CHECK(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
        test_expect_signal(loop, watcher, SIGINT);
        EVENTUALLY(host_calls == round);
    }
    test_loop_free(loop);
    CHECK(test_handler_of(SIGINT) == count_and_stay);
}

TEST_ROLE(await_break) {
    (void)arguments;
    gori_loop *loop = test_loop();
    gori_id watcher = test_watch_signal(loop, SIGBREAK, 0);
    putchar('+');
    fflush(stdout);
    test_expect_signal(loop, watcher, SIGBREAK);
    return 9;
}

TEST(break_that_is_sent_to_a_group_can_be_heard_and_spares_the_sender) {
    test_skip_on_wine("Wine's console cannot send Ctrl-Break");
    if (has_moved_to_own_console(__func__)) return;
    CHECK(SetConsoleCtrlHandler(count_event, TRUE));
    gori_loop *loop = test_loop();
    gori_process_options options = {.flags = GORI_PROCESS_SET_PROCESS_GROUP};
    gori_id child = OK(test_spawn_role(loop, COMMAND("await_break"), options));
    gori_id output = OK(gori_process_stream(loop, child, 1));
    OK(gori_stream_read_start(loop, output));
    CHECK_EQUAL(EXPECT(loop, GORI_EVENT_READ, output).result, 1);
    OK(gori_stream_read_stop(loop, output));
    OK(gori_signal_send_group(gori_process_pid(loop, child), SIGBREAK));
    test_expect_exit(loop, child, 9, 0);
    CHECK_EQUAL(host_calls, 0);
    test_loop_free(loop);
}

TEST(console_that_changes_size_gives_sigwinch) {
    if (has_moved_to_own_console(__func__)) return;
    HANDLE screen = CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    gori_loop *loop = test_loop();
    int number = gori_signal_number("SIGWINCH");
    gori_id watcher = test_watch_signal(loop, number, 0);
    CHECK(SetConsoleWindowInfo(screen, TRUE, &(SMALL_RECT){0, 0, 29, 9}));
    test_expect_signal(loop, watcher, number);
    test_loop_free(loop);
}

static test_handler displaced;

static void count_and_pass_on(int number) {
    host_calls++;
    displaced(number);
}

TEST(later_handler_wins_until_a_watcher_starts_again_and_chains_do_not_circle) {
    gori_loop *loop = test_loop();
    gori_id watcher = test_watch_signal(loop, SIGTERM, 0);
    signal(SIGTERM, count_and_stay);
    test_raise(SIGTERM);
    CHECK_EQUAL(host_calls, 1);
    EXPECT_QUIET(loop);

    OK(gori_signal_start(loop, watcher, SIGTERM, 0));
    displaced = signal(SIGTERM, count_and_pass_on);
    OK(gori_signal_start(loop, watcher, SIGTERM, GORI_SIGNAL_CHAIN));
    raise(SIGTERM);
    test_expect_signal(loop, watcher, SIGTERM);
    EXPECT_QUIET(loop);
    CHECK_EQUAL(host_calls, 2);
    test_loop_free(loop);
}

TEST(retired_handler_that_a_host_puts_back_passes_the_signal_on) {
    signal(SIGTERM, count_and_stay);
    gori_loop *loop = test_loop();
    test_watch_signal(loop, SIGTERM, 0);
    displaced = signal(SIGTERM, SIG_IGN);
    test_loop_free(loop);
    signal(SIGTERM, displaced);
    raise(SIGTERM);
    CHECK_EQUAL(host_calls, 1);
}

TEST_ROLE(signal_itself) {
    test_raise(gori_signal_number(arguments[0]));
    return 0;
}

TEST(signal_that_nobody_watches_has_its_default_effect) {
    gori_loop *loop = test_loop();
    const char *const names[] = {"SIGTERM", "SIGHUP", "SIGWINCH"};
    const int endings[] = {SIGTERM, gori_signal_number("SIGHUP"), 0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        gori_id child = test_spawn_role(loop, COMMAND("signal_itself", names[i]), OPTIONS(0));
        test_expect_exit(loop, child, 0, endings[i]);
    }
    test_loop_free(loop);
}
