/* Asks rtnetlink which link an address is on. The kernel's headers are not always installed. */
#include "os/linux/address_label.h"

#include "os/descriptor.h"
#include "os/posix/descriptor.h"
#include "os/posix/error.h"

#include <string.h>
#include <sys/socket.h>

/* RTM_NEWADDR, RTM_GETADDR, NLM_F_REQUEST | NLM_F_DUMP, IFA_LOCAL and IFA_LABEL. */
enum { AN_ADDRESS = 20, GET_ADDRESSES = 22, ASK_FOR_ALL = 0x301, OWN_ADDRESS = 2, LABEL = 3 };

/* An nlmsghdr and an ifaddrmsg. */
typedef struct message {
    uint32_t size;
    uint16_t type;
    uint16_t flags;
    uint32_t sequence;
    uint32_t port;
    uint8_t family;
    uint8_t unused[3];
    int32_t index;
} message;

/* An rtattr. */
typedef struct attribute {
    uint16_t size;
    uint16_t type;
} attribute;

static size_t padded(size_t size) {
    return (size + 3) & ~(size_t)3;
}

static bool has_attribute(const char *bytes, size_t size, uint16_t type, const void *value,
                          size_t value_size) {
    attribute each;
    for (size_t at = sizeof(message); at + sizeof each <= size; at += padded(each.size)) {
        memcpy(&each, bytes + at, sizeof each);
        if (each.size < sizeof each || each.size > size - at) break;
        if (each.type != type || each.size != sizeof each + value_size) continue;
        return memcmp(bytes + at + sizeof each, value, value_size) == 0;
    }
    return false;
}

static int32_t search_replies(int route, const char *label, const uint8_t address[4]) {
    for (;;) {
        char reply[8192]; /* The kernel sends no more at once, unless it is offered more room. */
        ssize_t received = recv(route, reply, sizeof reply, 0);
        if (received <= 0) return received < 0 ? os_last_error() : 0;
        size_t size = (size_t)received;
        message each;
        for (size_t at = 0; at < size; at += padded(each.size)) {
            if (size - at < sizeof each) return 0; /* The message that ends the list is shorter. */
            memcpy(&each, reply + at, sizeof each);
            if (each.type != AN_ADDRESS || each.size < sizeof each || each.size > size - at)
                return 0;
            if (has_attribute(reply + at, each.size, OWN_ADDRESS, address, 4) &&
                has_attribute(reply + at, each.size, LABEL, label, strlen(label) + 1)) {
                return each.index;
            }
        }
    }
}

int32_t gori__os_link_of_label(const char *label, const uint8_t address[4]) {
    int route = os_open_socket(AF_NETLINK, SOCK_RAW); /* Protocol 0 is NETLINK_ROUTE. */
    if (route < 0) return os_last_error();
    const message request = {
        .size = sizeof request, .type = GET_ADDRESSES, .flags = ASK_FOR_ALL, .family = AF_INET};
    int32_t result = send(route, &request, sizeof request, 0) < 0
                         ? os_last_error()
                         : search_replies(route, label, address);
    gori__os_close(route);
    return result;
}
