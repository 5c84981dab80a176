/* The stand-in for kqueue allows no more than the real ones. */
#include "support/loops.h"
#include "support/sockets.h"
#include "violation.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/event.h>
#include <sys/resource.h>
#include <sys/utsname.h>

static const struct timespec at_once;
static struct kevent taken;

/* Returns an errno, or 0. */
static int change(int queue, int ident, int16_t filter, uint16_t flags, uint32_t fflags) {
    struct kevent asked = {(uintptr_t)ident, filter, flags, fflags, 1, NULL};
    return kevent(queue, &asked, 1, NULL, 0, NULL) < 0 ? errno : 0;
}

static int take(int queue) {
    return (int)SYSTEM(kevent(queue, NULL, 0, &taken, 1, &at_once));
}

static int pipe_with_a_byte(void) {
    int ends[2];
    SYSTEM(pipe(ends));
    SYSTEM(write(ends[1], "x", 1));
    return ends[0];
}

TEST(kqueue_is_not_inherited) {
    int queue = (int)SYSTEM(kqueue());
    CHECK_VIOLATION("is no kqueue", CHECK(fcntl(queue, F_GETFD) < 0), take(queue));
    CHECK_EQUAL(take(queue), 0);
}

TEST(kqueue_aborts_on_what_the_manuals_forbid) {
    int readable = pipe_with_a_byte();
    CHECK_VIOLATION("is no kqueue", take(readable));
    CHECK_VIOLATION("no filter", change(kqueue(), readable, -99, EV_ADD, 0));
    CHECK_VIOLATION("contradict", change(kqueue(), readable, EVFILT_READ, EV_ADD | EV_DELETE, 0));
    CHECK_VIOLATION("another filter's", change(kqueue(), readable, EVFILT_READ, EV_ADD, NOTE_EXIT));
    CHECK_VIOLATION("no room", change(kqueue(), readable, EVFILT_READ, EV_ADD | EV_RECEIPT, 0));
    CHECK_VIOLATION("out of range",
                    kevent(kqueue(), NULL, 0, &taken, 1, &(struct timespec){0, GORI_SECOND}));
    CHECK_VIOLATION("its mode", int queue = kqueue();
                    change(queue, readable, EVFILT_READ, EV_ADD, 0);
                    change(queue, readable, EVFILT_READ, EV_ADD | EV_CLEAR, 0));
    CHECK_VIOLATION("added again", int queue = kqueue(); change(queue, 1, EVFILT_TIMER, EV_ADD, 0);
                    change(queue, 1, EVFILT_TIMER, EV_ADD, 0));
}

TEST(kqueue_reports_as_often_as_the_mode_says) {
    int readable = pipe_with_a_byte();
    const struct {
        uint16_t mode;
        int second_count;
        int enabling_error;
    } modes[] = {{0, 1, 0}, {EV_CLEAR, 0, 0}, {EV_DISPATCH, 0, 0}, {EV_ONESHOT, 0, ENOENT}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        int queue = (int)SYSTEM(kqueue());
        CHECK_EQUAL(change(queue, readable, EVFILT_READ, EV_ADD | modes[i].mode, 0), 0);
        CHECK_EQUAL(take(queue), 1);
        CHECK_EQUAL(poll(&(struct pollfd){queue, POLLIN, 0}, 1, 0), modes[i].second_count);
        CHECK_EQUAL(take(queue), modes[i].second_count);
        CHECK_EQUAL(change(queue, readable, EVFILT_READ, EV_ENABLE, 0), modes[i].enabling_error);
        CHECK_EQUAL(take(queue), !modes[i].enabling_error);
    }
}

TEST(kqueue_forgets_a_closed_descriptor_whose_file_lives_on) {
    int queue = (int)SYSTEM(kqueue());
    int readable = pipe_with_a_byte();
    int copy = (int)SYSTEM(dup(readable));
    CHECK_EQUAL(change(queue, copy, EVFILT_READ, EV_ADD, 0), 0);
    SYSTEM(close(copy));
    CHECK_EQUAL(change(queue, copy, EVFILT_READ, EV_DELETE, 0), EBADF);
    SYSTEM(dup2(readable, copy));
    CHECK_EQUAL(take(queue), 0);
    CHECK_EQUAL(change(queue, copy, EVFILT_READ, EV_ENABLE, 0), ENOENT);
}

TEST(kqueue_takes_no_event_after_a_change_that_failed) {
    int queue = (int)SYSTEM(kqueue());
    int readable = pipe_with_a_byte();
    CHECK_EQUAL(change(queue, readable, EVFILT_READ, EV_ADD, 0), 0);
    struct kevent events[2] = {{(uintptr_t)readable, EVFILT_WRITE, EV_ENABLE, 0, 0, NULL}};
    CHECK_EQUAL(kevent(queue, events, 1, events, 2, NULL), 1);
    CHECK(events[0].flags == EV_ERROR && events[0].data == ENOENT);
}

TEST(kqueue_refuses_what_some_system_refuses) {
    int queue = (int)SYSTEM(kqueue());
    int ends[2];
    SYSTEM(pipe(ends));
    SYSTEM(close(ends[0]));
    CHECK_EQUAL(change(queue, ends[1], EVFILT_WRITE, EV_ADD, 0), EPIPE);

    int device = (int)SYSTEM(open("/dev/null", O_RDONLY));
    CHECK_EQUAL(change(queue, device, EVFILT_READ, EV_ADD, 0), EINVAL);
    CHECK_EQUAL(change(queue, device, EVFILT_READ, EV_ADD, NOTE_LOWAT), 0);

    int inner = (int)SYSTEM(kqueue());
    CHECK_EQUAL(change(queue, inner, EVFILT_READ, EV_ADD, 0), 0);
    CHECK_EQUAL(change(inner, queue, EVFILT_READ, EV_ADD, 0), EINVAL);
}

