#include "os/windows/console.h"

#include "os/thread.h"

#include <stdatomic.h>
#include <string.h>

enum { CONTROL_Z = 0x1A, ESCAPE = 0x1B, LONGEST_SEQUENCE = 4 };
enum { ANSI_MODES = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING };

uint32_t gori__os_console_direction(HANDLE handle) {
    DWORD count;
    return GetNumberOfConsoleInputEvents(handle, &count) ? GORI_DIRECTION_READ
                                                         : GORI_DIRECTION_WRITE;
}

/* For a console that does not make the sequences itself. */
static const char *sequence_of(WORD key) {
    static const struct {
        WORD key;
        char sequence[LONGEST_SEQUENCE + 1];
    } keys[] = {
        {VK_UP, "\33[A"},     {VK_DOWN, "\33[B"},  {VK_RIGHT, "\33[C"},   {VK_LEFT, "\33[D"},
        {VK_HOME, "\33[H"},   {VK_END, "\33[F"},   {VK_INSERT, "\33[2~"}, {VK_DELETE, "\33[3~"},
        {VK_PRIOR, "\33[5~"}, {VK_NEXT, "\33[6~"},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].key == key) return keys[i].sequence;
    }
    return "";
}

/* Returns how many units one stroke of it gives. */
static size_t translate(const INPUT_RECORD *record, WCHAR out_units[LONGEST_SEQUENCE]) {
    if (record->EventType != KEY_EVENT) return 0;
    const KEY_EVENT_RECORD *key = &record->Event.KeyEvent;
    out_units[0] = key->uChar.UnicodeChar;
    /* A character that is typed by its number comes as Alt is let go. */
    if (!key->bKeyDown) return key->wVirtualKeyCode == VK_MENU && out_units[0];
    bool is_control_at = key->wVirtualKeyCode == '2' &&
                         (key->dwControlKeyState & (LEFT_CTRL_PRESSED | RIGHT_CTRL_PRESSED)) &&
                         !(key->dwControlKeyState & RIGHT_ALT_PRESSED);
    if (out_units[0] || is_control_at) return 1;

    size_t count = 0;
    for (const char *each = sequence_of(key->wVirtualKeyCode); *each; each++) {
        out_units[count++] = (WCHAR)*each;
    }
    return count;
}

static bool peek(HANDLE input, INPUT_RECORD *out_record) {
    DWORD count;
    return PeekConsoleInputW(input, out_record, 1, &count) && count;
}

static bool drop_record(HANDLE input) {
    INPUT_RECORD record;
    DWORD count;
    return ReadConsoleInputW(input, &record, 1, &count);
}

static int64_t read_keys(HANDLE input, WCHAR *out_units) {
    enum { MOST_REPEATS = 64 };
    size_t count = 0;
    INPUT_RECORD record;
    while (count + (size_t)MOST_REPEATS * LONGEST_SEQUENCE <= OS_CONSOLE_UNITS &&
           peek(input, &record) && drop_record(input)) {
        size_t size = translate(&record, out_units + count);
        if (!size) continue;
        size_t repeats = min_size(record.Event.KeyEvent.wRepeatCount, MOST_REPEATS);
        for (count += size; repeats > 1; repeats--, count += size) {
            memcpy(out_units + count, out_units + count - size, size * sizeof(WCHAR));
        }
    }
    return (int64_t)count;
}

/* Other records would begin a read that goes on after the stream has stopped. */
static bool skip_to_a_key(HANDLE input) {
    INPUT_RECORD record;
    WCHAR units[LONGEST_SEQUENCE];
    while (peek(input, &record)) {
        if (translate(&record, units)) return true;
        if (!drop_record(input)) break;
    }
    return false;
}

static os_mutex line_lock = OS_MUTEX_INIT;

static os_line_wait swap_line_wait(os_console *self, os_line_wait next) {
    os_lock(&line_lock);
    os_line_wait previous = self->line_wait;
    self->line_wait = next;
    os_unlock(&line_lock);
    return previous;
}

