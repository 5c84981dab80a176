/* Conditions whose waits can end at a time on the monotonic clock. */
#pragma once

#include "os/thread.h"

/* FreeBSD allocates for it. After a failure, it can still be woken and closed. */
int32_t gori__os_condition_open(os_condition *condition);
void gori__os_condition_close(os_condition *condition);

/* Returns false if the deadline, which may be GORI_FOREVER, has passed. */
bool gori__os_wait_until(os_condition *condition, os_mutex *mutex, int64_t deadline);
