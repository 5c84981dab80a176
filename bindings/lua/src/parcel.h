/* Parcels: plain Lua values, copied out of one state to be rebuilt in another. */
#pragma once

#include "compat.h"

/*
 * Copies the values from `first` to the top of the stack, or raises if one is not plain. Tables
 * keep their cycles and sharing. The caller frees the parcel.
 */
char *parcel_pack(lua_State *L, int first);

/* Pushes the values, and returns how many there are. */
int parcel_unpack(lua_State *L, const char *parcel);

/* Pushes one list of the values, with their number as `n`. They may be more than a stack holds. */
void parcel_unpack_list(lua_State *L, const char *parcel);
