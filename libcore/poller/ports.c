/*
 * illumos's event ports. Taking a descriptor's event ends its whole association, so whatever else
 * was armed is associated again at once.
 *
 * Associating a descriptor that is ready queues its event, but wakes nobody who polls the port: not
 * a host, nor the port that this one is nested in. An event that is sent does, so one follows.
 */
#include "poller/poller.h"

#include "os/posix/engine.h"

#ifdef OS_HAS_PORTS
#include "os/posix/error.h"
#include "os/sunos/port.h"
#include "poller/ledger.h"
#include "poller/poll_bits.h"

/* A wait goes round until it has everything, because priorities must see all that is ready. */
enum { BATCH = 256, MAX_ROUNDS = 1024 };

typedef struct ports_poller {
    poller poller;
    ledger ledger; /* An entry's `wanted` holds poll()'s bits. */
    bool has_associated; /* Since the last flush. */
    bool has_sent; /* And that event is still in the port. */
} ports_poller;

static int32_t open_as(const poller_type *type, poller **out_poller) {
    ports_poller *self = gori__allocate_zeroed(sizeof *self);
    if (!self) return GORI_ENOMEM;
    self->poller.type = type;
    int32_t error = gori__os_port_open(&self->poller.descriptor);
    if (error) {
        gori__free(self);
        return error;
    }
    *out_poller = &self->poller;
    return GORI_OK;
}

static int32_t ports_open(poller **out_poller) {
    return open_as(&gori__ports_poller, out_poller);
}

/* A forked child shares the port, but its close ends only associations that it made itself. */
static void ports_close(poller *base) {
    gori__os_close(base->descriptor);
    gori__free(((ports_poller *)base)->ledger.entries);
    gori__free(base);
}

static int32_t associate(poller *self, os_descriptor descriptor, short wanted) {
    if (port_associate(self->descriptor, PORT_SOURCE_FD, (uintptr_t)descriptor, wanted, NULL) ==
        0) {
        ((ports_poller *)self)->has_associated = true;
        return GORI_OK;
    }
    if (errno == EBADFD) return GORI_EBADF;
    if (errno == EAGAIN) return GORI_ENOSPC; /* The limit process.max-port-events. */
    if (errno == ENXIO) return GORI_EPERM; /* A device whose driver cannot be polled. */
    return os_last_error();
}

static void dissociate(poller *self, os_descriptor descriptor) {
    port_dissociate(self->descriptor, PORT_SOURCE_FD, (uintptr_t)descriptor);
}

static int32_t ports_arm(poller *base, poller_watch *watch, unsigned events, uint64_t key) {
    ledger *book = &((ports_poller *)base)->ledger;
    int32_t error = watch->registration ? GORI_OK : ledger_make_room(book, watch->descriptor);
    if (!error && events) error = associate(base, watch->descriptor, poll_bits_of(events));
    if (error) return error;
    /* Hang-ups are reported even when nothing is asked for. */
    if (!events && watch->registration) dissociate(base, watch->descriptor);
    book->entries[watch->descriptor] = (ledger_entry){key, poll_bits_of(events)};
    watch->registration = 1;
    return GORI_OK;
}

static void ports_flush(poller *base) {
    ports_poller *self = (ports_poller *)base;
    if (self->has_associated && !self->has_sent && gori__os_port_has_events(base->descriptor)) {
        self->has_sent = port_send(base->descriptor, 0, NULL) == 0;
    }
    self->has_associated = false;
}

static void ports_remove(poller *base, poller_watch *watch) {
    dissociate(base, watch->descriptor);
    ((ports_poller *)base)->ledger.entries[watch->descriptor] = (ledger_entry){0};
}

static void pass_on(ports_poller *self, const port_event_t *event, poller_report report,
                    void *context) {
    if (event->portev_source == PORT_SOURCE_USER) {
        self->has_sent = false;
        return;
    }
    ledger_entry *entry = &self->ledger.entries[event->portev_object];
    if (!entry->key) return; /* An earlier report has had it removed. */
    unsigned events = poll_bits_take(&entry->wanted, event->portev_events);
    if (entry->wanted &&
        associate(&self->poller, (os_descriptor)event->portev_object, entry->wanted) != GORI_OK) {
        /* The owner will arm it again, and so learn why. */
        events = poll_bits_take(&entry->wanted, POLLERR);
    }
    report(context, entry->key, events);
}

static int32_t ports_collect(poller *base, int64_t timeout, poller_report report, void *context) {
    port_event_t found[BATCH];
    int32_t count = BATCH;
    for (int round = 0; count == BATCH && round < MAX_ROUNDS; round++) {
        count = gori__os_port_take(base->descriptor, found, BATCH, round == 0 ? timeout : 0);
        for (int i = 0; i < count; i++) pass_on((ports_poller *)base, &found[i], report, context);
    }
    return count < 0 ? count : GORI_OK;
}

static int32_t nested_arm(poller *base, poller_watch *watch, unsigned events, uint64_t key) {
    int32_t error = ports_arm(base, watch, events, key);
    ports_flush(base);
    return error;
}

static const poller_type nested_poller = {
    .name = GORI_POLLER_PORTS,
    .is_one_shot = true,
    .close = ports_close,
    .arm = nested_arm,
    .remove = ports_remove,
    .wait = ports_collect,
};

static int32_t nested_open(poller **out_poller) {
    return open_as(&nested_poller, out_poller);
}

const poller_type gori__ports_poller = {
    .name = GORI_POLLER_PORTS,
    .setting = "ports",
    .is_one_shot = true,
    .open = ports_open,
    .open_nested = nested_open,
    .close = ports_close,
    .arm = ports_arm,
    .remove = ports_remove,
    .wait = ports_collect,
    .flush = ports_flush,
};
#endif
