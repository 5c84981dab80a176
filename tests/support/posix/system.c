#include "support/system.h"

#include "support/posix/system.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch_folder[PATH_MAX];
static pid_t scratch_owner;
static struct rlimit descriptor_limit;

void test_skip_on_wine(const char *reason) {
    (void)reason;
}

void test_exhaust_descriptors(void) {
    /* Not 0, because poll() refuses more descriptors than the limit. */
    int lowest_free = (int)SYSTEM(dup(STDERR_FILENO));
    close(lowest_free);
    SYSTEM(getrlimit(RLIMIT_NOFILE, &descriptor_limit));
    struct rlimit lowered = {(rlim_t)lowest_free, descriptor_limit.rlim_max};
    SYSTEM(setrlimit(RLIMIT_NOFILE, &lowered));
}

void test_restore_descriptors(void) {
    SYSTEM(setrlimit(RLIMIT_NOFILE, &descriptor_limit));
}

pid_t test_start_child(void (*body)(void *argument), void *argument) {
    pid_t child = (pid_t)SYSTEM(fork());
    if (child > 0) return child;
    test_end_with_parent(); /* A parent that fails leaves nothing running. */
    body(argument);
    _exit(EXIT_SUCCESS);
}

void test_await_child(pid_t child) {
    int status = 0;
    EVENTUALLY(SYSTEM(waitpid(child, &status, WNOHANG)) == child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SKIPPED) _Exit(EXIT_SKIPPED);
    CHECK_EQUAL(status, 0);
}

void test_in_child(void (*body)(void *argument), void *argument) {
    test_await_child(test_start_child(body, argument));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

static void remove_scratch_folder(void) {
    if (getpid() != scratch_owner) return;
    SYSTEM(nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
}

void test_name_temporary(char out_path[PATH_MAX]) {
    const char *parent = getenv("TMPDIR");
    snprintf(out_path, PATH_MAX, "%s/gori-test-XXXXXX", parent ? parent : P_tmpdir);
}

const char *test_enter_scratch_folder(void) {
    CHECK(!scratch_owner);
    char made[PATH_MAX];
    test_name_temporary(made);
    CHECK(mkdtemp(made) && realpath(made, scratch_folder));
    scratch_owner = getpid();
    atexit(remove_scratch_folder);
    SYSTEM(chdir(scratch_folder));
    return scratch_folder;
}

void test_write_file(const char *path, const char *text) {
    int file = (int)SYSTEM(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644));
    CHECK_EQUAL(SYSTEM(write(file, text, strlen(text))), strlen(text));
    close(file);
}
