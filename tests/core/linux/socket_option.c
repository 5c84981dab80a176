#include "core/socket_option.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

TEST(options_reach_the_kernel_and_connections_inherit_them) {
    static const struct {
        uint32_t option;
        int64_t value;
        int level;
        int name;
        int native;
    } rows[] = {
        {GORI_OPTION_NO_DELAY, 0, IPPROTO_TCP, TCP_NODELAY, 0},
        {GORI_OPTION_KEEP_ALIVE, 1, SOL_SOCKET, SO_KEEPALIVE, 1},
        {GORI_OPTION_KEEP_ALIVE_IDLE, 7 * GORI_SECOND, IPPROTO_TCP, TCP_KEEPIDLE, 7},
        {GORI_OPTION_KEEP_ALIVE_INTERVAL, 2 * GORI_SECOND, IPPROTO_TCP, TCP_KEEPINTVL, 2},
        {GORI_OPTION_KEEP_ALIVE_COUNT, 3, IPPROTO_TCP, TCP_KEEPCNT, 3},
        {GORI_OPTION_REUSE_ADDRESS, 0, SOL_SOCKET, SO_REUSEADDR, 0},
        {GORI_OPTION_TTL, 33, IPPROTO_IP, IP_TTL, 33},
    };
    gori_loop *loop = test_loop();
    gori_id listener = OK(gori_tcp_listen(loop, "127.0.0.1", 0, 0, NULL, 0));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CHECK(gori_socket_get_option(loop, listener, rows[i].option) != rows[i].value);
        OK(gori_socket_set_option(loop, listener, rows[i].option, rows[i].value));
    }
    close(test_dial(test_port(loop, listener)));
    EXPECT(loop, GORI_EVENT_CONNECTION, listener);
    gori_id stream = OK(gori_stream_accept(loop, listener, NULL, 0));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CHECK_EQUAL(gori_socket_get_option(loop, stream, rows[i].option), rows[i].value);
        CHECK_EQUAL(raw_option(loop, stream, rows[i].level, rows[i].name), rows[i].native);
    }
    test_loop_free(loop);
}

TEST(icmp_errors_are_not_an_option_of_tcp) {
    gori_loop *loop = test_loop();
    gori_id socket = OK(gori_tcp_new(loop, GORI_FAMILY_IPV4, NULL, 0));
    CHECK_EQUAL(gori_socket_set_option(loop, socket, GORI_OPTION_ICMP_ERRORS, 1), GORI_ENOPROTOOPT);
    CHECK_EQUAL(gori_socket_get_option(loop, socket, GORI_OPTION_ICMP_ERRORS), GORI_ENOPROTOOPT);
    CHECK_EQUAL(raw_option(loop, socket, IPPROTO_IP, IP_RECVERR), 0);
    test_loop_free(loop);
}

TEST(buffer_sizes_and_raw_options_can_be_set) {
    gori_loop *loop = test_loop();
    gori_id socket = OK(gori_tcp_new(loop, GORI_FAMILY_IPV4, NULL, 0));
    OK(gori_socket_set_option(loop, socket, GORI_OPTION_SEND_BUFFER, 10000));
    OK(gori_socket_set_option(loop, socket, GORI_OPTION_RECEIVE_BUFFER, 30000));
    /* Linux doubles both, to leave room for its own records. */
    CHECK_EQUAL(raw_option(loop, socket, SOL_SOCKET, SO_SNDBUF), 20000);
    CHECK_EQUAL(raw_option(loop, socket, SOL_SOCKET, SO_RCVBUF), 60000);

    int value = 5000;
    OK(gori_socket_set_raw_option(loop, socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &value,
                                  sizeof value));
    CHECK_EQUAL(raw_option(loop, socket, IPPROTO_TCP, TCP_USER_TIMEOUT), value);
    CHECK_EQUAL(gori_socket_set_raw_option(loop, socket, IPPROTO_TCP, 9999, &value, sizeof value),
                GORI_ENOPROTOOPT);
    CHECK_EQUAL(gori_socket_set_raw_option(loop, socket, IPPROTO_TCP, TCP_NODELAY, NULL, 4),
                GORI_EINVAL);
    test_loop_free(loop);
}
