/* The addresses of the network interfaces, whose names are those that an IPv6 zone may have. */
#include "base/memory.h"
#include "base/text.h"
#include "os/address.h"

#include <string.h>

enum { FIRST_SIZE = 16 << 10 };

/* `*out_all` is for gori__free, even after an error. */
static int32_t list_adapters(IP_ADAPTER_ADDRESSES **out_all) {
    const ULONG flags = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
    ULONG code = ERROR_BUFFER_OVERFLOW;
    for (ULONG size = FIRST_SIZE; code == ERROR_BUFFER_OVERFLOW;) {
        gori__free(*out_all);
        *out_all = gori__allocate_zeroed(size);
        if (!*out_all) return GORI_ENOMEM;
        code = GetAdaptersAddresses(AF_UNSPEC, flags, NULL, *out_all, &size);
    }
    return code == ERROR_NO_DATA ? GORI_OK : gori__os_error_from(code);
}

static void describe(const IP_ADAPTER_ADDRESSES *adapter, const IP_ADAPTER_UNICAST_ADDRESS *address,
                     gori_interface *out) {
    *out = (gori_interface){0};
    gori__os_address_from(address->Address.lpSockaddr, &out->address);
    bool is_ipv6 = out->address.family == GORI_FAMILY_IPV6;
    /* Windows may give 255 for a prefix that is not valid. */
    out->prefix_length = (uint32_t)min_size(address->OnLinkPrefixLength, is_ipv6 ? 128 : 32);
    out->index = is_ipv6 ? adapter->Ipv6IfIndex : adapter->IfIndex;
    if (adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK) out->flags = GORI_INTERFACE_LOOPBACK;
    out->hardware_size = (uint32_t)min_size(adapter->PhysicalAddressLength, sizeof out->hardware);
    memcpy(out->hardware, adapter->PhysicalAddress, out->hardware_size);
    gori_system_interface_name(out->index, out->name, sizeof out->name);
}

int64_t gori_system_interfaces(gori_interface *out_interfaces, size_t capacity) {
    if (!out_interfaces && capacity) return GORI_EINVAL;
    IP_ADAPTER_ADDRESSES *all = NULL;
    int32_t error = list_adapters(&all);
    size_t count = 0;
    for (const IP_ADAPTER_ADDRESSES *each = error ? NULL : all; each; each = each->Next) {
        if (each->OperStatus != IfOperStatusUp) continue;
        const IP_ADAPTER_UNICAST_ADDRESS *address = each->FirstUnicastAddress;
        for (; address; address = address->Next, count++) {
            if (count < capacity) describe(each, address, &out_interfaces[count]);
        }
    }
    gori__free(all);
    return error ? error : (int64_t)count;
}

int64_t gori_system_interface_name(uint32_t index, char *out_text, size_t capacity) {
    char name[IF_NAMESIZE + 1];
    return if_indextoname(index, name) ? gori__text_give(name, out_text, capacity) : GORI_ENODEV;
}
