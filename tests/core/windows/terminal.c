/* The console. Each case runs in a hidden one of its own, types into it and reads its screen. */
#include "support/fixtures.h"
#include "support/pipes.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

static HANDLE keyboard;
static HANDLE screen;
static DWORD found;

/* Runs this program's command again, with this variable set, and returns its exit code. */
static DWORD run_again(const WCHAR *variable, DWORD flags) {
    CHECK(SetEnvironmentVariableW(variable, L"1"));
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    SetHandleInformation(startup.hStdError, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION child;
    CHECK(CreateProcessW(NULL, GetCommandLineW(), NULL, NULL, TRUE, flags, NULL, NULL, &startup,
                         &child));
    DWORD code;
    CHECK_EQUAL(WaitForSingleObject(child.hProcess, INFINITE), WAIT_OBJECT_0);
    CHECK(GetExitCodeProcess(child.hProcess, &code));
    CloseHandle(child.hProcess);
    CloseHandle(child.hThread);
    return code;
}

static HANDLE open_console(const WCHAR *name) {
    HANDLE handle = CreateFileW(name, GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    CHECK(handle != INVALID_HANDLE_VALUE);
    return handle;
}

static DWORD mode_of(HANDLE handle) {
    DWORD mode;
    CHECK(GetConsoleMode(handle, &mode));
    return mode;
}

static gori_loop *loop_and_console(void) {
    if (!GetEnvironmentVariableW(L"GORI_TEST_CONSOLE", NULL, 0)) {
        exit((int)run_again(L"GORI_TEST_CONSOLE", CREATE_NO_WINDOW));
    }
    keyboard = open_console(L"CONIN$");
    screen = open_console(L"CONOUT$");
    /* Not the default, so that only a true restoration passes. */
    CHECK(SetConsoleMode(keyboard, mode_of(keyboard) | ENABLE_WINDOW_INPUT));
    found = mode_of(keyboard);
    return test_loop();
}

static gori_id open_in_mode(gori_loop *loop, HANDLE handle, uint32_t mode) {
    gori_id terminal = test_adopt(loop, HandleToLong(handle), GORI_ADOPT_BORROW);
    OK(gori_terminal_set_mode(loop, terminal, mode));
    return terminal;
}

static void press(WORD key, WCHAR unit, WORD repeats) {
    INPUT_RECORD records[2] = {{.EventType = KEY_EVENT}};
    records[0].Event.KeyEvent = (KEY_EVENT_RECORD){.bKeyDown = TRUE,
                                                   .wRepeatCount = repeats,
                                                   .wVirtualKeyCode = key,
                                                   .uChar.UnicodeChar = unit};
    records[1] = records[0];
    records[1].Event.KeyEvent.bKeyDown = FALSE;
    DWORD count;
    CHECK(WriteConsoleInputW(keyboard, records, 2, &count));
}

static void type(const WCHAR *units) {
    for (; *units; units++)
        press(*units == '\r' ? VK_RETURN : *units == '\b' ? VK_BACK : 0, *units, 1);
}

static DWORD records_waiting(void) {
    DWORD count;
    CHECK(GetNumberOfConsoleInputEvents(keyboard, &count));
    return count;
}

/* Its text lasts until the next call. */
static const char *row(SHORT number) {
    static char text[128];
    WCHAR units[32];
    DWORD count;
    CHECK(ReadConsoleOutputCharacterW(screen, units, COUNT_OF(units), (COORD){0, number}, &count));
    while (count && units[count - 1] == ' ') count--;
    OK(gori_wtf8_from_utf16(units, count, text, sizeof text));
    return text;
}

static void show(gori_loop *loop, gori_id output, const char *text) {
    OK(gori_stream_write(loop, output, text, strlen(text), 0));
    CHECK_EQUAL(AWAIT(loop, GORI_EVENT_FLUSH, OK(gori_stream_flush(loop, output, NULL, 0))).result,
                0);
}

TEST(console_gives_edited_lines_and_echoes_them_unless_told_not_to) {
    gori_loop *loop = loop_and_console();
    CHECK(SetStdHandle(STD_INPUT_HANDLE, keyboard));
    gori_id input = OK(gori_stdio_open(loop, GORI_STDIN, NULL, 0));
    CHECK_EQUAL(gori_id_kind(loop, input), GORI_KIND_TERMINAL);
    CHECK_EQUAL(gori_stream_directions(loop, input), GORI_DIRECTION_READ);
    type(L"a\xE9x\b\r");
    test_expect_text(loop, input, "aé\n");
    CHECK_TEXT(row(0), "aé");

    OK(gori_terminal_set_mode(loop, input, GORI_TERMINAL_NO_ECHO));
    type(L"secret\r");
    test_expect_text(loop, input, "secret\n");
    CHECK_TEXT(row(1), "");
    test_loop_free(loop);
    CHECK_EQUAL(mode_of(keyboard), found);
}

TEST(control_z_at_the_start_of_a_line_ends_the_consoles_input) {
    gori_loop *loop = loop_and_console();
    type(L"\32\r");
    test_expect_end(loop, open_in_mode(loop, keyboard, GORI_TERMINAL_NORMAL), GORI_EOF);
    test_loop_free(loop);
}

TEST(raw_console_gives_each_key_as_utf8_or_an_escape_sequence) {
    gori_loop *loop = loop_and_console();
    gori_id input = open_in_mode(loop, keyboard, GORI_TERMINAL_RAW);
    type(L"a\3\r\xD55C\xD83D");
    test_expect_text(loop, input, "a\3\r한");
    type(L"\xDE00");
    press(VK_UP, 0, 1);
    press(VK_SHIFT, 0, 1);
    press('X', 'x', 3);
    test_expect_text(loop, input, "\xF0\x9F\x98\x80\33[Axxx");
    CHECK_TEXT(row(0), "");

    type(L"\xD55C");
    OK(gori_stream_readable_start(loop, input));
    char text[4] = {0};
    for (size_t at = 0; at < 3;) {
        EXPECT(loop, GORI_EVENT_READABLE, input);
        int64_t count = gori_stream_read(loop, input, text + at, 1);
        if (count != GORI_EAGAIN) at += (size_t)OK(count);
    }
    CHECK_TEXT(text, "한");
    test_loop_free(loop);
}

TEST(console_that_is_not_being_read_keeps_its_keys) {
    gori_loop *loop = loop_and_console();
    gori_id input = open_in_mode(loop, keyboard, GORI_TERMINAL_RAW);
    CHECK(FlushConsoleInputBuffer(keyboard));
    OK(gori_stream_read_start(loop, input));
    EXPECT_QUIET(loop);
    OK(gori_stream_read_stop(loop, input));
    type(L"x");
    EXPECT_QUIET(loop);
    test_loop_free(loop);
    CHECK_EQUAL(records_waiting(), 2);
}

static void begin_a_line(gori_loop *loop, gori_id input) {
    OK(gori_stream_read_start(loop, input));
    type(L"half");
    EVENTUALLY((EXPECT_QUIET(loop), strcmp(row(0), "half") == 0));
}

TEST(console_closes_in_the_middle_of_a_line_and_its_thread_lets_go) {
    gori_loop *loop = loop_and_console();
    begin_a_line(loop, open_in_mode(loop, keyboard, GORI_TERMINAL_NORMAL));
    test_loop_free(loop);
}

TEST(console_closed_in_the_middle_of_a_line_leaves_the_next_line_whole) {
    gori_loop *loop = loop_and_console();
    begin_a_line(loop, open_in_mode(loop, keyboard, GORI_TERMINAL_NORMAL));
    test_loop_free(loop);
    loop = test_loop();
    type(L"next\r");
    test_expect_text(loop, open_in_mode(loop, keyboard, GORI_TERMINAL_NORMAL), "next\n");
    test_loop_free(loop);
}

TEST(change_of_mode_in_the_middle_of_a_line_loses_no_key_and_adds_none) {
    gori_loop *loop = loop_and_console();
    const uint32_t modes[] = {GORI_TERMINAL_NO_ECHO, GORI_TERMINAL_RAW};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        DWORD count;
        CHECK(FillConsoleOutputCharacterW(screen, ' ', 32, (COORD){0, 0}, &count));
        CHECK(SetConsoleCursorPosition(screen, (COORD){0, 0}));
        gori_id input = open_in_mode(loop, keyboard, GORI_TERMINAL_NORMAL);
        begin_a_line(loop, input);
        OK(gori_terminal_set_mode(loop, input, modes[i]));
        test_expect_text(loop, input, "half");
        type(L"next\r");
        test_expect_text(loop, input, modes[i] == GORI_TERMINAL_RAW ? "next\r" : "next\n");
        CHECK_TEXT(row(0), "half");
        CHECK_TEXT(row(1), "");
        OK(gori_handle_close(loop, input));
        EXPECT(loop, GORI_EVENT_CLOSED, input);
    }
    test_loop_free(loop);
}

TEST(setting_the_same_mode_leaves_a_line_to_be_edited) {
    gori_loop *loop = loop_and_console();
    gori_id input = open_in_mode(loop, keyboard, GORI_TERMINAL_NORMAL);
    begin_a_line(loop, input);
    OK(gori_terminal_set_mode(loop, input, GORI_TERMINAL_NORMAL));
    type(L"\bt\r");
    test_expect_text(loop, input, "halt\n");
    test_loop_free(loop);
}

TEST(console_shows_characters_that_are_split_across_writes) {
    gori_loop *loop = loop_and_console();
    DWORD before = mode_of(screen);
    gori_id output = open_in_mode(loop, screen, GORI_TERMINAL_NORMAL);
    CHECK_EQUAL(gori_stream_directions(loop, output), GORI_DIRECTION_WRITE);
    const char *const pieces[] = {"a\xC3", "\xA9\xE2", "\x82", "\xAC\n", "b\xFF", "c\xE2", "xyz"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) show(loop, output, pieces[i]);
    CHECK_TEXT(row(0), "aé€");
    CHECK_TEXT(row(1), "b\xEF\xBF\xBD"
                       "c\xEF\xBF\xBDxyz");
    CHECK_EQUAL(gori_terminal_has_ansi(loop, output), 1);
    CHECK_EQUAL(mode_of(screen), before);
    test_loop_free(loop);
}

/* Windows forgets the start of one when the mode is put back. Wine shows all that it is given. */
TEST(console_gets_no_escape_sequence_before_it_is_whole) {
    gori_loop *loop = loop_and_console();
    gori_id output = open_in_mode(loop, screen, GORI_TERMINAL_NORMAL);
    const char *const sequences[] = {
        "\33[1;31m", "\33(B", "\33=", "\33]0;é\a", "\33]0;x\33\\", "\33[\33[m"};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        CHECK(SetConsoleCursorPosition(screen, (COORD){0, (SHORT)i}));
        const char *next = sequences[i];
        /* The last is broken off by another. */
        for (size_t left = i == 5 ? 2 : strlen(next) - 1; left; left--) {
            show(loop, output, (char[]){*next++, 0});
            CHECK_TEXT(row((SHORT)i), "");
        }
        show(loop, output, next);
        show(loop, output, "!");
        CHECK(strchr(row((SHORT)i), '!'));
    }
    test_loop_free(loop);
}

