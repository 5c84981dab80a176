/* What the users of event ports share. */
#pragma once

#include "os/descriptor.h"

#include <port.h>

int32_t gori__os_port_open(os_descriptor *out_port);

bool gori__os_port_has_events(os_descriptor port);

/* Waits for at least one event, and returns how many it took. A signal ends the wait with none. */
int32_t gori__os_port_take(os_descriptor port, port_event_t *out_events, unsigned capacity,
                           int64_t timeout);
