#include "verdict.h"

#include "injector.h"

#include <gori.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = 256 };

typedef struct findings {
    atomic_bool has_departed;
    bool has_heard_cause;
    bool is_delay_allowed;
    atomic_bool is_cut_short;
    int64_t departing_result;
    char departure[MESSAGE_SIZE];
    char complaint[MESSAGE_SIZE];
} findings;

static findings *found;

void verdict_prepare(void) {
    if (!found) found = map_shared(sizeof *found);
    memset(found, 0, sizeof *found);
}

/* Where the headers give a cause another name. A NULL call is any. */
static const struct {
    const char *call;
    int fault;
    int32_t code;
} other_names[] = {
    {"inotify_init1", EMFILE, GORI_EWATCHLIMIT},
    {"pthread_create", EAGAIN, GORI_ENOMEM}, /* To a stream, GORI_EAGAIN would mean "not yet". */
    {"send", ENOBUFS, GORI_ENOMEM}, /* And GORI_ENOBUFS would mean "wait for the drain". */
    /* So Linux says that no port is left for a socket that has none. */
    {"connect_tcp", EAGAIN, GORI_EADDRNOTAVAIL},
    {"connect_udp", EAGAIN, GORI_EADDRNOTAVAIL},
    {"sendmmsg", EAGAIN, GORI_EADDRNOTAVAIL},
    {NULL, EIO, GORI_ETRACE},
    {NULL, ENOSPC, GORI_ETRACE},
    {NULL, EDQUOT, GORI_ETRACE},
};

static bool must_be_hidden(int fault) {
    return fault == EINTR || fault == SHORT;
}

static bool names(int32_t code, injection made) {
    if (must_be_hidden(made.fault)) return false;
    for (size_t i = 0; i < sizeof other_names / sizeof *other_names; i++) {
        const char *call = other_names[i].call;
        bool is_about_it = !call || injector_has_struck_call(call);
        if (is_about_it && other_names[i].fault == made.fault && other_names[i].code == code)
            return true;
    }
    int number = made.fault == EXHAUSTED ? ENOMEM : made.fault;
    return code == gori_error_from_errno(number) || gori_error_to_errno(code) == number;
}

void verdict_hear(int64_t result) {
    if (result >= 0 || result < INT32_MIN || !injector_has_struck()) return;
    found->has_heard_cause |= names((int32_t)result, injector_wanted());
}

void verdict_hear_loss(void) {
    int fault = injector_wanted().fault;
    found->has_heard_cause |= injector_has_struck() && !must_be_hidden(fault) && fault != EAGAIN;
}

void verdict_depart(int64_t result, const char *format, ...) {
    if (found->has_departed) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->departure, MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    if (!injector_has_struck()) verdict_fail("it departed before any fault");
    found->departing_result = result;
    found->has_departed = true;
}

bool verdict_has_departed(void) {
    return found->has_departed;
}

void verdict_allow_delay(void) {
    injection made = injector_wanted();
    bool delays = made.fault == SHORT || made.fault == EAGAIN || made.fault == EINTR;
    int64_t result = found->departing_result;
    found->is_delay_allowed = made.kind && made.kind->may_delay && delays &&
                              (result >= 0 || result == GORI_EAGAIN || result == GORI_EOF);
}

void verdict_cut_short(void) {
    found->is_cut_short = true;
}

bool verdict_is_unexplained(void) {
    return found->has_departed && !found->has_heard_cause && !found->is_delay_allowed;
}

ending verdict_ending(void) {
    if (verdict_is_unexplained()) return ENDING_FAILED;
    if (!injector_has_struck()) return ENDING_UNREACHED;
    if (!found->has_departed) return found->is_cut_short ? ENDING_CUT_SHORT : ENDING_HIDDEN;
    return found->is_delay_allowed ? ENDING_DELAYED : ENDING_REPORTED;
}

void verdict_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->complaint, MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    _Exit(EXIT_FAILURE);
}

void verdict_await(const char *what) {
    snprintf(found->complaint, MESSAGE_SIZE, "while waiting for %s", what);
}

const char *verdict_complaint(void) {
    return found->complaint;
}

const char *verdict_departure(void) {
    return found->departure;
}
