/* File requests by path, against Linux's own calls and without some of them. */
#include "core/fs_path.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

static void check_stat_against_the_system(gori_loop *loop, const char *path, uint32_t type) {
    gori_stat found = test_stat(loop, path, GORI_FS_NO_FOLLOW);
    struct stat expected;
    SYSTEM(lstat(path, &expected));
    CHECK_EQUAL(found.type, type);
    CHECK_EQUAL(found.mode, expected.st_mode & 07777);
    CHECK_EQUAL(found.user, expected.st_uid);
    CHECK_EQUAL(found.group, expected.st_gid);
    CHECK_EQUAL(found.length, expected.st_size);
    CHECK_EQUAL(found.allocated, expected.st_blocks * 512);
    CHECK_EQUAL(found.block_size, expected.st_blksize);
    CHECK_EQUAL(found.links, expected.st_nlink);
    CHECK_EQUAL(found.device, expected.st_dev);
    CHECK_EQUAL(found.inode, expected.st_ino);
    CHECK_EQUAL(found.special_device, expected.st_rdev);
    CHECK_EQUAL(found.changed, expected.st_ctim.tv_sec * GORI_SECOND + expected.st_ctim.tv_nsec);
    CHECK(found.created <= found.changed);
}

static void check_stat_of_each_type(gori_loop *loop) {
    test_write_file("file", "hello");
    SYSTEM(symlink("file", "link"));
    SYSTEM(mkfifo("fifo", 0600));
    check_stat_against_the_system(loop, "file", GORI_FILE_REGULAR);
    check_stat_against_the_system(loop, "link", GORI_FILE_SYMLINK);
    check_stat_against_the_system(loop, "fifo", GORI_FILE_FIFO);
    check_stat_against_the_system(loop, ".", GORI_FILE_DIRECTORY);
    check_stat_against_the_system(loop, "/dev/null", GORI_FILE_CHARACTER_DEVICE);
    CHECK_EQUAL(test_stat(loop, "link", 0).length, 5);
    gori_event missing = EVENT_OF(loop, gori_fs_stat(loop, "missing", WITH(0)));
    CHECK(missing.result == GORI_ENOENT && !missing.data);
}

TEST_BOTH_WAYS(fs_stat_agrees_with_the_system) {
    check_stat_of_each_type(loop);
}

TEST_BOTH_WAYS(fs_stat_works_where_statx_is_forbidden) {
    if (sizeof(long) < sizeof(int64_t)) test_skip("a 32-bit C library needs statx for stat");
    test_refuse_system_call(SYS_statx, EPERM);
    check_stat_of_each_type(loop);
}

TEST_BOTH_WAYS(fs_stat_volume_agrees_with_the_system) {
    gori_event event = EVENT_OF(loop, gori_fs_stat_volume(loop, ".", WITH(0)));
    CHECK(event.kind == GORI_EVENT_VOLUME && event.result == GORI_OK);
    const gori_volume *found = event.data;
    struct statvfs expected;
    SYSTEM(statvfs(".", &expected));
    CHECK_EQUAL(found->total_bytes, expected.f_blocks * expected.f_frsize);
    CHECK_EQUAL(found->block_size, expected.f_bsize);
    CHECK(found->available_bytes <= found->free_bytes && found->free_bytes <= found->total_bytes);
    CHECK(found->type != 0 && found->free_files <= found->total_files);
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_stat_volume(loop, "missing", WITH(0))), GORI_ENOENT);
}

TEST_BOTH_WAYS(fs_names_may_be_any_bytes) {
    check_names(loop, "sp ace \xff\xfe 고리\n");
}

