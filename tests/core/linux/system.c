/* Facts about the machine. Control groups are played by files in a private mount namespace. */
#include "support/fixtures.h"

#include <linux/rtnetlink.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

#define MIB ((int64_t)1 << 20)

static char text[512];

static void put(const char *path, const char *content) {
    char folder[256];
    for (const char *end = path; (end = strchr(end + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(end - path), path);
        mkdir(folder, 0755);
    }
    test_write_file(path, content);
}

static void hide_proc(void) {
    test_enter_private_network();
    SYSTEM(mount("none", "/proc", "tmpfs", 0, NULL));
    put("/proc/meminfo", "MemTotal: 1048576 kB\nMemFree: 1024 kB\nMemAvailable: 524288 kB\n");
}

/* The sanitizers read the real one at exit. */
static void restore_proc(void) {
    SYSTEM(umount("/proc"));
}

static int64_t cpus_up_to(int64_t quota) {
    int64_t allowed = OK(gori_thread_affinity(NULL, NULL, 0));
    return allowed < quota ? allowed : quota;
}

TEST(system_limits_are_the_tightest_of_a_group_and_its_ancestors) {
    hide_proc();
    put("/proc/self/cgroup", "1:name=systemd:/other\n0::/a/b:c\n");
    put("/proc/self/mountinfo", "20 1 8:1 / / rw - ext4 /dev/a rw\n"
                                "30 20 0:2 / /proc/my\\040groups rw shared:4 - cgroup2 none rw\n");
    put("/proc/my groups/a/b:c/cpu.max", "max 100000\n");
    put("/proc/my groups/a/b:c/memory.max", "max\n");
    CHECK_EQUAL(gori_system_usable_cpus(), cpus_up_to(INT64_MAX));
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_LIMIT), 0);
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_USABLE), 1024 * MIB);
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_AVAILABLE), 512 * MIB);

    put("/proc/my groups/a/b:c/cpu.max", "100001 100000\n");
    CHECK_EQUAL(gori_system_usable_cpus(), cpus_up_to(2));
    put("/proc/my groups/a/cpu.max", "20000 100000\n");
    CHECK_EQUAL(gori_system_usable_cpus(), 1);

    put("/proc/my groups/a/b:c/memory.high", "104857600\n");
    put("/proc/my groups/a/b:c/memory.current", "10485760\n");
    put("/proc/my groups/a/memory.max", "209715200\n");
    put("/proc/my groups/a/memory.current", "199229440\n");
    put("/proc/my groups/a/memory.stat", "active_file 7\ninactive_file 20971520\n");
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_LIMIT), 100 * MIB);
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_USABLE), 100 * MIB);
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_AVAILABLE), 30 * MIB);
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_TOTAL), 1024 * MIB);
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_FREE), 512 * MIB);
    put("/proc/my groups/a/b:c/memory.current", "999999999\n");
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_AVAILABLE), 0);
    restore_proc();
}

TEST(system_limits_are_found_in_a_container_with_old_control_groups) {
    hide_proc();
    put("/proc/self/cgroup", "5:cpuset:/\n4:memory:/box/1\n3:cpu,cpuacct:/box/1/job\n0::/\n");
    put("/proc/self/mountinfo", "1 0 0:1 / /proc/set rw - cgroup cgroup rw,cpuset\n"
                                "2 0 0:2 /box/10 /proc/wrong rw - cgroup cgroup rw,memory\n"
                                "3 0 0:2 /box/1 /proc/memory rw - cgroup cgroup rw,memory\n"
                                "4 0 0:3 /box/1 /proc/cpu rw - cgroup cgroup rw,cpu,cpuacct\n");
    put("/proc/cpu/job/cpu.cfs_quota_us", "-1\n");
    put("/proc/cpu/job/cpu.cfs_period_us", "100000\n");
    put("/proc/memory/memory.limit_in_bytes", "9223372036854771712\n");
    CHECK_EQUAL(gori_system_usable_cpus(), cpus_up_to(INT64_MAX));
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_LIMIT), 0);

    put("/proc/cpu/job/cpu.cfs_quota_us", "100000\n");
    put("/proc/memory/memory.limit_in_bytes", "67108864\n");
    put("/proc/memory/memory.usage_in_bytes", "8388608\n");
    put("/proc/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 4194304\n");
    CHECK_EQUAL(gori_system_usable_cpus(), 1);
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_USABLE), 64 * MIB);
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_AVAILABLE), 60 * MIB);
    restore_proc();
}

TEST(system_limits_of_a_group_below_the_own_one_do_not_count) {
    hide_proc();
    put("/proc/self/mountinfo", "30 20 0:2 / /proc/groups rw - cgroup2 none rw\n");
    put("/proc/groups/memory.max", "1048576\n");
    /* The process has been moved out of its namespace's root, to that one's parent. */
    put("/proc/self/cgroup", "0::/..\n");
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_LIMIT), 0);
    restore_proc();
}

