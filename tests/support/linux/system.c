#include "support/system.h"

#include "support/files.h"
#include "support/posix/system.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_in_private_network;

int test_open_descriptors(void) {
    return test_count_entries("/proc/self/fd") - 1; /* One is the folder being read. */
}

int test_threads(void) {
    return test_count_entries("/proc/self/task");
}

void test_skip_on_qemu(const char *reason) {
    /* It makes up /proc/self/exe for the program, but not the thread's. */
    char path[PATH_MAX] = "";
    bool is_found = readlink("/proc/thread-self/exe", path, sizeof path - 1) > 0;
    if (is_found && strstr(strrchr(path, '/'), "/qemu-")) test_skip(reason);
}

void test_end_with_parent(void) {
    SYSTEM(prctl(PR_SET_PDEATHSIG, SIGKILL));
}

void test_refuse_system_call(long number, int error) {
    test_refuse_system_call_with(number, 0, error);
}

void test_refuse_system_call_with(long number, uint32_t flag, int error) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)number, flag ? 0 : 2, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, flag, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (uint32_t)error),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {COUNT_OF(steps), steps};
    SYSTEM(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
    if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &filter) != 0) {
        test_skip("this system does not allow seccomp filters");
    }
}

static void map_to_root(const char *path, unsigned outer_id) {
    char mapping[32];
    snprintf(mapping, sizeof mapping, "0 %u 1", outer_id);
    test_write_file(path, mapping);
}

/* Root needs no user namespace. Some systems grant one to others, but with no rights in it. */
static bool unshare_network(void) {
    if (unshare(CLONE_NEWNET | CLONE_NEWNS) == 0) return true;
    uid_t user = geteuid();
    gid_t group = getegid();
    if (unshare(CLONE_NEWUSER) != 0 || unshare(CLONE_NEWNET | CLONE_NEWNS) != 0) return false;
    test_write_file("/proc/self/setgroups", "deny");
    map_to_root("/proc/self/uid_map", user);
    map_to_root("/proc/self/gid_map", group);
    return true;
}

void test_enter_private_network(void) {
    if (!unshare_network()) test_skip("this system does not allow network namespaces");
    SYSTEM(mount("none", "/", NULL, MS_REC | MS_PRIVATE, NULL));
    int control = (int)SYSTEM(socket(AF_INET, SOCK_DGRAM, 0));
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    SYSTEM(ioctl(control, SIOCSIFFLAGS, &loopback));
    close(control);
    is_in_private_network = true;
}

void test_replace_system_file(const char *path, const char *text) {
    CHECK(is_in_private_network);
    char replacement[PATH_MAX];
    test_name_temporary(replacement);
    close((int)SYSTEM(mkstemp(replacement)));
    test_write_file(replacement, text);
    SYSTEM(mount(replacement, path, NULL, MS_BIND, NULL));
    SYSTEM(unlink(replacement));
}
