#include "os/fork.h"

#include "os/thread.h"

#include <gori.h>
#include <stdatomic.h>

uint32_t gori__fork_generation;

static os_mutex process_lock = OS_MUTEX_INIT;
static os_fork_handler *handlers;
static pthread_once_t registration = PTHREAD_ONCE_INIT;
static atomic_int registration_error;

void gori__os_lock_process(void) {
    os_lock(&process_lock);
}

void gori__os_unlock_process(void) {
    os_unlock(&process_lock);
}

static void in_child(void) {
    gori__fork_generation++;
    for (os_fork_handler *each = handlers; each; each = each->next) each->in_child();
    gori__os_unlock_process();
}

static void register_handlers(void) {
    /* It fails only for lack of memory, for which musl 1.2.3 returns -1 and not ENOMEM. */
    int result = pthread_atfork(gori__os_lock_process, gori__os_unlock_process, in_child);
    registration_error = result ? GORI_ENOMEM : GORI_OK;
}

int32_t gori__os_watch_forks(void) {
    /*
     * The handlers have run, so they are registered. If the fork cut pthread_once() short, glibc
     * would register them again, and the next fork would take the lock twice.
     */
    if (gori__fork_generation) return GORI_OK;
    pthread_once(&registration, register_handlers);
    if (!registration_error) return GORI_OK;

    /* Memory that ran out once must not disable the library for good. */
    static os_mutex retry_lock = OS_MUTEX_INIT;
    os_lock(&retry_lock);
    if (registration_error) register_handlers();
    os_unlock(&retry_lock);
    return registration_error;
}

void gori__os_add_fork_handler(os_fork_handler *handler) {
    if (handler->is_added) return;
    handler->is_added = true;
    handler->next = handlers;
    handlers = handler;
}