/* Not behind other keys, which may end the line themselves. Returns false if the console fails. */
static bool end_line(os_console *self) {
    /* The stream's own handle may lack the right to write. */
    HANDLE input = CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE,
                               FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (input == INVALID_HANDLE_VALUE) return false;
    INPUT_RECORD enter = {.EventType = KEY_EVENT};
    enter.Event.KeyEvent = (KEY_EVENT_RECORD){.bKeyDown = TRUE,
                                              .wRepeatCount = 1,
                                              .wVirtualKeyCode = VK_RETURN,
                                              .uChar.UnicodeChar = '\r'};
    DWORD count;
    bool is_working = GetNumberOfConsoleInputEvents(input, &count);
    if (is_working && !count) {
        is_working = WriteConsoleInputW(input, &enter, 1, &count);
        if (is_working) self->line_wait = OS_LINE_ENDED;
    }
    CloseHandle(input);
    return is_working;
}

/* After a cancel the console would go on reading the line, and then throw it away. */
void gori__os_console_interrupt(os_console *self, HANDLE thread) {
    os_lock(&line_lock);
    if (self->line_wait == OS_LINE_NOT_AWAITED ||
        (self->line_wait == OS_LINE_AWAITED && !end_line(self))) {
        CancelSynchronousIo(thread);
    }
    os_unlock(&line_lock);
}

static bool take_back_enter(HANDLE input) {
    INPUT_RECORD record;
    WCHAR units[LONGEST_SEQUENCE];
    return peek(input, &record) && translate(&record, units) && units[0] == '\r' &&
           drop_record(input);
}

static int32_t await_line(os_console *self, HANDLE input, WCHAR *out_units, DWORD *out_count) {
    swap_line_wait(self, OS_LINE_AWAITED);
    int32_t error = os_status(ReadConsoleW(input, out_units, OS_CONSOLE_UNITS, out_count, NULL));
    /* The read may have returned by itself just before the Enter came. */
    self->has_false_end =
        swap_line_wait(self, OS_LINE_ENDED) == OS_LINE_ENDED && !take_back_enter(input);
    swap_line_wait(self, OS_LINE_NOT_AWAITED);
    return error;
}

static int64_t read_line(os_console *self, HANDLE input, WCHAR *out_units) {
    if (!self->is_mid_line && !skip_to_a_key(input)) return 0;
    DWORD count = 0;
    int32_t error = self->is_mid_line
                        ? os_status(ReadConsoleW(input, out_units, OS_CONSOLE_UNITS, &count, NULL))
                        : await_line(self, input, out_units, &count);
    if (error) return error;
    if (count && !self->is_mid_line && out_units[0] == CONTROL_Z) return GORI_EOF;
    self->is_mid_line = count == OS_CONSOLE_UNITS && out_units[count - 1] != '\n';
    return count;
}

static int32_t refill(os_console *self, HANDLE input) {
    DWORD mode;
    if (!GetConsoleMode(input, &mode)) {
        return GetLastError() == ERROR_OPERATION_ABORTED ? GORI_ECANCELED : GORI_EIO;
    }
    bool is_line = (mode & ENABLE_LINE_INPUT) || self->is_mid_line;
    WCHAR units[OS_CONSOLE_UNITS + 1] = {self->held_unit};
    size_t count = self->held_unit != 0;
    int64_t result =
        is_line ? read_line(self, input, units + count) : read_keys(input, units + count);
    if (result <= 0) return result ? (int32_t)result : GORI_EAGAIN;

    count += (size_t)result;
    WCHAR last = units[count - 1];
    self->held_unit = IS_HIGH_SURROGATE(last) || (self->is_mid_line && last == '\r') ? last : 0;
    count -= self->held_unit != 0;
    if (is_line && last == '\n' && count > 1 && units[count - 2] == '\r') units[--count - 1] = '\n';
    /* A mode that has become raw meanwhile ends the line with a bare CR. */
    if (is_line && self->has_false_end && !self->is_mid_line && (last == '\n' || last == '\r'))
        count--;

    self->text_size = (size_t)gori_wtf8_from_utf16(units, count, self->text, sizeof self->text);
    self->text_taken = 0;
    return count ? GORI_OK : GORI_EAGAIN;
}

bool gori__os_console_has_input(const os_console *self) {
    return self->text_taken < self->text_size || self->is_mid_line;
}

int64_t gori__os_console_read(os_console *self, HANDLE input, void *buffer, size_t capacity) {
    int32_t error = self->text_taken < self->text_size ? GORI_OK : refill(self, input);
    if (error) return error;
    size_t count = min_size(capacity, self->text_size - self->text_taken);
    memcpy(buffer, self->text + self->text_taken, count);
    self->text_taken += count;
    return (int64_t)count;
}

/* The screen's mode is the shell's too, so it is changed only for as long as a write takes. */
static os_mutex screen_lock = OS_MUTEX_INIT;
static atomic_bool is_output_binary;