TEST(console_gets_an_escape_sequence_that_is_too_long_to_keep) {
    gori_loop *loop = loop_and_console();
    gori_id output = open_in_mode(loop, screen, GORI_TERMINAL_NORMAL);
    char title[1000] = "\33]0;";
    memset(title + 4, 'x', sizeof title - 5);
    show(loop, output, title);
    CHECK(SetConsoleCursorPosition(screen, (COORD){0, 20}));
    show(loop, output, "\30!");
    CHECK(strchr(row(20), '!'));
    test_loop_free(loop);
}

TEST(console_acts_on_escape_sequences) {
    test_skip_on_wine("Wine's console accepts virtual-terminal processing but does none");
    gori_loop *loop = loop_and_console();
    gori_id output = open_in_mode(loop, screen, GORI_TERMINAL_NORMAL);
    show(loop, output, "\33[1mab\33[");
    show(loop, output, "Dc");
    CHECK_TEXT(row(0), "ac");
    test_loop_free(loop);
}

TEST(console_mode_is_restored_by_its_handles_in_any_order_and_on_request) {
    gori_loop *loop = loop_and_console();
    for (int order = 0; order < 2; order++) {
        gori_id both[] = {open_in_mode(loop, keyboard, GORI_TERMINAL_RAW),
                          open_in_mode(loop, screen, GORI_TERMINAL_NO_ECHO)};
        CHECK_EQUAL(mode_of(keyboard), found & ~(DWORD)ENABLE_ECHO_INPUT);
        OK(gori_handle_close(loop, both[order]));
        CHECK_EQUAL((mode_of(keyboard) & ENABLE_LINE_INPUT) != 0, order == 0);
        OK(gori_handle_close(loop, both[!order]));
        CHECK_EQUAL(mode_of(keyboard), found);
    }
    gori_id input = open_in_mode(loop, keyboard, GORI_TERMINAL_BINARY);
    gori_terminal_restore_all();
    CHECK_EQUAL(mode_of(keyboard), found);
    OK(gori_terminal_set_mode(loop, input, GORI_TERMINAL_RAW));
    CHECK(!(mode_of(keyboard) & (ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT)));
    test_loop_free(loop);
    CHECK_EQUAL(mode_of(keyboard), found);
}

