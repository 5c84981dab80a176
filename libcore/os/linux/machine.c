/* The machine's CPUs, memory and uptime. */
#include "base/shortage.h"
#include "os/linux/cgroup.h"
#include "os/linux/procfs.h"
#include "os/posix/error.h"
#include "os/posix/time.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>
#include <unistd.h>

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* The caller takes no error, so in a shortage the last reading stands, or else the least quota. */
static int32_t cpu_quota(void) {
    static _Atomic int32_t last_read = 1;
    int64_t quota = gori__os_cgroup_cpus();
    if (quota >= 0) atomic_store(&last_read, (int32_t)least(quota, INT32_MAX));
    return atomic_load(&last_read);
}

int32_t gori_system_usable_cpus(void) {
    int64_t cpus = gori_thread_affinity(NULL, NULL, 0);
    if (cpus < 1) cpus = sysconf(_SC_NPROCESSORS_ONLN);
    return cpus < 1 ? 1 : (int32_t)least(cpus, cpu_quota());
}

typedef struct cpu_list {
    gori_cpu *cpus;
    size_t capacity;
    size_t count;
    gori_cpu *described; /* The one that /proc/cpuinfo is on, if it fitted. */
} cpu_list;

/* "cpu0 USER NICE SYSTEM IDLE IOWAIT IRQ ...", in ticks. */
static bool read_times(void *context, char *line) {
    cpu_list *self = context;
    if (strncmp(line, "cpu", 3) != 0) return false;
    if (!isdigit((unsigned char)line[3]) || self->count++ >= self->capacity) return true;

    uint32_t number = (uint32_t)strtoul(line + 3, &line, 10);
    int64_t tick = GORI_SECOND / sysconf(_SC_CLK_TCK);
    int64_t times[6];
    for (size_t i = 0; i < COUNT_OF(times); i++) times[i] = strtoll(line, &line, 10) * tick;
    self->cpus[self->count - 1] = (gori_cpu){.number = number,
                                             .user_time = times[0],
                                             .nice_time = times[1],
                                             .system_time = times[2],
                                             .idle_time = times[3],
                                             .interrupt_time = times[5]};
    return true;
}

static int compare_numbers(const void *number, const void *cpu) {
    return (int)(*(const long *)number - (long)((const gori_cpu *)cpu)->number);
}

/* "KEY : VALUE", with keys that differ among architectures. */
static bool read_description(void *context, char *line) {
    cpu_list *self = context;
    char *value = line;
    strsep(&value, ":");
    if (!value) return true;
    value += strspn(value, " ");
    size_t length = strlen(line);
    while (length && (line[length - 1] == '\t' || line[length - 1] == ' ')) line[--length] = '\0';

    gori_cpu *cpu = self->described;
    if (!strcmp(line, "processor") || !strcmp(line, "cpu number")) {
        long number = strtol(value, NULL, 10);
        self->described = bsearch(&number, self->cpus, min_size(self->count, self->capacity),
                                  sizeof *self->cpus, compare_numbers);
    } else if (cpu && (!strcmp(line, "model name") || !strcmp(line, "cpu model") ||
                       !strcmp(line, "cpu") || !strcmp(line, "uarch"))) {
        snprintf(cpu->model, sizeof cpu->model, "%s", value);
    } else if (cpu && (!strcmp(line, "cpu MHz") || !strcmp(line, "cpu MHz dynamic") ||
                       !strcmp(line, "clock"))) {
        cpu->megahertz = (uint32_t)strtoul(value, NULL, 10);
    }
    return true;
}

static void read_frequency(gori_cpu *cpu) {
    char path[80];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%" PRIu32 "/cpufreq/scaling_cur_freq",
             cpu->number);
    int64_t kilohertz = gori__os_read_number(path, "", 0);
    if (kilohertz > 0) cpu->megahertz = (uint32_t)(kilohertz / 1000);
}

int64_t gori_system_cpus(gori_cpu *out_cpus, size_t capacity) {
    if (!out_cpus && capacity) return GORI_EINVAL;
    cpu_list self = {.cpus = out_cpus, .capacity = capacity};
    int32_t error = gori__os_each_line("/proc/stat", read_times, &self);
    if (error) return error;
    if (capacity) error = gori__os_each_line("/proc/cpuinfo", read_description, &self);
    if (is_shortage(error)) return error;
    for (size_t i = 0; i < min_size(self.count, capacity); i++) {
        if (!out_cpus[i].megahertz) read_frequency(&out_cpus[i]);
    }
    return (int64_t)self.count;
}

/* /proc counts the caches that can be dropped, and a container may show its own share there. */
static int64_t machine_memory(bool is_total) {
    int64_t kibibytes =
        gori__os_read_number("/proc/meminfo", is_total ? "MemTotal:" : "MemAvailable:", 0);
    if (kibibytes >= 0) return kibibytes * 1024;
    struct sysinfo facts;
    if (sysinfo(&facts) < 0) return os_last_error();
    return (int64_t)(is_total ? facts.totalram : facts.freeram) * facts.mem_unit;
}

int64_t gori_system_memory(uint32_t amount) {
    switch (amount) {
    case GORI_MEMORY_USABLE:
        return least(machine_memory(true), gori__os_cgroup_memory().limit);
    case GORI_MEMORY_AVAILABLE:
        return least(machine_memory(false), gori__os_cgroup_memory().room);
    case GORI_MEMORY_TOTAL:
        return machine_memory(true);
    case GORI_MEMORY_FREE:
        return machine_memory(false);
    case GORI_MEMORY_LIMIT: {
        int64_t limit = gori__os_cgroup_memory().limit;
        return limit == INT64_MAX ? 0 : limit;
    }
    default:
        return GORI_EINVAL;
    }
}

int64_t gori_system_uptime(void) {
    struct timespec time;
    return clock_gettime(CLOCK_BOOTTIME, &time) < 0 ? os_last_error() : os_nanoseconds(time);
}
