/* Socket options: what gori's portable ones are to the system. */
#include "os/socket.h"

#include "os/address.h"

#include <limits.h>

#ifdef __APPLE__
#define TCP_KEEPIDLE TCP_KEEPALIVE
#endif

typedef enum unit { NO_SUCH_OPTION, SWITCH, NUMBER, SECONDS, ALWAYS_OFF, ALWAYS_ON } unit;

typedef struct native_name {
    int level;
    int name;
} native_name;

typedef struct option_row {
    unit unit;
    native_name usual;
    native_name for_ipv6; /* Zero unless it differs. */
} option_row;

static const option_row rows[] = {
    [GORI_OPTION_NO_DELAY] = {SWITCH, {IPPROTO_TCP, TCP_NODELAY}, {0}},
    [GORI_OPTION_KEEP_ALIVE] = {SWITCH, {SOL_SOCKET, SO_KEEPALIVE}, {0}},
    [GORI_OPTION_KEEP_ALIVE_IDLE] = {SECONDS, {IPPROTO_TCP, TCP_KEEPIDLE}, {0}},
    [GORI_OPTION_KEEP_ALIVE_INTERVAL] = {SECONDS, {IPPROTO_TCP, TCP_KEEPINTVL}, {0}},
    [GORI_OPTION_KEEP_ALIVE_COUNT] = {NUMBER, {IPPROTO_TCP, TCP_KEEPCNT}, {0}},
    [GORI_OPTION_SEND_BUFFER] = {NUMBER, {SOL_SOCKET, SO_SNDBUF}, {0}},
    [GORI_OPTION_RECEIVE_BUFFER] = {NUMBER, {SOL_SOCKET, SO_RCVBUF}, {0}},
#ifdef _WIN32
    /* It always binds beside old connections, and its SO_REUSEADDR would steal a port in use. */
    [GORI_OPTION_REUSE_ADDRESS] = {ALWAYS_ON, {0}, {0}},
#else
    [GORI_OPTION_REUSE_ADDRESS] = {SWITCH, {SOL_SOCKET, SO_REUSEADDR}, {0}},
#endif
    [GORI_OPTION_TTL] = {NUMBER, {IPPROTO_IP, IP_TTL}, {IPPROTO_IPV6, IPV6_UNICAST_HOPS}},
    [GORI_OPTION_BROADCAST] = {SWITCH, {SOL_SOCKET, SO_BROADCAST}, {0}},
    [GORI_OPTION_MULTICAST_TTL] = {NUMBER,
                                   {IPPROTO_IP, IP_MULTICAST_TTL},
                                   {IPPROTO_IPV6, IPV6_MULTICAST_HOPS}},
    [GORI_OPTION_MULTICAST_LOOP] = {SWITCH,
                                    {IPPROTO_IP, IP_MULTICAST_LOOP},
                                    {IPPROTO_IPV6, IPV6_MULTICAST_LOOP}},
#ifdef __linux__
    [GORI_OPTION_ICMP_ERRORS] = {SWITCH, {IPPROTO_IP, IP_RECVERR}, {IPPROTO_IPV6, IPV6_RECVERR}},
#else
    [GORI_OPTION_ICMP_ERRORS] = {ALWAYS_OFF, {0}, {0}},
#endif
};

static unit unit_of(uint32_t option) {
    return option < COUNT_OF(rows) ? rows[option].unit : NO_SUCH_OPTION;
}

static native_name name_for(os_descriptor socket, uint32_t option) {
    const option_row *row = &rows[option];
    gori_address local;
    bool is_ipv6 = row->for_ipv6.name && gori__os_local_address(socket, &local) == GORI_OK &&
                   local.family == GORI_FAMILY_IPV6;
    return is_ipv6 ? row->for_ipv6 : row->usual;
}

/* IPv4's multicast options began as single bytes, and these systems still insist on that. */
static bool is_one_byte(native_name native) {
#if defined(__NetBSD__) || defined(__sun)
    return native.level == IPPROTO_IP &&
           (native.name == IP_MULTICAST_TTL || native.name == IP_MULTICAST_LOOP);
#else
    (void)native;
    return false;
#endif
}

static int32_t set_number(os_descriptor socket, native_name native, int number) {
    if (!is_one_byte(native)) {
        return gori__os_set_raw_option(socket, native.level, native.name, &number, sizeof number);
    }
    uint8_t byte = (uint8_t)number;
    if (byte != number) return GORI_EINVAL;
    return gori__os_set_raw_option(socket, native.level, native.name, &byte, sizeof byte);
}

/* Linux takes IP_RECVERR for TCP too, where a passing ICMP error then fails the connection. */
static int32_t check_kind(os_descriptor socket, uint32_t option) {
    if (option != GORI_OPTION_ICMP_ERRORS) return GORI_OK;
    int type = 0;
    int64_t size = gori__os_get_raw_option(socket, SOL_SOCKET, SO_TYPE, &type, sizeof type);
    if (size < 0) return (int32_t)size;
    return type == SOCK_DGRAM ? GORI_OK : GORI_ENOPROTOOPT;
}

int32_t gori__os_set_option(os_descriptor socket, uint32_t option, int64_t value) {
    unit sort = unit_of(option);
    if (sort == NO_SUCH_OPTION || value < 0) return GORI_EINVAL;
    if (sort == SECONDS) value = value / GORI_SECOND + (value % GORI_SECOND != 0);
    if (value > (sort == NUMBER || sort == SECONDS ? INT_MAX : 1)) return GORI_EINVAL;
    if (sort >= ALWAYS_OFF) return value == (sort == ALWAYS_ON) ? GORI_OK : GORI_ENOTSUP;
    int32_t error = check_kind(socket, option);
    if (error) return error;

    native_name native = name_for(socket, option);
    error = set_number(socket, native, (int)value);
    /* An IPv6 socket's IPv4 traffic goes by IPv4's option, where the system lets it have one. */
    native_name usual = rows[option].usual;
    if (!error && native.level != usual.level) set_number(socket, usual, (int)value);
    return error;
}

int64_t gori__os_get_option(os_descriptor socket, uint32_t option) {
    unit sort = unit_of(option);
    if (sort == NO_SUCH_OPTION) return GORI_EINVAL;
    if (sort >= ALWAYS_OFF) return sort == ALWAYS_ON;
    int32_t error = check_kind(socket, option);
    if (error) return error;

    int number = 0;
    native_name native = name_for(socket, option);
    uint8_t byte = 0;
    int64_t size =
        is_one_byte(native)
            ? gori__os_get_raw_option(socket, native.level, native.name, &byte, sizeof byte)
            : gori__os_get_raw_option(socket, native.level, native.name, &number, sizeof number);
    if (size < 0) return size;
    number += byte;
    if (sort == SWITCH) return number != 0;
    return sort == SECONDS ? (int64_t)number * GORI_SECOND : number;
}
