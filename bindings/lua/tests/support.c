/* What the tests need and Lua lacks: C callbacks, threads, fork, and jobs that can be held up. */
#include "../src/box.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_JOBS = 1 << 16, SECONDS_PER_CHILD = 60 };

typedef struct held_job {
    int64_t result;
    atomic_bool begun;
    atomic_bool released;
} held_job;

static held_job jobs[MAX_JOBS];

/* A coroutine whose stack holds the functions that the C callbacks call. */
static lua_State *listeners;
static const char listeners_key = 0;

static void pause_for(int64_t duration) {
    struct timespec left = {(time_t)(duration / GORI_SECOND), (long)(duration % GORI_SECOND)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

static void wait_for(const atomic_bool *flag) {
    while (!atomic_load(flag)) pause_for(GORI_MILLISECOND);
}

static void push_whole(lua_State *L, int64_t value) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, value);
#else
    lua_pushnumber(L, (lua_Number)value);
#endif
}

static void push_listener(const char *name) {
    registry_get(listeners, &listeners_key);
    lua_getfield(listeners, -1, name);
    lua_remove(listeners, -2);
}

static int32_t call_listener(int arguments) {
    if (lua_pcall(listeners, arguments, 1, 0)) {
        fprintf(stderr, "an error left a callback: %s\n", lua_tostring(listeners, -1));
        abort();
    }
    int32_t result = (int32_t)lua_tointeger(listeners, -1);
    lua_pop(listeners, 1);
    return result;
}

static void on_event(gori_loop *loop, const gori_event *event) {
    (void)loop;
    (void)event;
    push_listener("on_event");
    call_listener(0);
}

static int32_t on_visit(gori_loop *loop, gori_id id, uint64_t context) {
    (void)loop;
    (void)context;
    push_listener("on_visit");
    push_whole(listeners, id);
    return call_listener(1);
}

/* listen(table): the C callbacks call its on_event() and on_visit(id). */
static int listen_with(lua_State *L) {
    listeners = lua_newthread(L);
    lua_setfield(L, 1, "thread");
    lua_settop(L, 1);
    registry_set(L, &listeners_key);
    return 0;
}

static int64_t run_job(uint64_t token) {
    held_job *job = &jobs[token % MAX_JOBS];
    atomic_store(&job->begun, true);
    wait_for(&job->released);
    return job->result;
}

static held_job *job_at(lua_State *L) {
    return &jobs[(uint64_t)luaL_checkinteger(L, 1) % MAX_JOBS];
}

/* prepare_job(token, result) */
static int prepare_job(lua_State *L) {
    held_job *job = job_at(L);
    job->result = luaL_checkinteger(L, 2);
    atomic_store(&job->begun, false);
    atomic_store(&job->released, false);
    return 0;
}

/* The same job as run_job, for a worker's Lua state. */
static int do_job(lua_State *L) {
    push_whole(L, run_job((uint64_t)luaL_checkinteger(L, 1)));
    return 1;
}

static int await_job(lua_State *L) {
    wait_for(&job_at(L)->begun);
    return 0;
}

static int release_job(lua_State *L) {
    atomic_store(&job_at(L)->released, true);
    return 0;
}

static int sleep_for(lua_State *L) {
    pause_for((int64_t)luaL_checknumber(L, 1));
    return 0;
}

static void *call_top(void *L) {
    return lua_pcall(L, 0, 0, 0) ? L : NULL;
}

/* on_thread(f): calls f on a new thread, while this one waits. */
static int on_thread(lua_State *L) {
    pthread_t thread;
    void *failed = NULL;
    lua_settop(L, 1);
    if (pthread_create(&thread, NULL, call_top, L)) return luaL_error(L, "cannot start a thread");
    pthread_join(thread, &failed);
    return failed ? lua_error(L) : 0;
}

static void *post_soon(void *remote) {
    pause_for(2 * GORI_MILLISECOND);
    gori_remote_post(remote, on_event, 0);
    return NULL;
}

static pthread_t poster;

