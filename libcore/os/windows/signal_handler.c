/*
 * The listeners of each signal. Signals come as console events, each on a new thread, and from C's
 * raise(). The disposition that is borrowed is the C runtime's, for the signals that it knows.
 */
#include "os/thread.h"
#include "os/windows/signal.h"
#include "os/windows/signal_keeper.h"

typedef void (*c_handler)(int);

typedef struct roster {
    _Atomic(os_signal_listener *) first;
    c_handler earlier;
} roster;

static os_mutex roster_lock = OS_MUTEX_INIT;
static roster rosters[OS_SIGNAL_COUNT];

/* Apart from the other, as Windows may hold a lock of its own while a console handler runs. */
static os_mutex console_lock = OS_MUTEX_INIT;
static bool hears_console;

/* A handler that once displaced ours may pass the signal straight back. */
static _Thread_local int relayed;

static void on_raise(int number);

static bool is_known_to_c(int number) {
    return number != OS_SIGHUP && number != OS_SIGWINCH;
}

static bool can_be_watched(int number) {
    return number == OS_SIGHUP || number == SIGINT || number == SIGTERM || number == SIGBREAK ||
           number == SIGABRT || number == OS_SIGWINCH;
}

/* The runtime calls a handler as it would any function, interrupting nothing, so ours may lock. */
static c_handler swap_handler(int number, c_handler handler) {
    return signal(number, handler);
}

static c_handler current_handler(int number) {
    os_lock(&roster_lock);
    c_handler current = swap_handler(number, SIG_IGN); /* There is no other way to ask. */
    swap_handler(number, current);
    os_unlock(&roster_lock);
    return current;
}

static bool is_function(c_handler handler) {
    return handler != SIG_DFL && handler != SIG_IGN && handler != SIG_ERR;
}

/*
 * Sets the handler unless other code has displaced ours. The runtime goes back to SIG_DFL for each
 * call, and so an earlier handler that we chain to may have set itself again.
 */
static bool replace_ours(int number, c_handler handler) {
    if (!is_known_to_c(number)) return true;
    c_handler found = swap_handler(number, handler);
    if (found == on_raise || found == SIG_DFL) return true;
    if (is_function(found) && found == rosters[number].earlier) return true;
    swap_handler(number, found);
    return false;
}

static void relay(int number, c_handler earlier) {
    relayed = number;
    earlier(number);
    relayed = 0;
    os_lock(&roster_lock);
    if (rosters[number].first) replace_ours(number, on_raise);
    os_unlock(&roster_lock);
}

/* Returns whether anybody heard it. */
static bool tell_listeners(int number, bool yields_to_others) {
    roster *self = &rosters[number];
    bool chains = false;
    os_lock(&roster_lock);
    bool is_heard = self->first && (replace_ours(number, on_raise) || !yields_to_others);
    for (os_signal_listener *each = self->first; each && is_heard; each = each->next) {
        each->hear(each);
        chains |= each->chains > 0;
    }
    c_handler earlier = self->earlier;
    os_unlock(&roster_lock);
    if (chains && is_function(earlier)) relay(number, earlier);
    return is_heard;
}

static void on_raise(int number) {
    if (relayed == number || tell_listeners(number, false)) return;
    /* Whoever displaced us has put us back too late. The signal goes where it would have gone. */
    relayed = number;
    if (replace_ours(number, rosters[number].earlier)) raise(number);
    relayed = 0;
}

static bool raise_here(int32_t number) {
    if (tell_listeners(number, true)) return true;
    return is_known_to_c(number) && current_handler(number) != SIG_DFL && raise(number) == 0;
}

/* When nobody hears an event, Windows offers it to the handlers that are older than this one. */
static BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_C_EVENT) return tell_listeners(SIGINT, true);
    if (event == CTRL_BREAK_EVENT) return tell_listeners(SIGBREAK, true);
    if (event != CTRL_CLOSE_EVENT && event != CTRL_SHUTDOWN_EVENT) return FALSE;
    if (!tell_listeners(event == CTRL_CLOSE_EVENT ? OS_SIGHUP : SIGTERM, true)) return FALSE;
    /* Windows ends the process when this returns, or else after a few seconds. */
    Sleep(INFINITE);
    return TRUE;
}

static void on_resize(void) {
    tell_listeners(OS_SIGWINCH, true);
}

/* The link that leads to the listener, or the empty one at the end. */
static _Atomic(os_signal_listener *) *link_to(os_signal_listener *listener) {
    _Atomic(os_signal_listener *) *link = &rosters[listener->number].first;
    while (*link && *link != listener) link = &atomic_load(link)->next;
    return link;
}

static void enrol(os_signal_listener *listener) {
    os_lock(&roster_lock);
    roster *self = &rosters[listener->number];
    if (is_known_to_c(listener->number)) {
        c_handler found = swap_handler(listener->number, on_raise);
        /* Among listeners, SIG_DFL is only the runtime on its way into our handler. */
        if (found != on_raise && !(self->first && found == SIG_DFL)) self->earlier = found;
    }
    _Atomic(os_signal_listener *) *link = link_to(listener);
    if (!*link) {
        listener->next = NULL;
        *link = listener;
    }
    os_unlock(&roster_lock);
}

static void strike_off(os_signal_listener *listener) {
    os_lock(&roster_lock);
    roster *self = &rosters[listener->number];
    _Atomic(os_signal_listener *) *link = link_to(listener);
    if (*link) {
        *link = listener->next;
        if (!self->first) replace_ours(listener->number, self->earlier);
    }
    os_unlock(&roster_lock);
}

static bool needs_console(void) {
    return rosters[SIGINT].first || rosters[SIGBREAK].first || rosters[OS_SIGHUP].first ||
           rosters[SIGTERM].first;
}

/* Starts or stops what the signal comes from, to match its listeners. */
static int32_t adjust_sources(int number) {
    if (number == OS_SIGWINCH) {
        if (rosters[number].first) return gori__os_resizes_start(on_resize);
        gori__os_resizes_stop();
    } else if (!hears_console && needs_console()) {
        /*
         * The runtime adds a console handler when it is first asked about SIGINT or SIGBREAK. That
         * one takes a closing console or a shutdown for SIGBREAK, so it must be older than ours.
         */
        current_handler(SIGBREAK);
        /* Ours stays, because removing it would wait for a call that is holding the process up. */
        hears_console = SetConsoleCtrlHandler(on_console_event, TRUE);
        return os_status(hears_console);
    }
    return GORI_OK;
}

static int32_t add_listener(os_signal_listener *listener) {
    if (!can_be_watched(listener->number)) return GORI_EINVAL;
    os_lock(&console_lock);
    enrol(listener);
    int32_t error = adjust_sources(listener->number);
    if (error) strike_off(listener);
    os_unlock(&console_lock);
    return error;
}

static void remove_listener(os_signal_listener *listener) {
    if (!can_be_watched(listener->number)) return;
    os_lock(&console_lock);
    strike_off(listener);
    adjust_sources(listener->number);
    os_unlock(&console_lock);
}

const os_signal_keeper gori__os_own_keeper = {add_listener, remove_listener, raise_here};
