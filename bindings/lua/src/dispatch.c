#include "dispatch.h"
#include "guest.h"
#include "origin.h"
#include "watchdog.h"
#include "work.h"

#include <stdio.h>

/* The stack of dispatch(). */
enum { LOOP = 1, TARGETS, WAITERS, ON_FAILURE, OWNER, OBSERVED_TASK, TARGET, WAITER, DATA };

enum { FIRST_SPARE_TOKEN = 1 };

static bool is_suspended(lua_State *task) {
    lua_Debug frame;
    if (lua_status(task) == LUA_YIELD) return true;
    return lua_status(task) == 0 && !lua_getstack(task, 0, &frame) && lua_gettop(task) > 0;
}

static void report_failure(lua_State *L, lua_State *task, bool yielded) {
    lua_pushvalue(L, ON_FAILURE);
    lua_pushvalue(L, OWNER);
    lua_pushvalue(L, WAITER);
    if (yielded) {
        lua_pushliteral(L, "a task called coroutine.yield; use gori.sleep(0) to let others run");
    } else {
        /* A copy stays behind, for coroutine.close. The task's own stack may be full. */
        lua_xmove(task, L, 1);
        lua_pushvalue(L, -1);
        lua_xmove(L, task, 1);
    }
    lua_call(L, 3, 0);
}

/*
 * A task waits by yielding (loop, key), or (loop, key, stream) to read. It is recorded here, after
 * the yield, so that a yield that Lua refuses leaves nothing behind.
 */
static void resume(lua_State *L, const box *loop, lua_State *task, int arguments) {
    int results = 0;
    int status = 0;
    while ((status = resume_thread(task, L, arguments, &results)) == LUA_YIELD) {
        if (results < 2 || lua_touserdata(task, -results) != loop) break;
        gori_id stream = results > 2 ? (gori_id)lua_tonumber(task, 2 - results) : 0;
        int32_t error = stream ? gori_stream_read_start(loop->pointer, stream) : GORI_OK;
        lua_pop(task, results - 2);
        if (!error) {
            lua_xmove(task, L, 1);
            lua_pop(task, 1);
            lua_pushvalue(L, WAITER);
            lua_rawset(L, WAITERS);
            return;
        }
        lua_pop(task, 2);
        lua_pushinteger(task, error);
        arguments = 1;
    }
    if (status) report_failure(L, task, status == LUA_YIELD);
}

static void release_token(lua_State *L, int token) {
    lua_rawgeti(L, TARGETS, FIRST_SPARE_TOKEN);
    lua_rawseti(L, TARGETS, token);
    lua_pushinteger(L, token);
    lua_rawseti(L, TARGETS, FIRST_SPARE_TOKEN);
}

static bool is_job(const box *loop, const gori_event *event) {
    return event->kind == GORI_EVENT_WORK && loop->has_jobs;
}

static int token_of(const box *loop, const gori_event *event) {
    return (int)(is_job(loop, event) ? work_token(event) : event->token);
}

static bool is_awaited(const gori_event *event) {
    return event->kind == GORI_EVENT_READ || (event->flags & GORI_FLAG_LAST);
}

static inline void deliver(lua_State *L, box *loop, gori_event event) {
    int token = token_of(loop, &event);
    lua_rawgeti(L, TARGETS, token);
    lua_rawgeti(L, WAITERS, token);
    loop->is_copying = true; /* After an error, abandon_run takes this back. */
    if (is_job(loop, &event)) {
        work_push_outcome(L, loop, &event);
    } else if (event.kind == GORI_EVENT_READ && event.result > 0) {
        lua_pushlstring(L, event.data, (size_t)event.result);
    } else {
        raw_push_event_data(L, &event);
    }
    loop->is_copying = false;
    int sort = lua_type(L, TARGET);
    bool is_reserved = sort == LUA_TBOOLEAN || sort == LUA_TTABLE || sort == LUA_TFUNCTION;
    if (is_reserved && (event.flags & GORI_FLAG_LAST)) release_token(L, token);

    lua_State *task = is_awaited(&event) ? lua_tothread(L, WAITER) : NULL;
    if (task) {
        lua_pushnil(L);
        lua_rawseti(L, WAITERS, token);
        /* Pausing is free, and bytes that nobody waits for stay in the kernel. */
        if (event.kind == GORI_EVENT_READ) gori_stream_read_stop(loop->pointer, event.id);
        if (!is_suspended(task) || !lua_checkstack(task, 3)) return;
        push_integer(task, event.result);
        lua_xmove(L, task, 1);
        lua_pushinteger(task, (lua_Integer)event.kind);
        resume(L, loop, task, 3);
    } else if (sort == LUA_TFUNCTION) {
        lua_settop(L, TARGET);
        lua_call(L, 0, 0);
    } else if (sort == LUA_TTABLE) {
        lua_getfield(L, TARGET, "_on_event");
        lua_pushvalue(L, TARGET);
        push_integer(L, event.result);
        lua_pushvalue(L, DATA);
        lua_pushinteger(L, (lua_Integer)event.kind);
        lua_pushinteger(L, (lua_Integer)event.flags);
        lua_call(L, 5, 0);
    }
}

