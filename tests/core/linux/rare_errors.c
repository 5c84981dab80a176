/* Errors that the manual pages list, and that nothing here can be made to cause. */
#include "native.h"
#include "support/fixtures.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

/* These take the place of the C library's, and differ only while `planted` is set. */
int accept_or_fail(int listener, void *address, void *size, int flags) __asm__("accept4");
int find_user_or_fail(const char *name, void *user, char *room, size_t size,
                      void **out_found) __asm__("getpwnam_r");
ssize_t send_or_fail(int socket, const void *data, size_t size, int flags) __asm__("send");

static int planted;

static void find_original(const char *name, void *out_function) {
    void *found = dlsym(RTLD_NEXT, name);
    CHECK(found != NULL);
    memcpy(out_function, (const void *)&found, sizeof found);
}

int accept_or_fail(int listener, void *address, void *size, int flags) {
    int (*original)(int, void *, void *, int);
    find_original("accept4", (void *)&original);
    int accepted = original(listener, address, size, flags);
    if (accepted < 0 || !planted) return accepted;
    close(accepted);
    errno = planted;
    planted = 0;
    return -1;
}

int find_user_or_fail(const char *name, void *user, char *room, size_t size, void **out_found) {
    int (*original)(const char *, void *, char *, size_t, void **);
    find_original("getpwnam_r", (void *)&original);
    *out_found = NULL;
    return planted ? planted : original(name, user, room, size, out_found);
}

ssize_t send_or_fail(int socket, const void *data, size_t size, int flags) {
    if (!planted) return sendto(socket, data, size, flags, NULL, 0);
    errno = planted;
    return -1;
}

static const int connections_faults[] = {
    ECONNABORTED, ENETDOWN,    EPROTO, ENOPROTOOPT, EHOSTDOWN,       ENONET,         EHOSTUNREACH,
    EOPNOTSUPP,   ENETUNREACH, EPERM,  ETIMEDOUT,   EPROTONOSUPPORT, ESOCKTNOSUPPORT};

TEST(connection_that_failed_while_it_waited_is_passed_over) {
    gori_loop *loop = test_loop();
    gori_id listener = OK(gori_tcp_listen(loop, "127.0.0.1", 0, 0, NULL, 0));
    for (size_t i = 0; i < COUNT_OF(connections_faults); i++) {
        test_close_descriptor(test_dial(test_port(loop, listener)));
        test_close_descriptor(test_dial(test_port(loop, listener)));
        planted = connections_faults[i];
        CHECK_EQUAL(EXPECT(loop, GORI_EVENT_CONNECTION, listener).result, GORI_OK);
        CHECK_EQUAL(planted, 0);
        OK(gori_stream_accept(loop, listener, NULL, 0));
    }
    test_loop_free(loop);
}

TEST(failed_connection_does_not_make_a_blocking_listener_wait_for_the_next) {
    gori_loop *loop = test_loop();
    int socket = test_socket(AF_INET, SOCK_STREAM);
    struct sockaddr_in local = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    SYSTEM(bind(socket, (struct sockaddr *)&local, sizeof local));
    SYSTEM(listen(socket, 1));
    gori_id listener = OK(gori_stream_adopt(loop, socket, GORI_ADOPT_BORROW, NULL, 0));
    test_close_descriptor(test_dial(test_port(loop, listener)));
    test_await_descriptor(socket, POLLIN);

    planted = ECONNABORTED;
    EXPECT_QUIET(loop);
    CHECK_EQUAL(planted, 0);
    OK(gori_handle_close(loop, listener));
    close(socket);
    test_loop_free(loop);
}

TEST(each_way_of_saying_that_a_user_is_unknown_gives_enoent) {
    static const int ways[] = {ENOENT, ESRCH, EBADF, EPERM};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        planted = ways[i];
        CHECK_EQUAL(gori_user_find("somebody"), GORI_ENOENT);
    }
    planted = EIO;
    CHECK_EQUAL(gori_user_find("somebody"), GORI_EIO);
}

TEST(errno_without_a_code_of_its_own_gives_the_nearest) {
    CHECK_EQUAL(gori_error_from_errno(ENONET), GORI_EHOSTUNREACH);
    CHECK_EQUAL(gori_error_from_errno(ELIBBAD), GORI_ENOEXEC);
    CHECK_EQUAL(gori_error_from_errno(ENOLCK), GORI_ENOBUFS);
    CHECK_EQUAL(gori_error_from_errno(ENOSR), GORI_ENOBUFS);
    CHECK_EQUAL(gori_error_from_errno(ENOMEDIUM), GORI_ENODEV);
    CHECK_EQUAL(gori_error_from_errno(ENOKEY), GORI_EACCES);
    static const int damaged[] = {EBADMSG, EUCLEAN, ENOLINK, EREMOTEIO};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        CHECK_EQUAL(gori_error_from_errno(damaged[i]), GORI_EIO);
    }
}

/* So macOS answers a send that meets the end of its connection. */
TEST(send_that_gives_eprototype_counts_as_a_broken_pipe) {
    gori_loop *loop = test_loop();
    test_pair pair = test_tcp_pair(loop);
    planted = EPROTOTYPE;
    CHECK_EQUAL(gori_stream_write(loop, pair.client, "x", 1, 0), GORI_EPIPE);
    planted = 0;
    test_loop_free(loop);
}

/* A writer that got GORI_ENOBUFS would wait for a drain that never comes. */
TEST(send_without_kernel_buffers_is_not_taken_for_a_full_queue) {
    gori_loop *loop = test_loop();
    test_pair pair = test_tcp_pair(loop);
    planted = ENOBUFS;
    CHECK_EQUAL(gori_stream_write(loop, pair.client, "x", 1, 0), GORI_ENOMEM);
    planted = 0;
    test_loop_free(loop);
}
