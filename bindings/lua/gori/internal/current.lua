-- The running loop and the running task, and how that task waits and is interrupted.
local events = require "gori.internal.events"
local raw = require "gori.raw"
local results = require "gori.internal.results"
local values = require "gori.internal.values"

local running, yield, misuse = coroutine.running, coroutine.yield, values.misuse

-- A task that never has to wait lets others run after this many operations.
local OPERATIONS_PER_TURN = 256

-- Lua 5.1 and 5.2 cannot tell, and raise at the yield.
local can_yield = coroutine.isyieldable or function() return true end

local current = { OPERATIONS_PER_TURN = OPERATIONS_PER_TURN, entered = false }

-- The state of each task, by its coroutine. A loop holds its own tasks.
local states = setmetatable({}, { __mode = "kv" })
current.states = states

-- Since Lua 5.2, what only a finaliser can reach is dropped from weak values. This shows when.
local intact_loops = setmetatable({}, { __mode = "kv" })

-- Call it before a loop resumes its tasks.
function current.recall_tasks(loop)
    if intact_loops[loop.raw] then return end
    for thread, state in pairs(loop._tasks) do states[thread] = state end
    intact_loops[loop.raw] = loop
end

---Returns the loop that is running, or that `Loop:enter` has named.
---@return gori.Loop
function current.loop()
    return current.entered
        or misuse("no loop is running: call this inside gori.run, or through loop:enter")
end

-- What is raised inside a task to end it, or a part of it. An outer reason has a lower depth.
local Interruption = { __name = "gori.cancellation" }

function Interruption:__tostring()
    return self.depth == 0 and "the task was canceled" or "the time-out has passed"
end

function current.new_interruption(depth)
    return setmetatable({ depth = depth }, Interruption)
end

---Tells whether an error is what a cancel or a time-out raises, which a handler should raise again.
---@param problem any
---@return boolean
function current.is_cancellation(problem)
    return rawequal(getmetatable(problem), Interruption)
end

-- Has the task raise `reason` where it waits now, or where it next would.
function current.interrupt(state, reason)
    local pending = state.interruption
    if not pending or reason.depth < pending.depth then state.interruption = reason end
    -- It resumes before any other event, so it can withdraw from what it waited for in time.
    if state.key and state.loop._waiters[state.key] == state.thread then
        events.wake(state.loop, state.key, true)
        state.key = false
    end
end

local function raise(state)
    local reason = state.interruption
    state.interruption = false
    error(reason)
end
current.raise = raise

-- Returns the running task's state, if it is a task of this loop and can wait here.
function current.task_of(loop)
    local state = states[running() or false]
    return state and state.loop == loop and can_yield() and state
end

-- Returns the state of the running task, which is about to start something that waits.
function current.task(loop)
    local state = states[running() or false]
    if not state then misuse("only a task can wait: call this inside gori.run or gori.spawn") end
    if loop and state.loop ~= loop then
        misuse(loop._closed and "the loop is closed" or "this belongs to another loop")
    end
    if not can_yield() then misuse("a task cannot wait in a finaliser, or in a call from C") end
    if state.interruption then raise(state) end
    return state
end

-- Waits for a token's event, or for events.wake on any key. With `stream`, reading is on meanwhile.
-- If it returns nothing, the caller undoes what it started and then calls current.raise.
local function wait(state, key, stream)
    if state.interruption then return end
    state.key, state.operations = key, 0
    local result, data, kind = yield(state.core, key, stream)
    if state.key then return result, data, kind end
end
current.wait = wait

-- Waits for a request that has been started, and cancels it if the task is interrupted.
local function await(state, token, request)
    results.check(events.started(state.loop, token, request))
    if wait(state, token) then return end
    raw.request_cancel(state.core, request)
    raise(state)
end

---Waits. With 0 or less, it only lets the loop and the other tasks take a turn.
---@param seconds number
function current.sleep(seconds)
    local delay = values.nanoseconds(seconds)
    local state = current.task()
    local token = events.reserve(state.loop)
    if delay > 0 then return await(state, token, raw.timer_once(state.core, delay, nil, token)) end
    return await(state, token, raw.loop_defer(state.core, nil, token))
end

-- Counts an operation that need not wait. Call it first, as it can be interrupted.
function current.share(state)
    state.operations = state.operations + 1
    if state.operations > OPERATIONS_PER_TURN then current.sleep(0) end
end

return current