static int32_t usable_cpus_without_descriptors(void) {
    test_exhaust_descriptors();
    int32_t cpus = gori_system_usable_cpus();
    test_restore_descriptors();
    return cpus;
}

TEST(lack_of_descriptors_is_not_taken_for_no_cpu_quota) {
    hide_proc();
    put("/proc/self/cgroup", "0::/\n");
    put("/proc/self/mountinfo", "30 20 0:2 / /proc/groups rw - cgroup2 none rw\n");
    put("/proc/groups/cpu.max", "100000 100000\n");
    CHECK_EQUAL(usable_cpus_without_descriptors(), 1);
    CHECK_EQUAL(gori_system_usable_cpus(), 1);
    CHECK_EQUAL(usable_cpus_without_descriptors(), 1);

    put("/proc/groups/cpu.max", "max 100000\n");
    CHECK_EQUAL(gori_system_usable_cpus(), cpus_up_to(INT64_MAX));
    CHECK_EQUAL(usable_cpus_without_descriptors(), cpus_up_to(INT64_MAX));
    restore_proc();
}

TEST(system_facts_survive_a_missing_or_garbled_proc) {
    hide_proc();
    SYSTEM(unlink("/proc/meminfo"));
    CHECK_EQUAL(gori_system_cpus(NULL, 0), GORI_ENOENT);
    CHECK_EQUAL(gori_self_set_title("x"), GORI_ENOTSUP);
    put("/proc/self/cgroup", "\n:\nnonsense\n0::/x");
    put("/proc/self/mountinfo", " - \n1 2 - cgroup2\n1 - cgroup2 a b\n\\");
    struct sysinfo facts;
    SYSTEM(sysinfo(&facts));
    CHECK_EQUAL(gori_system_memory(GORI_MEMORY_USABLE), (uint64_t)facts.totalram * facts.mem_unit);
    CHECK_EQUAL(gori_system_usable_cpus(), cpus_up_to(INT64_MAX));
    restore_proc();
}

TEST(system_cpus_are_matched_by_number_when_some_are_offline) {
    hide_proc();
    put("/proc/stat", "cpu  9 9 9 9 9 9\ncpu0 1 2 3 4 5 6 7\ncpu2 100 0 0 0 0 0\nintr 1\n");
    put("/proc/cpuinfo",
        "processor\t: 0\ncpu family\t: 6\nmodel name\t: Big: 1\ncpu MHz\t\t: 2400.5\n\n"
        "processor\t: 2\nmodel name\t: Little\ncpu MHz\t\t: 800.0\n");
    gori_cpu cpus[2] = {0};
    CHECK_EQUAL(gori_system_cpus(cpus, 1), 2);
    CHECK_EQUAL(cpus[1].number, 0);
    CHECK_EQUAL(gori_system_cpus(cpus, 2), 2);
    int64_t tick = GORI_SECOND / sysconf(_SC_CLK_TCK);
    CHECK(cpus[0].user_time == tick && cpus[0].nice_time == 2 * tick);
    CHECK(cpus[0].system_time == 3 * tick && cpus[0].idle_time == 4 * tick);
    CHECK_EQUAL(cpus[0].interrupt_time, 6 * tick);
    CHECK_TEXT(cpus[0].model, "Big: 1");
    CHECK_EQUAL(cpus[0].megahertz, 2400);
    CHECK_EQUAL(cpus[1].number, 2);
    CHECK_TEXT(cpus[1].model, "Little");
    restore_proc();
}

TEST(system_cpus_have_a_frequency_in_each_architectures_words) {
    static const struct {
        const char *description;
        const char *model;
    } rows[] = {
        {"processor\t: 3\ncpu\t\t: POWER9, altivec supported\nclock\t\t: 2300.000000MHz\n\n"
         "timebase\t: 512000000\nmodel\t\t: A board\n",
         "POWER9, altivec supported"},
        {"# processors    : 1\nprocessor 3: version = FF,  machine = 8561\n\n"
         "cpu number      : 3\ncpu cores       : 1\n"
         "cpu MHz dynamic : 2300\ncpu MHz static  : 5200\n",
         ""},
    };
    hide_proc();
    put("/proc/stat", "cpu3 1 2 3 4 5 6 7\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        put("/proc/cpuinfo", rows[i].description);
        gori_cpu cpu;
        CHECK_EQUAL(gori_system_cpus(&cpu, 1), 1);
        CHECK_EQUAL(cpu.megahertz, 2300);
        CHECK_TEXT(cpu.model, rows[i].model);
    }
    restore_proc();
}

TEST(system_host_name_is_cut_to_fit_and_counted_in_full) {
    test_enter_private_network();
    SYSTEM(unshare(CLONE_NEWUTS));
    SYSTEM(sethostname("a-long-host", 11));
    CHECK_EQUAL(gori_system_host_name(NULL, 0), 11);
    CHECK_EQUAL(gori_system_host_name(text, 7), 11);
    CHECK_TEXT(text, "a-long");
}