TEST(exit_restores_the_console) {
    gori_loop *loop = loop_and_console();
    if (GetEnvironmentVariableW(L"GORI_TEST_EXIT", NULL, 0)) {
        open_in_mode(loop, keyboard, GORI_TERMINAL_RAW);
        exit(mode_of(keyboard) == found ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    test_loop_free(loop);
    CHECK_EQUAL(run_again(L"GORI_TEST_EXIT", 0), EXIT_SUCCESS);
    CHECK_EQUAL(mode_of(keyboard), found);
}

TEST(resizing_the_console_is_reported) {
    gori_loop *loop = loop_and_console();
    gori_id input = open_in_mode(loop, keyboard, GORI_TERMINAL_NORMAL);
    gori_id output = open_in_mode(loop, screen, GORI_TERMINAL_NORMAL);
    OK(gori_terminal_resize_start(loop, input));
    CHECK_EQUAL(gori_loop_is_alive(loop), 1);
    for (uint32_t side = 20; side <= 21; side++) {
        OK(gori_terminal_set_size(loop, output, 3 * side, side));
        const gori_window_size *size = EXPECT(loop, GORI_EVENT_RESIZE, input).data;
        CHECK(size->columns == 3 * side && size->rows == side);
    }
    uint32_t columns;
    uint32_t rows;
    OK(gori_terminal_size(loop, output, &columns, &rows));
    CHECK(columns == 63 && rows == 21);
    CHECK_EQUAL(gori_terminal_set_size(loop, output, 0, 1), GORI_EINVAL);

    OK(gori_terminal_resize_stop(loop, input));
    CHECK_EQUAL(gori_loop_is_alive(loop), 0);
    OK(gori_terminal_resize_start(loop, input));
    test_loop_free(loop);
}
