/* The console's UTF-16 and key records, as UTF-8 and ANSI escape sequences. */
#pragma once

#include "os/windows/win32.h"

enum { OS_CONSOLE_UNITS = 2048 };

typedef enum os_line_wait { OS_LINE_NOT_AWAITED, OS_LINE_AWAITED, OS_LINE_ENDED } os_line_wait;

/* What one stream has left over from its last read and write. It starts as zeros. */
typedef struct os_console {
    char text[3 * (OS_CONSOLE_UNITS + 1) + 1];
    size_t text_size;
    size_t text_taken;
    WCHAR held_unit; /* It waits for the next: a leading surrogate, or the CR of a line's end. */
    bool is_mid_line;
    bool has_false_end; /* The line's end is an Enter that an interruption added. */
    os_line_wait line_wait; /* Another thread uses this one, under a lock. */

    char unfinished[OS_CONSOLE_UNITS / 4]; /* The start of a character or an escape sequence. */
    size_t unfinished_size;
} os_console;

static inline bool os_is_console(HANDLE handle) {
    DWORD mode;
    return GetConsoleMode(handle, &mode);
}

/* A console's handle is for either its keyboard or its screen. Returns a gori_direction. */
uint32_t gori__os_console_direction(HANDLE handle);

/* Whether a read has more to give, though the handle may not be signalled. */
bool gori__os_console_has_input(const os_console *self);

/* Blocks only once a line has been begun, until it ends. */
int64_t gori__os_console_read(os_console *self, HANDLE input, void *buffer, size_t capacity);
int64_t gori__os_console_write(os_console *self, HANDLE output, gori_slice bytes);

/*
 * Has the read that `thread` is in return, with what has been typed of a line. It may miss, so it
 * is to be repeated until the read has returned.
 */
void gori__os_console_interrupt(os_console *self, HANDLE thread);

bool gori__os_console_has_ansi(HANDLE output);

/* Whether a line feed that is written leaves the column as it is, for the whole process. */
void gori__os_console_set_binary(bool is_binary);