TEST_BOTH_WAYS(fs_times_are_set_to_the_nanosecond) {
    const int64_t later = 1234567890123456789;
    const int64_t before_1970 = -1500000001;
    test_write_file("a", "");
    SYSTEM(symlink("a", "link"));
    OK(RESULT_OF(loop, gori_fs_set_times(loop, "link", later, before_1970, WITH(0))));
    OK(RESULT_OF(loop, gori_fs_set_times(loop, "link", 1, 2, WITH(GORI_FS_NO_FOLLOW))));
    CHECK_EQUAL(test_stat(loop, "link", GORI_FS_NO_FOLLOW).modified, 2);
    CHECK_EQUAL(test_stat(loop, "a", 0).accessed, later);
    CHECK_EQUAL(test_stat(loop, "a", 0).modified, before_1970);

    gori_id file = test_open(loop, "a", 0);
    uint32_t flags = GORI_FS_KEEP_ACCESSED | GORI_FS_MODIFIED_NOW;
    OK(RESULT_OF(loop, gori_file_set_times(loop, file, 0, 0, WITH(flags))));
    gori_stat found = test_stat(loop, "a", 0);
    CHECK(found.accessed == later && found.modified == found.changed);
    flags = GORI_FS_ACCESSED_NOW | GORI_FS_KEEP_MODIFIED;
    OK(RESULT_OF(loop, gori_fs_set_times(loop, "a", 0, 0, WITH(flags))));
    CHECK(test_stat(loop, "a", 0).accessed >= found.modified);
    CHECK_EQUAL(test_stat(loop, "a", 0).modified, found.modified);
}

TEST_BOTH_WAYS(fs_file_that_does_not_know_its_length_is_read_and_copied_whole) {
    /* It comes a page at a time, and claims to be empty. */
    gori_event event = EVENT_OF(loop, gori_fs_read_file(loop, "/proc/self/smaps", 0, WITH(0)));
    CHECK(event.result > 8192 && strstr(event.data, "[stack]"));
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_copy(loop, "/proc/sys/kernel/ostype", "a", WITH(0))), 6);
    CHECK(test_file_has("a", "Linux\n"));
    CHECK(RESULT_OF(loop, gori_fs_copy(loop, "/proc/self/smaps", "b", WITH(0))) > 8192);
}

TEST_BOTH_WAYS(fs_replace_file_keeps_the_old_content_unless_the_new_is_synced) {
    test_write_file("a", "old");
    test_refuse_system_call(SYS_fsync, EIO);
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_replace_file(loop, "a", "new", 3, 0600, WITH(0))),
                GORI_EIO);
    CHECK(test_file_has("a", "old"));
    CHECK_EQUAL(test_count_entries("."), 1);
}

TEST_BOTH_WAYS(fs_copy_works_where_the_kernel_will_not_copy) {
    test_refuse_system_call(SYS_copy_file_range, ENOSYS);
    test_refuse_system_call(SYS_sendfile, ENOSYS);
    check_copying(loop);
}

static bool can_clone(const char *path) {
    int original = (int)SYSTEM(open(path, O_RDONLY));
    int copy = (int)SYSTEM(open("probe", O_WRONLY | O_CREAT, 0600));
    bool is_cloned = ioctl(copy, FICLONE, original) == 0;
    close(original);
    close(copy);
    return is_cloned;
}

TEST_BOTH_WAYS(fs_copy_clones_where_the_file_system_can) {
    test_write_file("a", "one");
    int64_t expected = can_clone("a") ? 3 : GORI_ENOTSUP;
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_copy(loop, "a", "new", WITH(GORI_FS_CLONE_ONLY))),
                expected);
}

TEST_BOTH_WAYS(fs_replace_does_not_follow_a_strangers_link_in_a_shared_folder) {
    enum { STRANGER = 12345 };
    test_write_file("precious", "old");
    test_make_directory("shared");
    SYSTEM(chmod("shared", 01777));
    SYSTEM(symlink("../precious", "shared/link"));
    SYSTEM(symlink("shared/link", "way"));
    OK(RESULT_OF(loop, gori_fs_replace_file(loop, "way", "own", 3, 0600, WITH(0))));
    CHECK(test_file_has("precious", "own"));

    if (lchown("shared/link", STRANGER, STRANGER) < 0) test_skip("the right to give a file away");
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_replace_file(loop, "way", "bad", 3, 0600, WITH(0))),
                GORI_EACCES);
    CHECK(test_file_has("precious", "own"));

    /* The folder's owner is trusted, and so is everybody where the folder is not sticky. */
    SYSTEM(chown("shared", STRANGER, STRANGER));
    OK(RESULT_OF(loop, gori_fs_replace_file(loop, "way", "one", 3, 0600, WITH(0))));
    SYSTEM(chown("shared", geteuid(), getegid()));
    SYSTEM(chmod("shared", 0777));
    OK(RESULT_OF(loop, gori_fs_replace_file(loop, "way", "two", 3, 0600, WITH(0))));
    CHECK(test_file_has("precious", "two"));
}

