#include "parcel.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 200, FIRST_CAPACITY = 1024 };

enum tag { END, NIL, NO, YES, INTEGER, NUMBER, STRING, TABLE, SEEN_TABLE };

typedef struct packer {
    lua_State *L;
    char *bytes;
    size_t size, capacity;
    int buffer; /* The index of the userdata that holds the bytes, which an error cannot leak. */
    int seen; /* The index of a map from each table to its number. */
    int tables;
} packer;

typedef struct unpacker {
    lua_State *L;
    const char *next;
    int seen; /* The index of the list of tables. */
    int tables;
} unpacker;

static void put(packer *self, const void *bytes, size_t size) {
    if (size > self->capacity - self->size) {
        self->capacity = 2 * self->capacity + size;
        self->bytes = memcpy(lua_newuserdata(self->L, self->capacity), self->bytes, self->size);
        lua_replace(self->L, self->buffer);
    }
    memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
}

static void put_tagged(packer *self, enum tag tag, const void *bytes, size_t size) {
    put(self, &(char){(char)tag}, 1);
    if (size) put(self, bytes, size);
}

static void pack_value(packer *self, int index, int depth);

static void pack_table(packer *self, int index, int depth) {
    lua_State *L = self->L;
    if (depth == MAX_DEPTH) luaL_error(L, "cannot copy tables nested over %d deep", MAX_DEPTH);
    luaL_checkstack(L, 4, "too many values");
    if (lua_getmetatable(L, index)) luaL_error(L, "cannot copy a table that has a metatable");
    lua_pushvalue(L, index);
    lua_rawget(L, self->seen);
    int number = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (number) {
        put_tagged(self, SEEN_TABLE, &number, sizeof number);
        return;
    }
    lua_pushvalue(L, index);
    lua_pushinteger(L, ++self->tables);
    lua_rawset(L, self->seen);
    put_tagged(self, TABLE, NULL, 0);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        pack_value(self, lua_gettop(L) - 1, depth + 1);
        pack_value(self, lua_gettop(L), depth + 1);
    }
    put_tagged(self, END, NULL, 0);
}

static void pack_number(packer *self, int index) {
#if LUA_VERSION_NUM >= 503
    if (lua_isinteger(self->L, index)) {
        lua_Integer integer = lua_tointeger(self->L, index);
        put_tagged(self, INTEGER, &integer, sizeof integer);
        return;
    }
#endif
    lua_Number number = lua_tonumber(self->L, index);
    put_tagged(self, NUMBER, &number, sizeof number);
}

static void pack_value(packer *self, int index, int depth) {
    lua_State *L = self->L;
    switch (lua_type(L, index)) {
    case LUA_TNIL:
        put_tagged(self, NIL, NULL, 0);
        break;
    case LUA_TBOOLEAN:
        put_tagged(self, lua_toboolean(L, index) ? YES : NO, NULL, 0);
        break;
    case LUA_TNUMBER:
        pack_number(self, index);
        break;
    case LUA_TSTRING: {
        size_t size = 0;
        const char *bytes = lua_tolstring(L, index, &size);
        put_tagged(self, STRING, &size, sizeof size);
        put(self, bytes, size);
        break;
    }
    case LUA_TTABLE:
        pack_table(self, index, depth);
        break;
    default:
        luaL_error(L, "cannot copy a %s to another Lua state", luaL_typename(L, index));
    }
}

char *parcel_pack(lua_State *L, int first) {
    char small[FIRST_CAPACITY];
    int last = lua_gettop(L);
    luaL_checkstack(L, 8, "too many values");
    lua_pushnil(L);
    lua_newtable(L);
    packer self = {
        .L = L, .bytes = small, .capacity = sizeof small, .buffer = last + 1, .seen = last + 2};
    for (int index = first; index <= last; index++) pack_value(&self, index, 0);
    put_tagged(&self, END, NULL, 0);

    char *parcel = malloc(self.size);
    if (parcel) {
        memcpy(parcel, self.bytes, self.size);
    } else {
        luaL_error(L, "not enough memory");
    }
    lua_settop(L, last);
    return parcel;
}

static void take(unpacker *self, void *out, size_t size) {
    memcpy(out, self->next, size);
    self->next += size;
}

/* Pushes the next value and returns 1, or returns 0 at an END. */
static int unpack_value(unpacker *self) {
    lua_State *L = self->L;
    union {
        lua_Integer integer;
        lua_Number number;
        size_t size;
        int table;
    } value;
    luaL_checkstack(L, 4, "too many values");
    char tag = *self->next++;
    switch (tag) {
    case NIL:
        lua_pushnil(L);
        return 1;
    case NO:
    case YES:
        lua_pushboolean(L, tag == YES);
        return 1;
    case INTEGER:
        take(self, &value.integer, sizeof value.integer);
        lua_pushinteger(L, value.integer);
        return 1;
    case NUMBER:
        take(self, &value.number, sizeof value.number);
        lua_pushnumber(L, value.number);
        return 1;
    case STRING:
        take(self, &value.size, sizeof value.size);
        lua_pushlstring(L, self->next, value.size);
        self->next += value.size;
        return 1;
    case SEEN_TABLE:
        take(self, &value.table, sizeof value.table);
        lua_rawgeti(L, self->seen, value.table);
        return 1;
    case TABLE:
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, self->seen, ++self->tables);
        while (unpack_value(self)) {
            unpack_value(self);
            lua_rawset(L, -3);
        }
        return 1;
    default:
        return 0;
    }
}

int parcel_unpack(lua_State *L, const char *parcel) {
    lua_newtable(L);
    unpacker self = {.L = L, .next = parcel, .seen = lua_gettop(L)};
    int count = 0;
    while (unpack_value(&self)) count++;
    lua_remove(L, self.seen);
    return count;
}

void parcel_unpack_list(lua_State *L, const char *parcel) {
    lua_newtable(L);
    lua_newtable(L);
    unpacker self = {.L = L, .next = parcel, .seen = lua_gettop(L)};
    int count = 0;
    while (unpack_value(&self)) lua_rawseti(L, self.seen - 1, ++count);
    lua_pop(L, 1);
    lua_pushinteger(L, count);
    lua_setfield(L, -2, "n");
}
