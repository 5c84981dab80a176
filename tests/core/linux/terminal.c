/* Terminals that are written without a thread, and how Linux tells of their hang-up. */
#include "core/posix/terminal.h"

#include <poll.h>
#include <unistd.h>

static void type(const char *keys) {
    SYSTEM(write(master, keys, strlen(keys)));
}

static void expect_on_screen(const char *text) {
    for (char byte; *text; text++) {
        test_await_descriptor(master, POLLIN);
        SYSTEM(read(master, &byte, 1));
        CHECK_EQUAL(byte, *text);
    }
}

TEST(each_terminal_mode_treats_keys_and_output_as_it_says) {
    const struct {
        uint32_t mode;
        const char *typed, *read, *screen;
    } cases[] = {
        {GORI_TERMINAL_NORMAL, "a\r", "a\n", "a\r\n\33[1m한\r\n"},
        {GORI_TERMINAL_NO_ECHO, "ax#\r", "a\n", "\33[1m한\r\n"},
        {GORI_TERMINAL_RAW, "a#\3\r\4", "a#\3\r\4", "\33[1m한\r\n"},
        {GORI_TERMINAL_BINARY, "\23\377", "\23\377", "\33[1m한\n"},
    };
    const char output[] = "\33[1m한\n";
    gori_loop *loop = loop_and_pty();
    gori_id terminal = open_in_mode(loop, GORI_TERMINAL_NORMAL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OK(gori_terminal_set_mode(loop, terminal, cases[i].mode));
        type(cases[i].typed);
        test_expect_text(loop, terminal, cases[i].read);
        CHECK_EQUAL(gori_stream_write(loop, terminal, output, sizeof output - 1, 0), 0);
        expect_on_screen(cases[i].screen);
    }
    OK(gori_terminal_set_mode(loop, terminal, GORI_TERMINAL_NORMAL));
    CHECK(is_as_found());
    test_loop_free(loop);
}

TEST(terminal_whose_reads_never_wait_ends_only_when_it_hangs_up) {
    gori_loop *loop = loop_and_pty();
    cfmakeraw(&found);
    found.c_cc[VMIN] = 0;
    SYSTEM(tcsetattr(slave, TCSANOW, &found));
    gori_id terminal = open_in_mode(loop, GORI_TERMINAL_NORMAL);
    OK(gori_stream_read_start(loop, terminal));
    for (int i = 0; i < 2; i++) {
        type("a");
        CHECK_EQUAL(EXPECT(loop, GORI_EVENT_READ, terminal).result, 1);
        EXPECT_QUIET(loop);
    }
    close(master);
    CHECK_EQUAL(EXPECT(loop, GORI_EVENT_READ, terminal).result, GORI_EOF);
    test_loop_free(loop);
}

TEST(terminal_calls_name_what_is_wrong) {
    gori_loop *loop = loop_and_pty();
    gori_id terminal = open_in_mode(loop, GORI_TERMINAL_NORMAL);
    uint32_t number;
    CHECK_EQUAL(gori_terminal_set_mode(loop, terminal, 4), GORI_EINVAL);
    CHECK_EQUAL(gori_terminal_size(loop, terminal, NULL, &number), GORI_EINVAL);
    CHECK_EQUAL(gori_terminal_resize_start(loop, gori_timer_new(loop, NULL, 0)), GORI_EKIND);
    test_exhaust_descriptors();
    CHECK_EQUAL(gori_terminal_set_mode(loop, terminal, GORI_TERMINAL_RAW), GORI_EMFILE);
    test_restore_descriptors();
    test_fail_allocation(1);
    CHECK_EQUAL(gori_terminal_set_mode(loop, terminal, GORI_TERMINAL_RAW), GORI_ENOMEM);
    CHECK(is_as_found());

    close(master);
    test_expect_end(loop, terminal, GORI_EOF);
    CHECK_EQUAL(gori_terminal_set_mode(loop, terminal, GORI_TERMINAL_RAW), GORI_EIO);
    CHECK_EQUAL(gori_terminal_mode(loop, terminal), GORI_TERMINAL_NORMAL);
    CHECK_EQUAL(gori_terminal_size(loop, terminal, &number, &number), GORI_EIO);
    CHECK_EQUAL(gori_stream_write(loop, terminal, "x", 1, 0), GORI_EIO);
    test_loop_free(loop);
}
