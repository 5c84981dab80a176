#include "work.h"
#include "guest.h"
#include "parcel.h"

#include <lualib.h>
#include <stdlib.h>

typedef struct job {
    uint64_t token;
    char *parcel; /* The call, and then its outcome. */
} job;

/* Runs in each worker's state, and returns what makes one call there. */
static const char worker_source[] =
    "local package, require, type, error, format = package, require, type, error, string.format\n"
    "local traceback = debug.traceback\n"
    "return function(path, cpath, module, name, ...)\n"
    "  package.path, package.cpath = path, cpath\n"
    "  local exports = require(module)\n"
    "  local job = type(exports) == 'table' and exports[name]\n"
    "  if not job then error(format(\"module '%s' has no function '%s'\", module, name), 0) end\n"
    "  return true, job(...)\n"
    "end, function(problem)\n"
    "  return type(problem) == 'string' and traceback(problem, 2) or problem\n"
    "end";

/*
 * These stay at the bottom of the worker's stack: the results of worker_source, and then C
 * functions. In Lua 5.1 pushing one can raise, which outside a protected call ends the process.
 */
enum { CALLER = 1, TRACER, CALL_JOB, KEEP_OUTCOME };

static const char worker_mark = 0;
static gori_key *state_key;

static void close_state(void *state) {
    lua_close(state);
}

static void make_state_key(uint64_t token) {
    (void)token;
    if (gori_key_new(close_state, &state_key)) state_key = NULL;
}

/* (job, values...): makes the values the job's outcome. */
static int keep_outcome(lua_State *L) {
    job *self = lua_touserdata(L, 1);
    char *outcome = parcel_pack(L, 2);
    free(self->parcel);
    self->parcel = outcome;
    return 0;
}

/* (job, caller) */
static int call_job(lua_State *L) {
    const job *self = lua_touserdata(L, 1);
    lua_call(L, parcel_unpack(L, self->parcel), LUA_MULTRET);
    return keep_outcome(L);
}

static int prepare_state(lua_State *L) {
    luaL_openlibs(L);
    lua_pushboolean(L, 1);
    registry_set(L, &worker_mark);
    if (luaL_loadbuffer(L, worker_source, sizeof worker_source - 1, "=gori worker")) lua_error(L);
    lua_call(L, 0, 2);
    lua_pushcfunction(L, call_job);
    lua_pushcfunction(L, keep_outcome);
    return KEEP_OUTCOME;
}

static lua_State *state_of_this_thread(void) {
    static gori_once once;
    if (gori_once_run(&once, make_state_key, 0) < 0 || !state_key) return NULL;
    lua_State *L = gori_key_get(state_key);
    if (L) return L;

    L = luaL_newstate();
    if (!L) return NULL;
    bool is_ready = push_function_safely(L, prepare_state) && !lua_pcall(L, 0, KEEP_OUTCOME, 0);
    if (is_ready && !gori_key_set(state_key, L)) return L;
    lua_close(L);
    return NULL;
}

/* Pops an error into the job's outcome. If that fails too, it leaves the new error instead. */
static bool keep_error(lua_State *L, job *self) {
    lua_pushvalue(L, KEEP_OUTCOME);
    lua_pushlightuserdata(L, self);
    lua_pushboolean(L, 0);
    lua_pushvalue(L, -4);
    lua_remove(L, -5);
    return !lua_pcall(L, 3, 0, 0);
}

static int64_t run_job(uint64_t token) {
    job *self = (job *)(uintptr_t)token;
    lua_State *L = state_of_this_thread();
    if (!L) return GORI_ENOMEM;
    lua_pushvalue(L, CALL_JOB);
    lua_pushlightuserdata(L, self);
    lua_pushvalue(L, CALLER);
    bool has_outcome = !lua_pcall(L, 2, 0, TRACER) || keep_error(L, self);
    /* An error that cannot be copied gives way to the message that says so. */
    if (!has_outcome) has_outcome = keep_error(L, self);
    lua_settop(L, KEEP_OUTCOME);
    return has_outcome ? GORI_OK : GORI_ENOMEM;
}

uint64_t work_token(const gori_event *event) {
    return ((const job *)(uintptr_t)event->token)->token;
}

void work_set_token(const gori_event *event, uint64_t token) {
    ((job *)(uintptr_t)event->token)->token = token;
}

void work_release(uint64_t token) {
    job *self = (job *)(uintptr_t)token;
    free(self->parcel);
    free(self);
}

void work_let_go(box *loop) {
    if (loop->held_job) work_release(loop->held_job);
    loop->held_job = 0;
}

void work_hold(box *loop, uint64_t token) {
    if (loop->held_job != token) work_let_go(loop);
    loop->held_job = token;
}

void work_push_outcome(lua_State *L, box *loop, const gori_event *event) {
    uint64_t token = event->token;
    work_hold(loop, token);
    if (event->result == GORI_OK) {
        parcel_unpack_list(L, ((const job *)(uintptr_t)token)->parcel);
    } else {
        lua_pushnil(L);
    }
    work_let_go(loop);
}

bool work_is_worker(lua_State *L) {
    registry_get(L, &worker_mark);
    bool is_worker = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_worker;
}

/* submit(loop, lane, token, path, cpath, module, name, ...): returns a request or an error. */
static int submit(lua_State *L) {
    box *loop = box_check_loop(L, 1);
    uint32_t lane = (uint32_t)luaL_checkinteger(L, 2);
    uint64_t token = (uint64_t)luaL_checkinteger(L, 3);
    gori_callback callback = NULL;
    if (loop->guest) guest_route_job(loop->guest, &callback, &token);
    char *parcel = parcel_pack(L, 4);
    job *self = malloc(sizeof *self);
    gori_id request = GORI_ENOMEM;
    if (self) {
        *self = (job){.token = token, .parcel = parcel};
        loop->has_jobs = true;
        request = gori_work_submit(loop->pointer, lane, run_job, callback, (uintptr_t)self);
    }
    if (request < 0) {
        free(parcel);
        free(self);
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the token holds the job. */
    if (loop->notes_ids) box_note_id(L, loop, request);
    push_integer(L, request);
    return 1;
}

const luaL_Reg work_functions[] = {{"submit", submit}, {NULL, NULL}};