/* start_poster(remote): another thread makes a post in a while, for on_event. */
static int start_poster(lua_State *L) {
    const box *remote = lua_touserdata(L, 1);
    int error = pthread_create(&poster, NULL, post_soon, remote->pointer);
    return error ? luaL_error(L, "cannot start a thread") : 0;
}

static int join_poster(lua_State *L) {
    return pthread_join(poster, NULL) ? luaL_error(L, "cannot join the thread") : 0;
}

/* in_child(f): calls f in a forked child, and returns whether it raised nothing. */
static int in_child(lua_State *L) {
    lua_settop(L, 1);
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_PER_CHILD); /* The parent's is not inherited. */
        _exit(call_top(L) ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    int status = 0;
    lua_pushboolean(L, child > 0 && waitpid(child, &status, 0) == child && status == 0);
    return 1;
}

/* remake_loop(loop, version, size, tail): the raw layer itself never gets a struct's size wrong. */
static int remake_loop(lua_State *L) {
    box *loop = lua_touserdata(L, 1);
    union {
        unsigned char bytes[64];
        gori_loop_options options;
    } padded = {{0}};
    padded.options.size = (uint32_t)luaL_checkinteger(L, 3);
    padded.bytes[sizeof padded.bytes - 1] = (unsigned char)luaL_checkinteger(L, 4);
    gori_loop *made = NULL;
    int32_t error = gori_loop_new((uint32_t)luaL_checkinteger(L, 2), &padded.options, &made);
    if (!error) {
        gori_loop_free(loop->pointer);
        loop->pointer = made;
    }
    lua_pushinteger(L, error);
    return 1;
}

static char last_words[256];

static void give_up(int number) {
    (void)number;
    _exit(write(STDERR_FILENO, last_words, strlen(last_words)) < 0 ? 2 : EXIT_FAILURE);
}

/* set_alarm(seconds, case): ends the process, naming the case, unless called again in time. */
static int set_alarm(lua_State *L) {
    snprintf(last_words, sizeof last_words, "FAILED %s: it did not end\n", luaL_checkstring(L, 2));
    signal(SIGALRM, give_up);
    alarm((unsigned)luaL_checkinteger(L, 1));
    return 0;
}

static int open_path(lua_State *L) {
    lua_pushinteger(L, open(luaL_checkstring(L, 1), O_RDWR | O_NOCTTY | O_CLOEXEC));
    return 1;
}

static int raise_signal(lua_State *L) {
    lua_pushinteger(L, raise((int)luaL_checkinteger(L, 1)));
    return 1;
}

/* set_descriptor_limit(limit): returns the limit that there was. */
static int set_descriptor_limit(lua_State *L) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    push_whole(L, (int64_t)limit.rlim_cur);
    limit.rlim_cur = (rlim_t)luaL_checkinteger(L, 1);
    return setrlimit(RLIMIT_NOFILE, &limit) ? luaL_error(L, "cannot set the limit") : 1;
}

static void add_function_pointer(lua_State *L, const char *type, void (*function)(void)) {
    *(void (**)(void))lua_newuserdata(L, sizeof function) = function;
    luaL_newmetatable(L, type);
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, type);
}

MODULE_ENTRY int luaopen_support(lua_State *L) {
    static const luaL_Reg functions[] = {{"listen", listen_with},
                                         {"prepare_job", prepare_job},
                                         {"do_job", do_job},
                                         {"await_job", await_job},
                                         {"release_job", release_job},
                                         {"sleep", sleep_for},
                                         {"on_thread", on_thread},
                                         {"start_poster", start_poster},
                                         {"join_poster", join_poster},
                                         {"in_child", in_child},
                                         {"remake_loop", remake_loop},
                                         {"set_alarm", set_alarm},
                                         {"open", open_path},
                                         {"raise", raise_signal},
                                         {"set_descriptor_limit", set_descriptor_limit},
                                         {NULL, NULL}};
    lua_newtable(L);
    set_functions(L, functions);
    add_function_pointer(L, "gori_callback", (void (*)(void))on_event);
    add_function_pointer(L, "gori_visitor", (void (*)(void))on_visit);
    add_function_pointer(L, "gori_work_function", (void (*)(void))run_job);
    return 1;
}
