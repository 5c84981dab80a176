/* The addresses of the network interfaces. */
#include "base/compiler.h"
#include "base/shortage.h"
#include "os/address.h"
#include "os/posix/error.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>

#ifdef __linux__
#include "os/linux/address_label.h"

#include <netpacket/packet.h>
enum { LINK_FAMILY = AF_PACKET };
#else
#include <net/if_dl.h>
enum { LINK_FAMILY = AF_LINK };
#endif

static bool has_family(const struct ifaddrs *entry, int family) {
    return entry->ifa_addr && entry->ifa_addr->sa_family == family;
}

/* The BSDs may leave a netmask without a family, and end it at its last byte that is not 0. */
static uint32_t prefix_length_of(const struct sockaddr *netmask, sa_family_t family) {
    if (!netmask) return 0;
    os_address whole = {0};
    size_t size = family == AF_INET ? sizeof whole.v4 : sizeof whole.v6;
#ifdef SIN6_LEN
    size = min_size(size, netmask->sa_len);
#endif
    memcpy(&whole, netmask, size);
    whole.any.sa_family = family;

    gori_address mask = {0};
    gori__os_address_from(&whole.any, &mask);
    uint32_t bits = 0;
    while (bits < 8 * sizeof mask.bytes && mask.bytes[bits / 8] & 0x80U >> bits % 8) bits++;
    return bits;
}

/* Inside their kernels, the BSDs keep a link-local address's scope in its second word. */
static void move_scope_out(gori_interface *out) {
#ifdef SIN6_LEN
    uint8_t *bytes = out->address.bytes;
    if (out->address.family != GORI_FAMILY_IPV6 || bytes[0] != 0xFE || bytes[1] != 0x80) return;
    bytes[2] = bytes[3] = 0;
    out->address.scope = out->index;
#else
    (void)out;
#endif
}

static void read_link_address(const struct sockaddr *address, gori_interface *out) {
#ifdef __linux__
    const struct sockaddr_ll *link = (const void *)address;
    const void *hardware = link->sll_addr;
    size_t size = link->sll_halen;
    out->index = (uint32_t)link->sll_ifindex;
#else
    const struct sockaddr_dl *link = (const void *)address;
    const void *hardware = link->sdl_data + link->sdl_nlen;
    size_t size = link->sdl_alen;
    out->index = link->sdl_index;
#endif
    out->hardware_size = size <= sizeof out->hardware ? (uint32_t)size : 0;
    memcpy(out->hardware, hardware, out->hardware_size);
}

/* An address may have a label such as "eth0:1" in place of its link's name. */
static void describe_link(const struct ifaddrs *all, const char *label, gori_interface *out) {
    size_t length = strcspn(label, ":");
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        if (!has_family(each, LINK_FAMILY) || strlen(each->ifa_name) != length) continue;
        if (memcmp(each->ifa_name, label, length) == 0) read_link_address(each->ifa_addr, out);
    }
    if (!out->index) out->index = if_nametoindex(label); /* A tunnel has no address of its own. */
}

/* On Linux a label may be any text, and getifaddrs() then does not tell the link. */
static int32_t describe_unnamed_link(const struct ifaddrs *all, gori_interface *out) {
#ifdef __linux__
    if (out->index || out->address.family != GORI_FAMILY_IPV4) return GORI_OK;
    int32_t index = gori__os_link_of_label(out->name, out->address.bytes);
    if (index <= 0) return is_shortage(index) ? index : GORI_OK;
    out->index = (uint32_t)index;
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        if (!has_family(each, LINK_FAMILY)) continue;
        const struct sockaddr_ll *link = (const void *)each->ifa_addr;
        if (link->sll_ifindex == index) read_link_address(each->ifa_addr, out);
    }
#else
    (void)all;
    (void)out;
#endif
    return GORI_OK;
}

int64_t gori_system_interfaces(gori_interface *out_interfaces, size_t capacity) {
    if (!out_interfaces && capacity) return GORI_EINVAL;
    struct ifaddrs *all;
    if (getifaddrs(&all) < 0) return os_last_error();

    size_t count = 0;
    int32_t error = GORI_OK;
    for (const struct ifaddrs *each = all; each && !error; each = each->ifa_next) {
        if (!has_family(each, AF_INET) && !has_family(each, AF_INET6)) continue;
        if (!(each->ifa_flags & IFF_UP) || !(each->ifa_flags & IFF_RUNNING)) continue;
        if (count++ >= capacity) continue;
        gori_interface *out = &out_interfaces[count - 1];
        *out = (gori_interface){.prefix_length =
                                    prefix_length_of(each->ifa_netmask, each->ifa_addr->sa_family)};
        if (each->ifa_flags & IFF_LOOPBACK) out->flags = GORI_INTERFACE_LOOPBACK;
        gori__os_address_from(each->ifa_addr, &out->address);
        snprintf(out->name, sizeof out->name, "%s", each->ifa_name);
        describe_link(all, each->ifa_name, out);
        error = describe_unnamed_link(all, out);
        move_scope_out(out);
    }
    freeifaddrs(all);
    return error ? error : (int64_t)count;
}
