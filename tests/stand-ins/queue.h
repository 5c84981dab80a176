/*
 * What the two stand-ins share: a queue of notes, whose descriptor is an epoll instance.
 *
 * A note is a kevent or an association. Everything here is for use between queue_enter and
 * queue_leave, which hold one lock with all signals blocked, and nothing here calls malloc.
 */
#pragma once

#include "base/list.h"

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

enum { MAX_DESCRIPTORS = 1 << 20 };

typedef enum queue_kind { QUEUE_KQUEUE, QUEUE_PORT } queue_kind;
typedef struct queue queue;
typedef struct note note;

/* What a note has to tell. */
typedef struct outcome {
    uint32_t events; /* The fflags, or portev_events. */
    intptr_t data;
    bool is_end;
} outcome;

/* A filter of a kqueue, or a source of a port. */
typedef struct source {
    int id; /* Its EVFILT_* or PORT_SOURCE_*. */
    uint32_t allowed; /* The fflags or events that it knows. */
    bool is_descriptor; /* Closing the descriptor that `ident` names drops the note. */
    /* For a new note. Returns an errno or 0. May be NULL. */
    int (*attach)(note *self);
    /* Runs as an active note is about to be taken. If it returns false, there is no event. */
    bool (*evaluate)(note *self, outcome *out);
    /* For a dropped note, also if attach failed. Also runs in a forked child. May be NULL. */
    void (*detach)(note *self);
} source;

struct note {
    queue *queue;
    const source *source;
    uintptr_t ident;
    uint32_t wanted; /* The fflags or events asked for. */
    intptr_t data;
    void *user;
    uint16_t mode; /* EV_ONESHOT, EV_CLEAR and EV_DISPATCH. */
    bool is_enabled;
    short polled; /* poll()'s bits, for a note that waits for its descriptor. */
    int helper; /* See note_set_helper. */
    uint32_t pending; /* These two are the source's own, and start as zeros. */
    void *state;
    list place; /* Among its queue's. */
    list turn; /* Among the active. */
};

/* Says what the caller did that the manual forbids, and aborts. */
__attribute__((noreturn, format(printf, 1, 2))) void violation(const char *format, ...);

/* Takes the lock itself. Returns the descriptor, or -1 and errno. */
int queue_create(queue_kind kind);

/* A descriptor that is no queue of that kind is a violation. */
queue *queue_enter(int descriptor, queue_kind kind, sigset_t *out_mask);

/* Returns `result`, or -1 and errno if there is an error. */
int queue_leave(queue *self, const sigset_t *mask, int result, int error);

/* Also if it is readable already. */
void queue_wake_pollers(queue *self);

/* Returns a time on the monotonic clock, or INT64_MAX for NULL. */
int64_t queue_deadline(const struct timespec *timeout);

/* Sleeps without the lock until a note may be active. Returns 0, ETIME or EINTR. */
int queue_sleep(queue *self, int64_t deadline, const sigset_t *mask);

/* Begins a pass over the active notes. It does not come to those activated during it. */
void queue_begin_pass(queue *self);
note *queue_next_event(queue *self, outcome *out);

/* As macOS does, refuses what might make a cycle of queues. Returns an errno or 0. */
int queue_nest(queue *self, int descriptor);
size_t queue_note_count(const queue *self);

note *note_find(queue *owner, const source *kind, uintptr_t ident);

/* It is disabled, and not attached. */
note *note_new(queue *owner, const source *kind, uintptr_t ident);
void note_drop(note *self);

/* Enabling looks at the note's condition afresh. */
void note_enable(note *self, bool is_enabled);

/* Has the note evaluated at the next pass, if it is enabled. */
void note_activate(note *self);

/* Takes a descriptor, or -1 and errno, that activates the note when it gets readable. */
int note_set_helper(note *self, int descriptor);

/* What poll() says of the note's descriptor just now. */
short note_poll(const note *self);

/* Events of files. Each is offered only if some file here defines it. */
extern const source vnode_filter __attribute__((weak));
extern const source file_source __attribute__((weak));
