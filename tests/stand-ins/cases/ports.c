/* The stand-in for event ports allows no more than the real ones. */
#include "support/changes.h"
#include "support/loops.h"
#include "violation.h"

#include <errno.h>
#include <poll.h>
#include <port.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>

static port_event_t taken[4];

static uint_t take(int port) {
    uint_t count = 1;
    CHECK(port_getn(port, taken, COUNT_OF(taken), &count, &(struct timespec){0}) == 0 ||
          errno == ETIME);
    return count;
}

/* These two return an errno, or 0. */
static int associate(int port, int descriptor, int events) {
    return port_associate(port, PORT_SOURCE_FD, (uintptr_t)descriptor, events, NULL) < 0 ? errno
                                                                                         : 0;
}

static int dissociate(int port, int descriptor) {
    return port_dissociate(port, PORT_SOURCE_FD, (uintptr_t)descriptor) < 0 ? errno : 0;
}

TEST(port_ends_the_whole_association_with_its_event) {
    int port = (int)SYSTEM(port_create());
    int ends[2];
    SYSTEM(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    CHECK_EQUAL(associate(port, ends[0], POLLIN | POLLOUT), 0);
    CHECK_EQUAL(take(port), 1);
    CHECK_EQUAL(taken[0].portev_events, POLLOUT);
    SYSTEM(write(ends[1], "x", 1));
    CHECK_EQUAL(take(port), 0);
    CHECK_EQUAL(dissociate(port, ends[0]), ENOENT);

    CHECK_EQUAL(associate(port, ends[0], POLLOUT), 0);
    CHECK_EQUAL(associate(port, ends[0], POLLIN), 0);
    CHECK_EQUAL(take(port), 1);
    CHECK_EQUAL(taken[0].portev_events, POLLIN);
}

TEST(port_forgets_a_closed_descriptor_whose_file_lives_on) {
    int port = (int)SYSTEM(port_create());
    int ends[2];
    SYSTEM(pipe(ends));
    int copy = (int)SYSTEM(dup(ends[1]));
    CHECK_EQUAL(associate(port, copy, POLLOUT), 0);
    SYSTEM(close(copy));
    CHECK_EQUAL(take(port), 0);
    CHECK_EQUAL(associate(port, copy, POLLOUT), EBADFD);
}

TEST(port_keeps_each_event_that_is_sent) {
    int port = (int)SYSTEM(port_create());
    for (int i = 0; i < 5; i++) SYSTEM(port_send(port, i, NULL));
    CHECK_EQUAL(take(port), 4);
    CHECK_EQUAL(poll(&(struct pollfd){port, POLLIN, 0}, 1, 0), 1);
    CHECK_EQUAL(take(port), 1);
    CHECK(taken[0].portev_source == PORT_SOURCE_USER && taken[0].portev_events == 4);
    CHECK_EQUAL(poll(&(struct pollfd){port, POLLIN, 0}, 1, 0), 0);
}

static void ignore(int number) {
    (void)number;
}

TEST(port_leaves_the_count_alone_when_it_is_interrupted) {
    int port = (int)SYSTEM(port_create());
    SYSTEM(sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL));
    SYSTEM(setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL));
    uint_t count = 1;
    CHECK(port_getn(port, taken, COUNT_OF(taken), &count, NULL) < 0 && errno == EINTR);
    CHECK_EQUAL(count, 1);
}

TEST(port_aborts_on_what_the_manuals_forbid) {
    int inherited = (int)SYSTEM(port_create());
    CHECK_VIOLATION("shares with its parent", take(inherited));
    CHECK_VIOLATION("is no port", take(STDERR_FILENO));
    CHECK_VIOLATION("cannot be associated",
                    port_associate(port_create(), PORT_SOURCE_USER, 0, 0, NULL));
    CHECK_VIOLATION("not this source's", associate(port_create(), STDERR_FILENO, 1 << 20));
    CHECK_VIOLATION("room for", port_getn(port_create(), taken, 1, &(uint_t){2}, NULL));
    CHECK_VIOLATION("out of range",
                    port_getn(port_create(), taken, 1, &(uint_t){1}, &(struct timespec){-1, 0}));
}

static int associate_file(int port, file_obj_t *object, int events) {
    return port_associate(port, PORT_SOURCE_FILE, (uintptr_t)object, events, NULL) < 0 ? errno : 0;
}

TEST(port_tells_a_files_first_change_and_then_only_what_its_times_show) {
    test_enter_scratch_folder();
    test_write_file("file", "");
    SYSTEM(utimes("file", (struct timeval[]){{1, 0}, {1, 0}}));
    struct stat status;
    SYSTEM(stat("file", &status));
    file_obj_t object = {status.st_atim, status.st_mtim, status.st_ctim, (char[]){"file"}};
    int port = (int)SYSTEM(port_create());
    CHECK_EQUAL(associate_file(port, &object, FILE_MODIFIED | FILE_ATTRIB), 0);
    SYSTEM(chmod("file", 0600));
    test_write_file("file", "text");
    CHECK_EQUAL(take(port), 1);
    CHECK_EQUAL(taken[0].portev_events, FILE_ATTRIB);
    test_write_file("file", "more");
    CHECK_EQUAL(take(port), 0);

    CHECK_EQUAL(associate_file(port, &object, FILE_MODIFIED), 0);
    CHECK_EQUAL(take(port), 1);
    CHECK_EQUAL(taken[0].portev_events, FILE_MODIFIED);
    CHECK_VIOLATION("not this source's", associate_file(port_create(), &object, FILE_DELETE));
}

/* Many, so that some of the new watches get the memory of the old. */
TEST(port_tells_nobody_of_the_removal_of_a_folder_whose_watch_has_closed) {
    test_enter_scratch_folder();
    gori_loop *loop = test_loop();
    char names[32][8];
    gori_id watches[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        snprintf(names[i], sizeof names[i], "%zu", i);
        CHECK(test_try_make(names[i], true));
        watches[i] = test_watch(loop, names[i], 0, 1);
    }
    EXPECT_QUIET(loop);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_remove(names[i]);
        OK(gori_handle_close(loop, watches[i]));
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CHECK(test_try_make(names[i], true));
        OK(gori_watch_open(loop, names[i], 0, NULL, 0));
    }
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        uint32_t kind = test_next(loop).kind;
        CHECK(kind == GORI_EVENT_CLOSED || kind == GORI_EVENT_WATCH_READY);
    }
    EXPECT_QUIET(loop);
    test_loop_free(loop);
}

TEST(port_wakes_a_loop_for_a_descriptor_that_is_ready_when_its_poll_starts) {
    int ends[2];
    SYSTEM(pipe(ends));
    gori_loop *loop = test_loop();
    gori_id handle = OK(gori_poll_new(loop, ends[1], NULL, 0));
    OK(gori_poll_start(loop, handle, GORI_POLL_WRITABLE));
    CHECK_EQUAL(EXPECT(loop, GORI_EVENT_POLL, handle).result, GORI_POLL_WRITABLE);
    test_loop_free(loop);
}