void gori__os_console_set_binary(bool is_binary) {
    is_output_binary = is_binary;
}

/* Writers find this out first, so that nobody waits for the lock behind a write. */
bool gori__os_console_has_ansi(HANDLE output) {
    enum { UNKNOWN, LACKS, HAS };
    static atomic_int answer;
    if (answer != UNKNOWN) return answer == HAS;
    DWORD found;
    os_lock(&screen_lock);
    if (GetConsoleMode(output, &found)) {
        answer = SetConsoleMode(output, found | ANSI_MODES) ? HAS : LACKS;
        SetConsoleMode(output, found);
    }
    os_unlock(&screen_lock);
    return answer == HAS;
}

/* Returns how many of the last bytes begin a character that they do not finish. */
static size_t count_unfinished(const char *bytes, size_t size) {
    for (size_t count = 1; count <= min_size(size, 3); count++) {
        uint8_t byte = (uint8_t)bytes[size - count];
        if ((byte & 0xC0) == 0x80) continue;
        size_t needed = 1U + (byte >= 0xC2) + (byte >= 0xE0) + (byte >= 0xF0);
        return byte <= 0xF4 && count < needed ? count : 0;
    }
    return 0;
}

/* Returns the size of the escape sequence that the bytes begin with, or 0 if they end within it. */
static size_t measure_escape(const char *bytes, size_t size) {
    if (size == 1) return 0;
    bool is_control = bytes[1] == '[';
    bool is_string = bytes[1] && strchr("]PX^_", bytes[1]);
    for (size_t at = is_control || is_string ? 2 : 1; at < size; at++) {
        uint8_t byte = (uint8_t)bytes[at];
        /* What ends a string is a sequence too, and must go with it. */
        if (byte == ESCAPE) return is_string && at + 1 == size ? 0 : at;
        if (byte < ' ' || (!is_string && byte >= (is_control ? '@' : '0'))) return at + 1;
    }
    return 0;
}

/* The console would forget the start of a sequence when its mode is put back after the write. */
static size_t count_unfinished_escape(const char *bytes, size_t size) {
    for (size_t at = 0, step; at < size; at += step) {
        step = bytes[at] == ESCAPE ? measure_escape(bytes + at, size - at) : 1;
        if (!step) return size - at;
    }
    return 0;
}

/* Writes some of the bytes, and returns how many. What is not UTF-8 shows as U+FFFD. */
static int64_t write_piece(os_console *self, HANDLE output, gori_slice bytes) {
    char text[OS_CONSOLE_UNITS];
    size_t taken = min_size(bytes.size, sizeof text - self->unfinished_size);
    memcpy(text, self->unfinished, self->unfinished_size);
    memcpy(text + self->unfinished_size, bytes.data, taken);
    size_t size = self->unfinished_size + taken;
    size_t escape = count_unfinished_escape(text, size);
    self->unfinished_size =
        escape && escape <= sizeof self->unfinished ? escape : count_unfinished(text, size);
    size -= self->unfinished_size;
    memcpy(self->unfinished, text + size, self->unfinished_size);

    WCHAR units[OS_CONSOLE_UNITS];
    DWORD count = (DWORD)MultiByteToWideChar(CP_UTF8, 0, text, (int)size, units, OS_CONSOLE_UNITS);
    for (DWORD at = 0, written = 0; at < count; at += written) {
        if (!WriteConsoleW(output, units + at, count - at, &written, NULL) || !written) {
            return GORI_EIO;
        }
    }
    return (int64_t)taken;
}

int64_t gori__os_console_write(os_console *self, HANDLE output, gori_slice bytes) {
    DWORD added = gori__os_console_has_ansi(output) ? ANSI_MODES : 0;
    if (added && is_output_binary) added |= DISABLE_NEWLINE_AUTO_RETURN;
    DWORD found;
    os_lock(&screen_lock);
    bool is_changed =
        GetConsoleMode(output, &found) && (added & ~found) && SetConsoleMode(output, found | added);
    size_t at = 0;
    int64_t result = 0;
    while (at < bytes.size && result >= 0) {
        result =
            write_piece(self, output, (gori_slice){(const char *)bytes.data + at, bytes.size - at});
        if (result > 0) at += (size_t)result;
    }
    if (is_changed) SetConsoleMode(output, found);
    os_unlock(&screen_lock);
    return at ? (int64_t)at : result;
}
