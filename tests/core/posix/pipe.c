/* FIFOs, SIGPIPE, and the kinds of descriptor. */
#include "core/pipe.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(pairs_need_free_descriptors) {
    int64_t pair[2];
    test_exhaust_descriptors();
    CHECK_EQUAL(gori_pipe_pair(0, &pair[0], &pair[1]), GORI_EMFILE);
    CHECK_EQUAL(gori_ipc_pair(0, &pair[0], &pair[1]), GORI_EMFILE);
    test_restore_descriptors();
}

TEST(descriptors_are_told_apart) {
    test_enter_scratch_folder();
    int64_t pipe_end;
    int64_t ipc;
    int64_t datagrams;
    int64_t other;
    int master;
    int slave;
    OK(gori_pipe_pair(0, &pipe_end, &other));
    OK(gori_ipc_pair(0, &ipc, &other));
    OK(gori_ipc_pair(GORI_PAIR_DATAGRAM, &datagrams, &other));
    CHECK_EQUAL(gori_pipe_pair(GORI_PAIR_DATAGRAM, &other, &other), GORI_EINVAL);
    test_open_pty(&master, &slave);
    const struct {
        int64_t descriptor;
        int32_t type;
        int32_t adopted;
    } cases[] = {
        {open("file", O_CREAT | O_RDWR, 0600), GORI_DESCRIPTOR_FILE, GORI_KIND_FILE_STREAM},
        {open(".", O_RDONLY), GORI_DESCRIPTOR_DIRECTORY, GORI_EISDIR},
        {open("/dev/null", O_RDONLY), GORI_DESCRIPTOR_DEVICE, GORI_KIND_FILE_STREAM},
        {master, GORI_DESCRIPTOR_TERMINAL, GORI_KIND_TERMINAL},
        {slave, GORI_DESCRIPTOR_TERMINAL, GORI_KIND_TERMINAL},
        {pipe_end, GORI_DESCRIPTOR_PIPE, GORI_KIND_PIPE},
        {ipc, GORI_DESCRIPTOR_IPC, GORI_KIND_IPC},
        {socket(AF_INET, SOCK_STREAM, 0), GORI_DESCRIPTOR_TCP, GORI_KIND_TCP},
        {socket(AF_INET, SOCK_DGRAM, 0), GORI_DESCRIPTOR_UDP, GORI_KIND_UDP},
        {datagrams, GORI_DESCRIPTOR_OTHER, GORI_ENOTSUP},
        {-1, GORI_EBADF, GORI_EBADF},
        {(int64_t)1 << 32, GORI_EBADF, GORI_EBADF},
    };
    gori_loop *loop = test_loop();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_EQUAL(gori_descriptor_classify(cases[i].descriptor), cases[i].type);
        gori_id id = gori_stream_adopt(loop, cases[i].descriptor, GORI_ADOPT_BORROW, NULL, 0);
        CHECK_EQUAL(id < 0 ? id : gori_id_kind(loop, id), cases[i].adopted);
        if (id > 0) CHECK_EQUAL(gori_handle_descriptor(loop, id), cases[i].descriptor);
    }
    test_loop_free(loop);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_EQUAL(gori_descriptor_classify(cases[i].descriptor), cases[i].type);
    }
}

static void write_to_a_closed_pipe(void) {
    gori_loop *loop = test_loop();
    ends pipe = open_pipe(loop);
    OK(gori_handle_close(loop, pipe.reader));
    CHECK_EQUAL(gori_stream_write(loop, pipe.writer, "x", 1, 0), GORI_EPIPE);
    test_loop_free(loop);
}

static bool is_sigpipe_pending(void) {
    sigset_t pending;
    SYSTEM(sigpending(&pending));
    return sigismember(&pending, SIGPIPE);
}

static void check_that_sigpipe_is_left_alone(void) {
    CHECK(signal(SIGPIPE, SIG_DFL) != SIG_ERR);
    write_to_a_closed_pipe();
    CHECK(signal(SIGPIPE, SIG_DFL) == SIG_DFL);

    sigset_t only;
    sigset_t before;
    sigemptyset(&only);
    sigaddset(&only, SIGPIPE);
    CHECK_EQUAL(pthread_sigmask(SIG_BLOCK, &only, &before), 0);
    CHECK(!sigismember(&before, SIGPIPE));
    write_to_a_closed_pipe();
    CHECK(!is_sigpipe_pending());

    CHECK_EQUAL(raise(SIGPIPE), 0);
    write_to_a_closed_pipe();
    CHECK(is_sigpipe_pending());
}

TEST(closed_pipe_raises_no_sigpipe_and_leaves_the_disposition) {
    check_that_sigpipe_is_left_alone();
}

TEST(fifo_open_both_ways_outlasts_its_writers) {
    test_enter_scratch_folder();
    gori_loop *loop = test_loop();
    OK(gori_fifo_make("fifo", 0600));
    gori_id reader = OK(gori_fifo_open(loop, "fifo", BOTH, NULL, 0));
    for (int i = 0; i < 2; i++) {
        test_write_file("fifo", "again");
        test_expect_text(loop, reader, "again");
    }
    OK(gori_stream_read_start(loop, reader));
    EXPECT_QUIET(loop);
    test_loop_free(loop);
}

TEST(fifo_writer_does_not_take_unread_bytes_for_the_end) {
    test_enter_scratch_folder();
    gori_loop *loop = test_loop();
    OK(gori_fifo_make("fifo", 0600));
    int reader = (int)SYSTEM(open("fifo", O_RDONLY | O_NONBLOCK));
    gori_id writer = OK(gori_fifo_open(loop, "fifo", GORI_DIRECTION_WRITE, NULL, 0));
    test_write_file("fifo", "unread");
    char byte;
    CHECK_EQUAL(gori_stream_read(loop, writer, &byte, 1), GORI_EAGAIN);
    OK(gori_stream_read_start(loop, writer));
    EXPECT_QUIET(loop);
    close(reader);
    test_loop_free(loop);
}

TEST(fifo_calls_name_what_is_wrong) {
    test_enter_scratch_folder();
    gori_loop *loop = test_loop();
    umask(022);
    OK(gori_fifo_make("fifo", 0666));
    struct stat facts;
    SYSTEM(stat("fifo", &facts));
    CHECK_EQUAL(facts.st_mode, S_IFIFO | 0644);
    test_write_file("file", "");

    CHECK_EQUAL(gori_fifo_make("fifo", 0600), GORI_EEXIST);
    CHECK_EQUAL(gori_fifo_make("no/fifo", 0600), GORI_ENOENT);
    CHECK_EQUAL(gori_fifo_make("other", 04600), GORI_EINVAL);
    CHECK_EQUAL(gori_fifo_make(NULL, 0600), GORI_EINVAL);
    CHECK_EQUAL(gori_fifo_open(loop, "none", BOTH, NULL, 0), GORI_ENOENT);
    CHECK_EQUAL(gori_fifo_open(loop, "file", BOTH, NULL, 0), GORI_ENOTSUP);
    CHECK_EQUAL(gori_fifo_open(loop, "fifo", 0, NULL, 0), GORI_EINVAL);
    CHECK_EQUAL(gori_fifo_open(loop, "fifo", 4, NULL, 0), GORI_EINVAL);
    CHECK_EQUAL(gori_fifo_open(loop, NULL, BOTH, NULL, 0), GORI_EINVAL);
    test_loop_free(loop);
}
