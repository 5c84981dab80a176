/*
 * Sensors by an event port's PORT_SOURCE_FILE. An association gives one event, and is then over.
 *
 * An exception, such as FILE_DELETE, cannot be withdrawn once it is queued. So an association that
 * may have one outlives its sensor: it is sent through the port, and freed when it comes out.
 */
#include "base/memory.h"
#include "os/posix/error.h"
#include "os/posix/sensor.h"
#include "os/sunos/port.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

/* The port knows an association by the address of its object. */
typedef struct association {
    file_obj_t object;
    os_sensor *sensor; /* NULL once that has ended. */
    char path[sizeof "/proc/self/fd/2147483647/."];
} association;

int gori__os_sensor_open_flags(void) {
    return O_RDONLY;
}

int32_t gori__os_sensor_queue_open(os_descriptor *out_queue) {
    *out_queue = port_create();
    if (*out_queue < 0) return errno == EAGAIN ? GORI_EWATCHLIMIT : os_last_error();
    fcntl(*out_queue, F_SETFD, FD_CLOEXEC);
    return GORI_OK;
}

/* A child shares the port, but closing it there leaves the parent's associations alone. */
void gori__os_sensor_queue_close(os_descriptor queue, bool is_inherited) {
    os_hint unheard[OS_HINTS_AT_ONCE];
    while (!is_inherited && gori__os_sensor_queue_take(queue, unheard) == OS_HINTS_AT_ONCE)
        continue;
    gori__os_close(queue);
}

static unsigned bits_of(int events) {
    return OS_HINT_LAPSED | (events & FILE_MODIFIED ? OS_HINT_WRITTEN : 0U) |
           (events & FILE_ATTRIB ? OS_HINT_ATTRIBUTES : 0U) |
           (events & (FILE_DELETE | FILE_RENAME_FROM | FILE_RENAME_TO) ? OS_HINT_GONE : 0U) |
           (events & (UNMOUNTED | MOUNTEDOVER) ? OS_HINT_UNMOUNTED : 0U);
}

int32_t gori__os_sensor_queue_take(os_descriptor queue, os_hint out_hints[OS_HINTS_AT_ONCE]) {
    int32_t count = 0;
    for (;;) {
        port_event_t events[OS_HINTS_AT_ONCE];
        int32_t room = OS_HINTS_AT_ONCE - count;
        int32_t taken = gori__os_port_take(queue, events, (unsigned)room, 0);
        if (taken < 0) return count ? count : taken;
        for (int32_t i = 0; i < taken; i++) {
            association *owner = events[i].portev_user;
            if (events[i].portev_source == PORT_SOURCE_USER) {
                gori__free(owner);
            } else if (owner->sensor) {
                out_hints[count++] = (os_hint){owner->sensor, bits_of(events[i].portev_events)};
            }
        }
        if (taken < room || count == OS_HINTS_AT_ONCE) return count;
    }
}

/* An association takes a path, and only this one still leads to the file after any rename. */
static association *association_new(os_sensor *sensor) {
    association *self = gori__allocate_zeroed(sizeof *self);
    if (!self) return NULL;
    snprintf(self->path, sizeof self->path, "/proc/self/fd/%d%s", sensor->descriptor,
             sensor->is_directory ? "/." : "");
    self->object.fo_name = self->path;
    self->sensor = sensor;
    return self;
}

int32_t gori__os_sensor_arm(os_descriptor queue, os_sensor *self) {
    struct stat status;
    if (fstat(self->descriptor, &status) < 0) return os_last_error();
    if (!self->registration) self->registration = association_new(self);
    if (!self->registration) return GORI_ENOMEM;

    file_obj_t *object = &((association *)self->registration)->object;
    object->fo_atime = status.st_atim;
    object->fo_mtime = status.st_mtim;
    object->fo_ctime = status.st_ctim;
    int result = port_associate(queue, PORT_SOURCE_FILE, (uintptr_t)object,
                                FILE_MODIFIED | FILE_ATTRIB, self->registration);
    return result < 0 && errno == EAGAIN ? GORI_EWATCHLIMIT : os_status(result);
}

void gori__os_sensor_end(os_descriptor queue, os_sensor *self) {
    association *ended = self->registration;
    self->registration = NULL;
    if (!ended || queue == OS_NO_DESCRIPTOR ||
        port_dissociate(queue, PORT_SOURCE_FILE, (uintptr_t)&ended->object) == 0) {
        gori__free(ended);
        return;
    }
    ended->sensor = NULL;
    port_send(queue, 0, ended); /* If the port is full, it is never safe to free. */
}
