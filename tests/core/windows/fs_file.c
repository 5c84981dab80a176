/* Files on Windows' own sorts of handle. */
#include "core/fs_file.h"
#include "core/fs_path.h"
#include "support/windows/paths.h"

#include <stdio.h>

TEST_BOTH_WAYS(file_that_is_overlapped_has_a_position_and_spares_its_completion_port) {
    HANDLE handle =
        test_create_file("a", GENERIC_READ | GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OVERLAPPED);
    HANDLE port = CreateIoCompletionPort(handle, NULL, 0, 1);
    CHECK(port);
    gori_id file = OK(gori_file_adopt(loop, HandleToLong(handle), 0, NULL, 0));
    write_text(loop, file, GORI_FILE_POSITION, "hello");
    write_text(loop, file, 1, "ipp");
    write_text(loop, file, GORI_FILE_POSITION, "!");
    check_read(loop, file, 0, 100, "hippo!");
    check_read(loop, file, GORI_FILE_POSITION, 100, "");

    OVERLAPPED_ENTRY entry;
    ULONG count;
    CHECK(!GetQueuedCompletionStatusEx(port, &entry, 1, &count, 0, FALSE));
    CloseHandle(port);
}

TEST_BOTH_WAYS(file_that_is_the_null_device_takes_all_and_gives_nothing) {
    gori_id file = OK(test_open(loop, "NUL", UPDATE | GORI_OPEN_TRUNCATE));
    write_text(loop, file, GORI_FILE_POSITION, "gone");
    check_read(loop, file, 0, 4, "");
    CHECK_EQUAL(test_stat(loop, "NUL", 0).type, GORI_FILE_CHARACTER_DEVICE);
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_copy(loop, "NUL", "a", WITH(0))), GORI_ENOTSUP);
    CHECK_EQUAL(RESULT_OF(loop, gori_fs_replace_file(loop, "NUL", "x", 1, 0666, WITH(0))),
                GORI_ENOTSUP);
    CHECK_EQUAL(test_count_entries("."), 0);
}

TEST_BOTH_WAYS(file_that_is_a_named_pipe_need_not_wait) {
    gori_id file = OK(test_open(loop, test_make_blocker(), GORI_OPEN_NONBLOCKING));
    CHECK_EQUAL(RESULT_OF(loop, gori_file_read(loop, file, GORI_FILE_POSITION, 1, WITH(0))),
                GORI_EAGAIN);
    CHECK_EQUAL(RESULT_OF(loop, gori_file_seek(loop, file, 0, GORI_SEEK_START, WITH(0))),
                GORI_ESPIPE);
    test_release_blocker();
    check_read(loop, file, GORI_FILE_POSITION, 1, "");
}

TEST_BOTH_WAYS(file_that_is_to_keep_its_time_of_access_opens_with_its_times_unchanged) {
    test_write_file("a", "hello");
    int64_t tomorrow = test_tomorrow();
    OK(RESULT_OF(loop, gori_fs_set_times(loop, "a", tomorrow, GORI_SECOND, WITH(0))));
    check_read(loop, OK(test_open(loop, "a", GORI_OPEN_NO_ACCESS_TIME)), 0, 9, "hello");
    gori_stat found = test_stat(loop, "a", 0);
    CHECK(found.accessed == tomorrow && found.modified == GORI_SECOND);
}

TEST_BOTH_WAYS(file_that_is_a_named_pipe_can_be_appended_to) {
    char path[64];
    snprintf(path, sizeof path, "\\\\.\\pipe\\gori-test-appended-%lu", GetCurrentProcessId());
    HANDLE server = CreateNamedPipeW(test_wide(path), PIPE_ACCESS_INBOUND, 0, 1, 0, PAGE, 0, NULL);
    CHECK(server != INVALID_HANDLE_VALUE);
    write_text(loop, OK(test_open(loop, path, GORI_OPEN_APPEND)), GORI_FILE_POSITION, "x");
    char byte;
    DWORD count;
    CHECK(ReadFile(server, &byte, 1, &count, NULL) && count == 1 && byte == 'x');
    CloseHandle(server);
}

TEST_BOTH_WAYS(file_that_is_direct_opens_for_writing_but_not_for_appending) {
    CHECK_EQUAL(test_open(loop, "a", GORI_OPEN_CREATE | GORI_OPEN_APPEND | GORI_OPEN_DIRECT),
                GORI_EINVAL);
    CHECK_EQUAL(test_count_entries("."), 0);
    OK(test_open(loop, "a", UPDATE | GORI_OPEN_DIRECT));
}