TEST(system_interfaces_list_each_address_with_its_link) {
    test_enter_private_network();
    int control = (int)SYSTEM(socket(AF_INET, SOCK_DGRAM, 0));
    struct ifreq alias = {.ifr_name = "lo:1"};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(0xC0000201)}};
    memcpy(&alias.ifr_addr, &address, sizeof address);
    SYSTEM(ioctl(control, SIOCSIFADDR, &alias));
    close(control);

    gori_interface found[4];
    int64_t count = OK(gori_system_interfaces(found, 4));
    CHECK(count == 2 || count == 3); /* The third is ::1. */
    CHECK_EQUAL(gori_system_interfaces(NULL, 0), count);
    const char *const expected[] = {"lo 127.0.0.1/8", "lo:1 192.0.2.1/24", "lo ::1/128"};
    for (int i = 0; i < count; i++) {
        char host[GORI_ADDRESS_TEXT_SIZE];
        OK(gori_address_format(&found[i].address, host, sizeof host));
        snprintf(text, sizeof text, "%.16s %s/%u", found[i].name, host, found[i].prefix_length);
        CHECK_TEXT(text, expected[i]);
        CHECK_EQUAL(found[i].flags, GORI_INTERFACE_LOOPBACK);
        CHECK_EQUAL(found[i].hardware_size, 6);
        OK(gori_system_interface_name(found[i].index, text, sizeof text));
        CHECK_TEXT(text, "lo");
    }
    CHECK_EQUAL(gori_system_interface_name(99999, text, sizeof text), GORI_ENODEV);
}

TEST(system_interfaces_find_the_link_of_an_address_with_any_label) {
    test_enter_private_network();
    enum { LABELLED = 200 }; /* More than one reply from the kernel holds. */
    uint32_t loopback = if_nametoindex("lo");
    int control = (int)SYSTEM(socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE));
    for (int i = 1; i <= LABELLED; i++) {
        struct {
            struct nlmsghdr header;
            struct ifaddrmsg subject;
            struct rtattr address_header;
            uint8_t address[4];
            struct rtattr label_header;
            char label[4];
        } request = {{sizeof request, RTM_NEWADDR, NLM_F_REQUEST | NLM_F_CREATE, 0, 0},
                     {.ifa_family = AF_INET, .ifa_prefixlen = 32, .ifa_index = loopback},
                     {RTA_LENGTH(4), IFA_LOCAL},
                     {192, 0, 2, (uint8_t)i},
                     {RTA_LENGTH(4), IFA_LABEL},
                     "vip"};
        SYSTEM(send(control, &request, sizeof request, 0));
    }
    close(control);

    static gori_interface found[LABELLED + 2];
    int64_t count = OK(gori_system_interfaces(found, COUNT_OF(found)));
    CHECK(count <= LABELLED + 2);
    int labelled = 0;
    for (int i = 0; i < count; i++) {
        labelled += strcmp(found[i].name, "vip") == 0;
        CHECK_EQUAL(found[i].index, loopback);
        CHECK_EQUAL(found[i].hardware_size, 6);
    }
    CHECK_EQUAL(labelled, LABELLED);
}

TEST(system_facts_are_those_of_the_kernel) {
    struct sysinfo facts;
    int64_t before = OK(gori_system_uptime());
    SYSTEM(sysinfo(&facts));
    CHECK(before / GORI_SECOND <= (int64_t)facts.uptime);
    CHECK((int64_t)facts.uptime <= gori_system_uptime() / GORI_SECOND + 1);

    gori_load load;
    double expected[3];
    EVENTUALLY(gori_system_load(&load) == GORI_OK && getloadavg(expected, 3) == 3 &&
               load.one_minute == expected[0] && load.five_minutes == expected[1] &&
               load.fifteen_minutes == expected[2]);

    struct utsname names;
    SYSTEM(uname(&names));
    const char *const parts[] = {names.sysname, names.release, names.version, names.machine};
    for (uint32_t part = GORI_UNAME_SYSTEM; part <= GORI_UNAME_MACHINE; part++) {
        OK(gori_system_uname(part, text, sizeof text));
        CHECK_TEXT(text, parts[part]);
    }
}

TEST(lack_of_descriptors_is_not_taken_for_no_load_or_no_interface) {
    gori_load load;
    gori_address address;
    OK(gori_address_parse("fe80::1%lo", 0, &address));
    uint32_t index = address.scope;

    test_exhaust_descriptors();
    int32_t parsed = gori_address_parse("fe80::1%lo", 0, &address);
    int64_t named = gori_system_interface_name(index, NULL, 0);
    double averages[1];
    /* Some C libraries need no descriptor for this. */
    int32_t expected = getloadavg(averages, 1) < 0 ? GORI_EMFILE : GORI_OK;
    int32_t loaded = gori_system_load(&load);
    test_restore_descriptors();
    CHECK_EQUAL(loaded, expected);
    CHECK_EQUAL(parsed, GORI_EMFILE);
    CHECK_EQUAL(named, GORI_EMFILE);
}
