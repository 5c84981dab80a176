/* What this process's control groups allow it, in either version, with all their ancestors. */
#pragma once

#include "base/compiler.h"

/*
 * Each of these is INT64_MAX where nothing sets a limit, or none can be read, and an error if a
 * lack of descriptors or memory kept a file from being read.
 */

/* In whole CPUs, rounded up. */
int64_t gori__os_cgroup_cpus(void);

typedef struct os_memory_limit {
    int64_t limit;
    int64_t room; /* What is left, counting cached files that can be dropped at once. */
} os_memory_limit;

os_memory_limit gori__os_cgroup_memory(void);