/* A task's label comes first, then that of its event's handle, and then where the task is. */
static void mark_task(lua_State *L, const box *loop, int task, gori_id id) {
    int top = lua_gettop(L);
    lua_getfield(L, OWNER, "_tasks");
    lua_pushvalue(L, task);
    lua_gettable(L, -2);
    if (lua_istable(L, -1)) lua_getfield(L, -1, "label");
    if (lua_type(L, -1) == LUA_TSTRING) {
        gori_loop_mark(loop->pointer, lua_tostring(L, -1));
    } else if (gori_id_label(loop->pointer, id, NULL, 0) <= 0) {
        origin place;
        char name[sizeof "task at " + sizeof place.text] = "task";
        if (origin_of_task(L, lua_tothread(L, task), &place)) {
            snprintf(name, sizeof name, "task at %s", place.text);
        }
        gori_loop_mark(loop->pointer, name);
    }
    lua_settop(L, top);
}

/* Pushes the task that `deliver` would resume for the event, or nil. */
static void push_task(lua_State *L, const box *loop, const gori_event *event) {
    if (is_awaited(event)) {
        lua_rawgeti(L, WAITERS, token_of(loop, event));
    } else {
        lua_pushnil(L);
    }
}

static void deliver_observed(lua_State *L, box *loop, gori_event event) {
    push_task(L, loop, &event);
    lua_replace(L, OBSERVED_TASK);
    lua_State *task = lua_tothread(L, OBSERVED_TASK);
    if (loop->is_watched) watchdog_arm(L);
    if (loop->is_watched && task) watchdog_arm(task);
    if (task) mark_task(L, loop, OBSERVED_TASK, event.id);
    deliver(L, loop, event);
    if (loop->is_watched) watchdog_catch_up(L, OBSERVED_TASK);
}

static int32_t take_step(box *loop) {
    loop->steps++;
    int32_t step = gori_loop_next(loop->pointer);
    loop->steps--;
    return step;
}

/*
 * dispatch(loop, targets, waiters, on_failure, owner): delivers events until the loop must wait or
 * the run ends, and returns that step. A task's error goes to on_failure(owner, task, error).
 */
static int dispatch(lua_State *L) {
    box *loop = box_check_loop(L, LOOP);
    box_check_in_charge(L, LOOP);
    luaL_checktype(L, TARGETS, LUA_TTABLE);
    luaL_checktype(L, WAITERS, LUA_TTABLE);
    const gori_event *event = gori_loop_event(loop->pointer);
    loop->is_observed = gori_loop_observers(loop->pointer) > 0;
    int32_t step = 0;
    while ((step = take_step(loop)) == GORI_STEP_EVENT) {
        lua_settop(L, OBSERVED_TASK);
        if (loop->is_observed) {
            deliver_observed(L, loop, *event);
        } else {
            deliver(L, loop, *event);
        }
    }
    if (!loop->pointer) box_check_loop(L, LOOP); /* A callback has freed it. */
    lua_pushinteger(L, step);
    return 1;
}

/* abandon_run(loop): ends the run that an error has left. */
static int abandon_run(lua_State *L) {
    box *loop = box_test(L, LOOP, &type_gori_loop);
    if (!loop) return 0;
    loop->is_copying = false;
    gori_loop_end(loop->pointer);
    return 0;
}

/* deliver(loop, targets, waiters, on_failure, owner): the same for a guest's one event. */
static int deliver_to_guest(lua_State *L) {
    box *loop = box_check_loop(L, LOOP);
    luaL_checktype(L, TARGETS, LUA_TTABLE);
    luaL_checktype(L, WAITERS, LUA_TTABLE);
    const gori_event *event = loop->guest ? guest_take_event(loop->guest) : NULL;
    if (!event) return 0;
    lua_settop(L, OBSERVED_TASK);
    if (gori_loop_observers(loop->pointer) > 0) {
        deliver_observed(L, loop, *event);
    } else {
        deliver(L, loop, *event);
    }
    return 0;
}

/*
 * timer_once(loop, targets, callback, seconds): reserves a token as events.reserve does, starts a
 * timer with it, and returns the id and the token. For anything unusual it does and returns
 * nothing.
 */
static int timer_once(lua_State *L) {
    enum { CALLBACK = TARGETS + 1, SECONDS };
    const box *loop = box_test(L, LOOP, &type_gori_loop);
    if (!loop || !loop->pointer || loop->is_locked || loop->notes_ids) return 0;
    if (!lua_istable(L, TARGETS)) return 0;
    if (!lua_isfunction(L, CALLBACK) || lua_type(L, SECONDS) != LUA_TNUMBER) return 0;
    double seconds = lua_tonumber(L, SECONDS);
    double delay = seconds * GORI_SECOND + 0.5;
    /* values.nanoseconds decides what becomes of a delay that is almost 0. */
    if (!((delay >= 1 || seconds == 0) && delay < (double)GORI_FOREVER)) return 0;

    lua_rawgeti(L, TARGETS, FIRST_SPARE_TOKEN);
    int token = (int)lua_tointeger(L, -1);
    lua_rawgeti(L, TARGETS, token);
    if (lua_isnil(L, -1)) lua_pushinteger(L, token + 1);
    lua_pushvalue(L, CALLBACK);
    lua_rawseti(L, TARGETS, token);
    lua_rawseti(L, TARGETS, FIRST_SPARE_TOKEN);

    gori_id id = gori_timer_once(loop->pointer, (int64_t)delay, NULL, (uint64_t)token);
    if (id < 0) {
        release_token(L, token);
        return 0;
    }
    push_integer(L, id);
    lua_pushinteger(L, token);
    return 2;
}

/* call_unyielding(body, ...): returns what body(...) does. Lua refuses a yield across this. */
static int call_unyielding(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

const luaL_Reg dispatch_functions[] = {
    {"dispatch", dispatch},       {"call_unyielding", call_unyielding},
    {"abandon_run", abandon_run}, {"deliver", deliver_to_guest},
    {"timer_once", timer_once},   {NULL, NULL}};
