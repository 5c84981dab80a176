-- Tasks: coroutines that the loop resumes, and what becomes of their results and errors.
local current = require "gori.internal.current"
local events = require "gori.internal.events"
local failures = require "gori.internal.failures"
local protect = require "gori.internal.protect"
local raw = require "gori.raw"
local results = require "gori.internal.results"
local values = require "gori.internal.values"
local waitlist = require "gori.internal.waitlist"

local pack, unpack, states = values.pack, values.unpack, current.states

local CANCELED = current.new_interruption(0)
local WEAK_VALUES = { __mode = "v" }

local task = {}

---Only the user holds this object, so its collection shows that nobody will join the task.
---@class gori.Task
---@field package _state table
local Task = { __name = "gori.task" }
Task.__index = Task

---@return boolean
function Task:is_done()
    return self._state.thread == nil
end

---Waits for the task, and returns its results or raises its error. A canceled task gives nil, a
---message and "ECANCELED".
---@return any ...
function Task:join()
    local state = self._state
    if state.thread then
        local joiner = current.task(state.loop)
        if joiner == state then values.misuse("a task cannot join itself") end
        state.joiners = state.joiners or waitlist.new()
        if not waitlist.wait(state.joiners, joiner) then current.raise(joiner) end
    end
    state.is_joined = true
    if state.results then return unpack(state.results, 1, state.results.n) end
    if rawequal(state.problem, CANCELED) then return results.failure(raw.ECANCELED) end
    error(state.problem, 0)
end

---Raises a cancellation inside the task, where it waits now or where it next would.
---@return boolean was_running
function Task:cancel()
    local state = self._state
    if state.thread then current.interrupt(state, CANCELED) end
    return state.thread ~= nil
end

---Names it for stalls and the trace. nil takes that back.
---@param label? string
---@return self
function Task:set_label(label)
    self._state.label = values.optional(label, "string", "the label")
    return self
end

---@return string?
function Task:label()
    return self._state.label
end

local function finish(state)
    state.loop._tasks[state.thread], states[state.thread], state.thread = nil, nil, nil
    if not state.joiners or state.loop._closed then return end
    state.is_joined = waitlist.wake(state.joiners)
    waitlist.wake_all(state.joiners)
end

local function conclude(state, ok, ...)
    if not ok then error((...), 0) end
    state.results = pack(...)
    finish(state)
end

local function run_task(state, body, arguments)
    if state.interruption then current.raise(state) end
    -- Unwinding inside the coroutine lets a __close method wait.
    if coroutine.close then
        return conclude(state, protect.traced(body, unpack(arguments, 1, arguments.n)))
    end
    return conclude(state, true, body(unpack(arguments, 1, arguments.n)))
end

function task.spawn(loop, body, ...)
    values.expect(body, "function", "a task")
    local self, arguments = setmetatable({}, Task), pack(...)
    local state = {
        loop = loop,
        core = loop.raw,
        key = false,
        interruption = false,
        operations = 0,
        weak = setmetatable({ self }, WEAK_VALUES),
    }
    local thread = coroutine.create(function() return run_task(state, body, arguments) end)
    self._state, state.thread, loop._tasks[thread], states[thread] = state, thread, state, state
    -- This comes last, so that a spawn that runs out of memory starts nothing.
    events.resume_soon(loop, thread)
    return self
end

-- Sends the task's error straight to the caller of run, as if its object had been dropped.
function task.disown(self)
    self._state.weak[1] = nil
end

-- Runs the __close methods of a task that will never be resumed.
local function close_thread(thread)
    states[thread] = nil
    if coroutine.close and coroutine.status(thread) == "suspended" then coroutine.close(thread) end
end

function task.on_failure(loop, thread, problem)
    local state = loop._tasks[thread] or error(problem, 0)
    state.problem = protect.trace(problem, thread)
    close_thread(thread)
    finish(state)
    if not (rawequal(problem, CANCELED) or state.is_joined) then failures.add(loop, state) end
end

-- A guest can be closed by a task of its own, which goes on until it ends or next waits.
function task.abandon_all(loop)
    local running = {}
    while next(loop._tasks) do
        local abandoned = loop._tasks
        loop._tasks = {}
        for thread, state in pairs(abandoned) do
            local status = coroutine.status(thread)
            if status == "running" or status == "normal" then
                running[thread] = state
            else
                state.thread, state.problem = nil, CANCELED
                close_thread(thread)
            end
        end
    end
    loop._tasks = running
end

return task
