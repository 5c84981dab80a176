#include "guard.h"
#include "box.h"

typedef struct guard {
    const box *loop; /* Kept in being by the guard's user value. */
    gori_id handle;
} guard;

static const char guard_key = 0;

static void close_flushed(gori_loop *loop, const gori_event *event) {
    gori_handle_close(loop, (gori_id)event->token);
}

/* Starts a close that waits for what the handle has accepted, and returns whether it has. */
static bool close_later(gori_loop *loop, gori_id handle) {
    switch (gori_id_kind(loop, handle)) {
    case GORI_KIND_FILE:
    case GORI_KIND_DIRECTORY:
        return gori_file_close(loop, handle, 0) >= 0;
    case GORI_KIND_UDP:
        gori_udp_receive_stop(loop, handle);
        return gori_udp_queued_datagrams(loop, handle) > 0 &&
               gori_udp_flush(loop, handle, close_flushed, (uint64_t)handle) > 0;
    default:
        return gori_stream_flush_and_close(loop, handle, GORI_FOREVER) >= 0;
    }
}

/* close_after_queue(guard), which is also the guard's finaliser. */
static int close_after_queue(lua_State *L) {
    const guard *self = test_userdata(L, 1, &guard_key);
    gori_loop *loop = self ? self->loop->pointer : NULL;
    if (loop && !close_later(loop, self->handle)) gori_handle_close(loop, self->handle);
    return 0;
}

/* guard(loop, handle): returns a value whose collection closes the handle. */
static int new_guard(lua_State *L) {
    box *loop = box_check_loop(L, 1);
    loop->has_guards = true;
    guard made = {.loop = loop};
    read_argument(L, 2, &type_gori_id, &made.handle);
    *(guard *)lua_newuserdata(L, sizeof made) = made;
    lua_getuservalue(L, 1);
    lua_setuservalue(L, -2);
    set_metatable(L, &guard_key, "gori_guard", close_after_queue);
    return 1;
}

/*
 * write(guard, data): gori_stream_write, for the guard's handle, without the raw layer's tables of
 * types. It returns nothing unless the data is a string and the loop can take the call.
 */
static int write_to_guarded(lua_State *L) {
    const guard *self = test_userdata(L, 1, &guard_key);
    if (!self || lua_type(L, 2) != LUA_TSTRING) return 0;
    if (!self->loop->pointer || self->loop->is_locked) return 0;
    size_t size = 0;
    const char *data = lua_tolstring(L, 2, &size);
    push_integer(L, gori_stream_write(self->loop->pointer, self->handle, data, size, 0));
    return 1;
}

const luaL_Reg guard_functions[] = {{"guard", new_guard},
                                    {"write", write_to_guarded},
                                    {"close_after_queue", close_after_queue},
                                    {NULL, NULL}};
