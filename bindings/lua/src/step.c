#include "step.h"

#include <stdlib.h>
#include <string.h>

/* In the registry: copy_event. In Lua 5.1, pushing a C function can itself raise. */
static const char copier_key = 0;

static int copy_event(lua_State *L) {
    const gori_event *event = lua_touserdata(L, 1);
    push_value(L, &type_gori_event, event);
    raw_push_event_data(L, event);
    lua_setfield(L, -2, "data");
    return 1;
}

void step_prepare_state(lua_State *L) {
    lua_pushcfunction(L, copy_event);
    registry_set(L, &copier_key);
}

/* The marks that hold finalisers off are taken back even if memory runs out, or one raises. */
static void push_event(lua_State *L, box *loop, gori_event event, bool locks) {
    registry_get(L, &copier_key);
    lua_pushlightuserdata(L, &event);
    bool was_copying = loop->is_copying;
    bool was_locked = loop->is_locked;
    loop->is_copying = true;
    loop->is_locked = was_locked || locks;
    int status = lua_pcall(L, 1, 1, 0);
    loop->is_copying = was_copying;
    loop->is_locked = was_locked;
    if (status) lua_error(L);
}

static void *duplicate(const void *data, size_t size) {
    void *copy = malloc(size ? size : 1);
    return copy ? memcpy(copy, data, size) : NULL;
}

static gori_listing *duplicate_listing(const gori_listing *listing) {
    size_t size = sizeof *listing + listing->count * sizeof(gori_entry);
    for (size_t i = 0; i < listing->count; i++) size += strlen(listing->entries[i].name) + 1;
    gori_listing *copy = malloc(size);
    if (!copy) return NULL;
    gori_entry *entries = (gori_entry *)(copy + 1);
    char *names = (char *)(entries + listing->count);
    for (size_t i = 0; i < listing->count; i++) {
        size_t name_size = strlen(listing->entries[i].name) + 1;
        entries[i] = listing->entries[i];
        entries[i].name = memcpy(names, entries[i].name, name_size);
        names += name_size;
    }
    *copy = (gori_listing){.entries = entries, .count = listing->count};
    return copy;
}

/* Returns a block to free, or NULL if there is no memory or no open file gives such data. */
static void *duplicate_data(const gori_event *event) {
    switch (event->kind) {
    case GORI_EVENT_FILE_READ:
        return duplicate(event->data, event->result > 0 ? (size_t)event->result : 0);
    case GORI_EVENT_FILE_WRITE:
        return duplicate(event->data, sizeof(gori_write_failure));
    case GORI_EVENT_STAT:
        return duplicate(event->data, sizeof(gori_stat));
    case GORI_EVENT_LISTING:
        return duplicate_listing(event->data);
    default:
        return NULL;
    }
}

/*
 * Making the Lua values runs finalisers, and a blocking call in one takes the data back. So where a
 * finaliser may have a file, the data is first put out of its reach. Otherwise the loop is locked.
 */
void step_push_given_event(lua_State *L, const gori_event *event) {
    box *loop = lua_touserdata(L, 1);
    void *data = loop->has_guards && event->data ? duplicate_data(event) : NULL;
    if (event->data && !data) {
        push_event(L, loop, *event, true);
        return;
    }
    gori_event own = *event;
    own.data = data;
    registry_get(L, &copier_key);
    lua_pushlightuserdata(L, &own);
    int status = lua_pcall(L, 1, 1, 0);
    free(data);
    if (status) lua_error(L);
}

void step_begin(lua_State *L) {
    box *loop = box_test(L, 1, &type_gori_loop);
    box_check_in_charge(L, 1);
    if (loop) loop->steps++;
}

void step_end(lua_State *L, bool has_event) {
    box *loop = box_test(L, 1, &type_gori_loop);
    if (!loop) return;
    loop->steps--;
    if (has_event) {
        push_event(L, loop, *gori_loop_event(loop->pointer), false);
    } else {
        lua_pushnil(L);
    }
    box_set_slot(L, 1, BOX_EVENT);
}

void step_push_event(lua_State *L) {
    box *loop = box_test(L, 1, &type_gori_loop);
    if (!loop) {
        lua_pushnil(L);
    } else if (loop->steps) {
        push_event(L, loop, *gori_loop_event(loop->pointer), false);
    } else {
        box_push_slot(L, 1, BOX_EVENT);
    }
}
