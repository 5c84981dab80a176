#pragma once

#include <stdint.h>

/* Returns the index of the link that has this IPv4 address under this label, or 0, or an error. */
int32_t gori__os_link_of_label(const char *label, const uint8_t address[4]);