TEST(kqueue_finds_nothing_to_read_at_the_end_of_a_file) {
    test_enter_scratch_folder();
    test_write_file("file", "");
    int file = (int)SYSTEM(open("file", O_RDWR));
    int queue = (int)SYSTEM(kqueue());
    CHECK_EQUAL(change(queue, file, EVFILT_READ, EV_ADD, 0), 0);
    CHECK_EQUAL(take(queue), 0);
    CHECK_VIOLATION("not for files", change(kqueue(), file, EVFILT_WRITE, EV_ADD, 0));
}

static void wait_to_be_killed(void *unused) {
    (void)unused;
    pause();
}

TEST(kqueue_tells_of_an_end_too_soon_and_not_at_all_too_late) {
    int queue = (int)SYSTEM(kqueue());
    pid_t child = test_start_child(wait_to_be_killed, NULL);
    CHECK_EQUAL(change(queue, child, EVFILT_PROC, EV_ADD, NOTE_EXIT | NOTE_EXITSTATUS), 0);
    SYSTEM(kill(child, SIGKILL));
    CHECK_EQUAL(kevent(queue, NULL, 0, &taken, 1, NULL), 1);
    CHECK_EQUAL(taken.data, SIGKILL);
    CHECK_EQUAL(change(queue, child, EVFILT_PROC, EV_ADD, NOTE_EXIT), ESRCH);
    for (int attempt = 0; attempt < 2; attempt++) {
        siginfo_t info;
        SYSTEM(waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG));
        CHECK_EQUAL(info.si_pid, attempt ? child : 0);
    }
}

TEST(kqueue_gives_the_library_a_status_that_the_host_has_collected) {
    struct utsname system;
    SYSTEM(uname(&system));
    if (strverscmp(system.release, "6.15") < 0) test_skip("Linux keeps it only from 6.15");
    gori_loop *loop = test_loop();
    pid_t child = test_start_child(wait_to_be_killed, NULL);
    gori_id process = OK(gori_process_adopt(loop, child, 0, NULL, 0));
    OK(gori_process_kill(loop, process, SIGTERM));
    SYSTEM(waitpid(child, NULL, 0));
    CHECK_EQUAL(gori_process_kill(loop, process, SIGKILL), GORI_ESRCH);
    CHECK_EQUAL(EXPECT(loop, GORI_EVENT_EXIT, process).result, 128 + SIGTERM);
    test_loop_free(loop);
}

/* Each of the stand-in's timers takes a descriptor, so these two leave it none. */
TEST(kqueue_with_no_timer_to_spare_still_wakes_a_host) {
    gori_loop *loop = test_loop();
    int host = (int)OK(gori_loop_descriptor(loop));
    int rings = 0;
    test_exhaust_descriptors();
    OK(gori_timer_once(loop, 20 * GORI_MILLISECOND, test_count, (uintptr_t)&rings));
    while (!rings) {
        test_await_descriptor(host, POLLIN);
        OK(gori_loop_run(loop, GORI_RUN_NOWAIT));
    }
    test_restore_descriptors();

    OK(gori_timer_once(loop, 3600 * GORI_SECOND, test_ignore, 0));
    OK(gori_loop_run(loop, GORI_RUN_NOWAIT));
    CHECK_EQUAL(poll(&(struct pollfd){host, POLLIN, 0}, 1, 0), 0);
    test_loop_free(loop);
}

TEST(kqueue_with_no_timer_to_spare_still_tells_a_childs_end) {
    gori_loop *loop = test_loop();
    pid_t child = test_start_child(wait_to_be_killed, NULL);
    gori_id process = OK(gori_process_adopt(loop, child, 0, NULL, 0));
    OK(gori_process_kill(loop, process, SIGKILL));
    /* Not even the one that comes free as the child's end is told. */
    struct rlimit limit;
    SYSTEM(getrlimit(RLIMIT_NOFILE, &limit));
    SYSTEM(setrlimit(RLIMIT_NOFILE, &(struct rlimit){STDERR_FILENO + 1, limit.rlim_max}));
    int64_t result = EXPECT(loop, GORI_EVENT_EXIT, process).result;
    SYSTEM(setrlimit(RLIMIT_NOFILE, &limit));
    CHECK_EQUAL(result, 128 + SIGKILL);
    test_loop_free(loop);
}

TEST(kqueue_merges_a_folders_changes_and_tells_none_of_its_files) {
    test_enter_scratch_folder();
    test_write_file("file", "");
    int queue = (int)SYSTEM(kqueue());
    int folder = (int)SYSTEM(open(".", O_RDONLY));
    const uint32_t notes = NOTE_WRITE | NOTE_ATTRIB;
    CHECK_EQUAL(change(queue, folder, EVFILT_VNODE, EV_ADD | EV_CLEAR, notes), 0);
    test_write_file("file", "text");
    CHECK_EQUAL(take(queue), 0);
    test_write_file("one", "");
    test_write_file("two", "");
    CHECK_EQUAL(take(queue), 1);
    CHECK_EQUAL(taken.fflags, NOTE_WRITE);
    CHECK_EQUAL(take(queue), 0);

    CHECK_EQUAL(change(queue, pipe_with_a_byte(), EVFILT_VNODE, EV_ADD | EV_CLEAR, notes), EINVAL);
    CHECK_VIOLATION("never be cleared", change(kqueue(), folder, EVFILT_VNODE, EV_ADD, notes));
}