static int leased;

static void give_up_lease(int number) {
    (void)number;
    int saved = errno;
    fcntl(leased, F_SETLEASE, F_UNLCK);
    errno = saved;
}

TEST_BOTH_WAYS(copy_waits_for_the_holder_of_a_lease) {
    test_write_file("original", "content");
    SYSTEM(sigaction(SIGIO, &(struct sigaction){.sa_handler = give_up_lease}, NULL));
    leased = (int)SYSTEM(open("original", O_RDWR));
    if (fcntl(leased, F_SETLEASE, F_WRLCK) < 0) test_skip("the file system has no leases");
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_copy(loop, "original", "copy", WITH(0))), 7);
    CHECK(test_file_has("copy", "content"));
    close(leased);
}

/* Btrfs answers so if only one of the two files has checksums. */
TEST_BOTH_WAYS(clone_that_is_called_invalid_leaves_the_old_content) {
    test_write_file("original", "content");
    test_refuse_system_call(SYS_ioctl, EINVAL);
    const char *const olds[] = {"the longer one", "short"};
    for (size_t i = 0; i < COUNT_OF(olds); i++) {
        test_write_file("copy", olds[i]);
        int64_t result =
            RESULT_OF(loop, gori_fs_copy(loop, "original", "copy", WITH(GORI_FS_CLONE_ONLY)));
        CHECK(test_file_has("copy", olds[i]));
        CHECK_EQUAL(result, GORI_ENOTSUP);
    }
}

TEST_BOTH_WAYS(refused_clone_leaves_the_old_mode) {
    test_write_file("original", "secret");
    test_write_file("copy", "old");
    SYSTEM(chmod("original", 0600));
    SYSTEM(chmod("copy", 04755));
    test_refuse_system_call(SYS_ioctl, EOPNOTSUPP);
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_copy(loop, "original", "copy", WITH(GORI_FS_CLONE_ONLY))),
                GORI_ENOTSUP);
    struct stat status;
    SYSTEM(stat("copy", &status));
    CHECK_EQUAL(status.st_mode & 07777, 04755);
}

TEST_BOTH_WAYS(clone_is_not_tried_before_the_mode_is_set) {
    test_write_file("original", "secret");
    test_write_file("copy", "old");
    test_refuse_system_call(SYS_fchmod, EIO);
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_copy(loop, "original", "copy", WITH(GORI_FS_CLONE_ONLY))),
                GORI_EIO);
    CHECK(test_file_has("copy", "old"));
}

TEST_BOTH_WAYS(clone_does_not_fail_over_a_mode_once_the_old_content_is_gone) {
    test_write_file("original", "content");
    if (!can_clone("original")) test_skip("the file system cannot share blocks");
    test_write_file("copy", "old");
    test_refuse_system_call(SYS_fchmod, EPERM);
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_copy(loop, "original", "copy", WITH(GORI_FS_CLONE_ONLY))),
                7);
    CHECK(test_file_has("copy", "content"));
}

TEST_BOTH_WAYS(keeping_both_times_still_needs_the_file) {
    const uint32_t both = GORI_FS_KEEP_ACCESSED | GORI_FS_KEEP_MODIFIED;
    SYSTEM(symlink("missing", "link"));
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_set_times(loop, "link", 0, 0, WITH(both))), GORI_ENOENT);
    OK(RESULT_OF(loop, gori_fs_set_times(loop, "link", 0, 0, WITH(both | GORI_FS_NO_FOLLOW))));
}
