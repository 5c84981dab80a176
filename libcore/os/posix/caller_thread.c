#include "os/posix/caller_thread.h"

#include "base/memory.h"
#include "base/sized.h"
#include "os/fork.h"
#include "os/thread.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

/* The smallest leaves room for a signal's frame and for the C library's thread-local data. */
enum { DEFAULT_STACK = 8 << 20, SMALLEST_STACK = 128 << 10 };

struct gori_thread {
    os_thread_names names;
    uint32_t fork_generation;
    atomic_uint holders; /* The caller, the thread, and the call that starts it. */
    os_mutex lock;
    os_condition began;
    bool has_ended;
    const char *name; /* The caller's, until it has begun. */
    gori_thread_function function;
    uint64_t token;
    int64_t result;
};

static void let_go(gori_thread *self) {
    if (atomic_fetch_sub(&self->holders, 1) != 1) return;
    OS_RETIRE_CONDITION(&self->began);
    OS_RETIRE_MUTEX(&self->lock);
    gori__free(self);
}

static bool is_inherited(const gori_thread *self) {
    return self->fork_generation != gori__fork_generation;
}

static void end(void *argument) {
    gori_thread *self = argument;
    if (is_inherited(self)) return; /* It forked, and this is the child. */
    os_lock(&self->lock);
    self->has_ended = true;
    os_unlock(&self->lock);
    let_go(self);
}

static void *run(void *argument) {
    gori_thread *self = argument;
    if (self->name) gori_thread_set_name(NULL, self->name);
    os_lock(&self->lock);
    self->names = (os_thread_names){pthread_self(), gori__os_this_thread_id()};
    os_wake_one(&self->began);
    os_unlock(&self->lock);

    /* An interpreter that is shutting down may end the thread with pthread_exit(). */
    pthread_cleanup_push(end, self);
    self->result = self->function(self->token);
    pthread_cleanup_pop(1);
    return NULL;
}

static int create(gori_thread *self, uint64_t stack_size) {
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    if (stack_size == 0) stack_size = DEFAULT_STACK;
    if (stack_size < SMALLEST_STACK) stack_size = SMALLEST_STACK;
    stack_size = (stack_size + page - 1) / page * page;

    pthread_attr_t attributes;
    int number = pthread_attr_init(&attributes);
    if (number) return number;
    pthread_t native;
    number = pthread_attr_setstacksize(&attributes, (size_t)stack_size);
    if (!number) number = pthread_create(&native, &attributes, run, self);
    pthread_attr_destroy(&attributes);
    return number;
}

int32_t gori_thread_start(const gori_thread_options *options, gori_thread_function function,
                          uint64_t token, gori_thread **out_thread) {
    if (!function || !out_thread) return GORI_EINVAL;
    gori_thread_options settings;
    int32_t error = gori__read_sized(&settings, sizeof settings, options);
    if (!error) error = gori__os_watch_forks();
    if (error) return error;

#ifndef __linux__
    /* Only Linux hands the name down by itself. */
    char own_name[64];
    if (!settings.name && gori_thread_name(NULL, own_name, sizeof own_name) > 0) {
        settings.name = own_name;
    }
#endif

    gori_thread *self = gori__allocate(sizeof *self);
    if (!self) return GORI_ENOMEM;
    *self = (gori_thread){.fork_generation = gori__fork_generation,
                          .holders = 3,
                          .lock = OS_MUTEX_INIT,
                          .began = OS_CONDITION_INIT,
                          .name = settings.name,
                          .function = function,
                          .token = token};
    os_lock(&self->lock);
    int number = create(self, settings.stack_size);
    /* glibc takes the program's thread-local data out of the stack, and does not say how much. */
    if (number == EINVAL) number = create(self, (uint64_t)settings.stack_size + DEFAULT_STACK);
    error = gori_error_from_errno(number);
    if (!error) *out_thread = self; /* Before the function can run, and look for it there. */
    while (!error && !self->names.id) os_wait(&self->began, &self->lock);
    os_unlock(&self->lock);
    if (error) atomic_store(&self->holders, 1);
    let_go(self);
    return error;
}

int32_t gori_thread_join(gori_thread *thread, int64_t *out_result) {
    if (!thread) return GORI_EINVAL;
    if (is_inherited(thread)) return GORI_EFORKED;
    if (pthread_equal(thread->names.native, pthread_self())) return GORI_EDEADLK;
    int number = pthread_join(thread->names.native, NULL);
    if (number) return gori_error_from_errno(number);
    if (out_result) *out_result = thread->result;
    let_go(thread);
    return GORI_OK;
}

int32_t gori_thread_detach(gori_thread *thread) {
    if (!thread) return GORI_EINVAL;
    if (!is_inherited(thread)) pthread_detach(thread->names.native);
    let_go(thread);
    return GORI_OK;
}

int32_t gori__os_thread_pin(gori_thread *thread, os_thread_names *out_names) {
    if (!thread) {
        *out_names = (os_thread_names){pthread_self(), gori__os_this_thread_id()};
        return GORI_OK;
    }
    if (is_inherited(thread)) return GORI_EFORKED;
    os_lock(&thread->lock);
    *out_names = thread->names;
    if (!thread->has_ended) return GORI_OK;
    os_unlock(&thread->lock);
    return GORI_ESRCH;
}

void gori__os_thread_unpin(gori_thread *thread) {
    if (thread) os_unlock(&thread->lock);
}

int64_t gori_thread_id(gori_thread *thread) {
    os_thread_names names;
    int32_t error = gori__os_thread_pin(thread, &names);
    if (error) return error;
    gori__os_thread_unpin(thread);
    return names.id;
}
