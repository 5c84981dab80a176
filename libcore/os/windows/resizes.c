/* A console tells of a new size only among its input, which is not ours to read. So this asks. */
#include "os/windows/pool_timer.h"
#include "os/windows/signal.h"

enum { PERIOD_MILLISECONDS = 100 };

/* Not a timer queue's, which a thread must not delete while it impersonates. */
static PTP_TIMER timer;
static void (*reporter)(void);
static volatile LONG known_size;

/* Both measures in one number, or 0 if there is no console. */
static LONG console_size(void) {
    HANDLE screen = CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (screen == INVALID_HANDLE_VALUE) return 0;
    CONSOLE_SCREEN_BUFFER_INFO facts;
    bool is_known = GetConsoleScreenBufferInfo(screen, &facts);
    CloseHandle(screen);
    if (!is_known) return 0;
    SMALL_RECT window = facts.srWindow;
    return MAKELONG(window.Right - window.Left + 1, window.Bottom - window.Top + 1);
}

static void CALLBACK compare(PTP_CALLBACK_INSTANCE instance, void *context, PTP_TIMER fired) {
    (void)instance;
    (void)context;
    (void)fired;
    LONG size = console_size();
    if (size && InterlockedExchange(&known_size, size) != size) reporter();
}

int32_t gori__os_resizes_start(void (*report)(void)) {
    if (timer) return GORI_OK;
    reporter = report;
    known_size = console_size();
    timer = CreateThreadpoolTimer(compare, NULL, NULL);
    if (!timer) return os_last_error();
    FILETIME due = os_pool_time(PERIOD_MILLISECONDS * GORI_MILLISECOND);
    SetThreadpoolTimer(timer, &due, PERIOD_MILLISECONDS, 0);
    return GORI_OK;
}

void gori__os_resizes_stop(void) {
    if (timer) os_close_pool_timer(timer);
    timer = NULL;
}
