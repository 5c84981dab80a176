/* Boxes: the userdata that hold the library's opaque pointers, and know when those are gone. */
#pragma once

#include "convert.h"
#include "registry.h"

typedef struct guest guest;

typedef struct box {
    const c_type *type;
    void *pointer; /* NULL once freed. */
    guest *guest; /* Of a loop that another owns. */
    bool is_shared; /* The library's own, such as the default loop. */
    bool has_jobs; /* Whether a loop's jobs are those of work.c. */
    bool has_guards; /* Whether a loop has had handles, which a finaliser may use. */
    bool is_copying; /* Whether an event's data is being copied, which can run finalisers. */
    bool is_locked; /* The same, for data that any call on the loop may take back. */
    bool is_debugged; /* Whether handles and requests are given their origins. */
    bool notes_ids; /* Whether box_note_id has anything to do. */
    bool is_observed; /* Whether a watchdog or a trace was last known to follow the loop. */
    bool is_watched; /* Whether the watchdog is that of watchdog.c. */
    uint64_t held_job; /* Whose outcome is being delivered, or was when an error came. */
    int steps; /* How many calls that deliver events are under way: Lua runs only in callbacks. */
    int loans; /* How many requests were last known to hold lent memory. */
    int loans_before_sweep;
} box;

/* What a box's user value holds. */
enum box_slot { BOX_SELF = 1, BOX_EVENT, BOX_LOANS, BOX_GUEST, BOX_SERVER };

/* Call it as the module is loaded. */
void box_prepare_state(lua_State *L);

void box_push_slot(lua_State *L, int index, enum box_slot slot);

/* Pops a value into a slot of the box at `index`. */
void box_set_slot(lua_State *L, int index, enum box_slot slot);

/* Returns the box at `index`, or NULL for any other value. */
box *box_test(lua_State *L, int index, const c_type *type);

/* Returns the box of a loop that is still open, or raises. */
box *box_check_loop(lua_State *L, int argument);

/* Pushes an empty box. */
box *box_new(lua_State *L, const c_type *type);

/* The same, before a call whose result it will hold, so that no memory error can lose that. */
box *box_new_for_call(lua_State *L, const c_type *type);

/* Raises unless this state may have the default loop, which is then freed as the state closes. */
void box_claim_default_loop(lua_State *L);

/* Pushes the one box of a pointer that the library hands to every caller. */
void box_push_shared(lua_State *L, const c_type *type, void *pointer);

/* Records that the library has freed what the box at `index` held. */
void box_mark_freed(lua_State *L, int index);

/* For a loop that `notes_ids`: takes note of what a call has made, unless it failed. */
void box_note_id(lua_State *L, box *loop, gori_id id);

/* Raises if the box at `index` cannot be stepped or freed: it is another's, or is being read. */
void box_check_in_charge(lua_State *L, int index);

extern const luaL_Reg box_functions[];
