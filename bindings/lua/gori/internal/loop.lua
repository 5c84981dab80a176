-- A loop: running it, its controls, and making things on it in callback style.
local current = require "gori.internal.current"
local events = require "gori.internal.events"
local failures = require "gori.internal.failures"
local hook = require "gori.internal.hook"
local metrics = require "gori.internal.metrics"
local native = require "gori.internal.native"
local protect = require "gori.internal.protect"
local raw = require "gori.raw"
local request = require "gori.internal.request"
local results = require "gori.internal.results"
local task = require "gori.internal.task"
local timer = require "gori.internal.timer"
local values = require "gori.internal.values"
local watchdog = require "gori.internal.watchdog"
local work = require "gori.internal.work"

local check, choose = results.check, values.choose
local nanoseconds, seconds = values.nanoseconds, values.seconds
local call, timer_once = request.call, request.timer_once
local dispatch, loop_wait, STEP_WAIT = native.dispatch, raw.loop_wait, raw.STEP_WAIT

-- Lua 5.1 and LuaJIT do not count the C stack that a nested run takes.
local MAX_NESTING = 24

local MODES = { default = raw.RUN_DEFAULT, once = raw.RUN_ONCE, nowait = raw.RUN_NOWAIT }
local PHASES = values.names("PHASE_")
local _, POLLER_NAMES = values.names("POLLER_")
local ROUTES = values.names("ROUTE_")
local _, REASONS = values.names("DONE_")

---@alias gori.Poller "epoll"|"poll"|"kqueue"|"ports"|"iocp"
---@alias gori.Lane "work"|"file"|"dns"
---@alias gori.Reason "empty"|"alive"|"stopped"|"broken"

---@class gori.Loop
---@field raw userdata The loop in `gori.raw`.
local Loop = { __name = "gori.loop" }
Loop.__index = Loop

local function drive(self)
    local core, targets, waiters = self.raw, self._targets, self._waiters
    current.recall_tasks(self)
    while true do
        self._ticks = 0
        local step = dispatch(core, targets, waiters, task.on_failure, self)
        if step == raw.DONE_EMPTY then failures.raise_any(self) end
        if step ~= STEP_WAIT then return check(step) end
        -- Waiting is a call of its own, so that the hook that Ctrl-C sets runs on both sides of it.
        check(loop_wait(core))
    end
end
-- Compiled code runs no hooks.
if jit then jit.off(drive) end

local nesting = 0

-- Calls `body` with this as the current loop, and outside any task. Returns true and its packed
-- results, or false and its error. No call that could run out of memory precedes the undoing.
local function within(self, body)
    if nesting == MAX_NESTING then values.misuse("loops are nested too deeply") end
    local thread, outcome = coroutine.running() or self, nil
    local outer_loop, outer_task, outer_nesting = current.entered, current.states[thread], nesting
    local ok, problem = xpcall(function()
        current.entered, current.states[thread], nesting = self, nil, outer_nesting + 1
        outcome = values.pack(body())
    end, protect.trace)
    current.entered, nesting = outer_loop, outer_nesting
    if outer_task then current.states[thread] = outer_task end
    return ok, outcome or problem
end

---Runs the loop, and returns why it ended. An error from a callback, or from a task that nobody
---can join, ends the run and is raised here; the loop can then run again.
---@param mode? "default"|"once"|"nowait"
---@param options? {keep_alive: boolean?}
---@return gori.Reason
function Loop:run(mode, options)
    local _, flags = values.options(options, { keep_alive = raw.RUN_KEEP_ALIVE })
    flags = flags + choose(MODES, mode, "default", "the mode")
    local begun
    local ok, outcome = within(self, function()
        begun = raw.loop_begin(self.raw, flags)
        return begun == raw.OK and drive(self) or begun
    end)
    if ok then return REASONS[check(outcome[1])] end
    if begun == raw.OK then native.abandon_run(self.raw) end
    error(failures.unwrap(outcome), 0)
end

---Calls `body(...)` now, with this as the loop on which `gori.tcp` and the rest make things. Like
---a callback, it cannot yield.
---@param body function
---@return any ...
function Loop:enter(body, ...)
    values.expect(body, "function", "the body")
    check(raw.loop_poller(self.raw))
    local arguments = values.pack(...)
    local ok, outcome = within(self, function()
        -- A yield would leave this as the current loop for whatever ran next.
        return native.call_unyielding(body, values.unpack(arguments, 1, arguments.n))
    end)
    if not ok then error(outcome, 0) end
    return values.unpack(outcome, 1, outcome.n)
end

local function release(self)
    watchdog.stop(self)
    task.abandon_all(self)
    check(native.close_loop(self.raw))
    self._closed, self._targets, self._waiters = true, events.new_targets(), {}
    return true
end

---Frees the loop with all that is open in it. No callback runs, and unsent bytes are dropped.
---@return true
function Loop:close()
    if self:is_closed() then return true end
    if raw.loop_is_running(self.raw) == 1 then check(raw.EBUSY) end
    return release(self)
end
Loop.__close = Loop.close

---@return boolean
function Loop:is_closed()
    -- A finaliser can still reach a loop that the collector has freed.
    return self._closed or not native.is_open(self.raw)
end

---Starts `body(...)` as a task, once the current event is over.
---@param body function
---@return gori.Task
function Loop:spawn(body, ...)
    return task.spawn(self, body, ...)
end

---Makes a timer that is not yet started.
---@param callback fun(timer: gori.Timer, missed: integer)
---@return gori.Timer
function Loop:timer(callback)
    return timer.new(self, callback)
end

---Makes a hook that is not yet started.
---@param phase "idle"|"prepare"|"check"
---@param callback fun(hook: gori.Hook)
---@return gori.Hook
function Loop:hook(phase, callback)
    return hook.new(self, phase, callback)
end

---As `gori.work`. The callback gets what `pcall` would return, or a failure.
---@param module string
---@param name string
---@param arguments any[]
---@param options? {lane: gori.Lane?}
---@param callback fun(ok: boolean?, ...)
---@return gori.Request?, string?, gori.Code?
function Loop:submit(module, name, arguments, options, callback)
    return work.submit(self, module, name, arguments, options, callback)
end

---Calls back after the current event, and before any other.
---@param callback fun()
---@return gori.Request
function Loop:next_tick(callback)
    return call(self, callback, raw.loop_next_tick)
end

---Calls back in the next check phase.
---@param callback fun()
---@return gori.Request
function Loop:defer(callback)
    return call(self, callback, raw.loop_defer)
end

---Calls back once, after a delay.
---@param delay number
---@param callback fun()
---@return gori.Request
function Loop:timer_once(delay, callback)
    return timer_once(self, delay, callback)
end

---Calls back once, at a time on the scale of `clock`.
---@param deadline number
---@param callback fun()
---@return gori.Request
function Loop:timer_once_at(deadline, callback)
    return call(self, callback, raw.timer_once_at, values.deadline(deadline))
end

---Ends the run once this iteration is over.
function Loop:stop()
    check(raw.loop_stop(self.raw))
end

---Stops the loop after a delay. `math.huge` withdraws that.
---@param delay number
function Loop:stop_after(delay)
    check(raw.loop_stop_after(self.raw, nanoseconds(delay)))
end

---Ends the run after the current event. The next run takes up from there.
function Loop:break_run()
    check(raw.loop_break(self.raw))
end

---Polls again after the current event, without blocking.
function Loop:repoll()
    check(raw.loop_repoll(self.raw))
end

---Limits what a phase runs in one iteration. What is left out has no limit.
---@param phase "all"|"idle"|"prepare"|"poll"|"check"|"close"|"timers"
---@param budget? {events: integer?, duration: number?}
function Loop:set_budget(phase, budget)
    budget = values.options(budget, { events = "number", duration = "number" })
    phase = choose(PHASES, phase, nil, "the phase")
    local duration = nanoseconds(budget.duration or 0)
    check(raw.loop_set_budget(self.raw, phase, budget.events or 0, duration))
end

---Makes a loop that came through fork usable in the child.
function Loop:after_fork()
    check(raw.loop_after_fork(self.raw))
end

---Reads the monotonic clock that timers follow.
---@return number
function Loop:clock()
    return seconds(check(raw.loop_clock(self.raw)))
end

---Returns `clock` as the loop last read it.
---@return number
function Loop:now()
    return seconds(check(raw.loop_now(self.raw)))
end

---Returns the time since 1970 at the moment of `now`.
---@return number
function Loop:wall_now()
    return seconds(check(raw.loop_wall_now(self.raw)))
end

function Loop:update_now()
    check(raw.loop_update_now(self.raw))
end

---Moves a simulated clock on. The timers that fall due run in the next timers phase.
---@param duration number
function Loop:advance(duration)
    check(raw.loop_advance(self.raw, nanoseconds(duration)))
end

---Sets the real time for which a simulated clock waits for sockets, children and other threads.
---@param duration number
function Loop:set_grace(duration)
    check(raw.loop_set_grace(self.raw, nanoseconds(duration)))
end

---Returns how the last run ended, or nil during a run and before the first.
---@return gori.Reason?
function Loop:exit_reason()
    local reason = check(raw.loop_exit_reason(self.raw))
    return reason ~= 0 and REASONS[reason] or nil
end

---@return boolean
function Loop:is_alive()
    return check(raw.loop_is_alive(self.raw)) == 1
end

---@return boolean
function Loop:is_running()
    return check(raw.loop_is_running(self.raw)) == 1
end

---@return gori.Poller
function Loop:poller()
    return POLLER_NAMES[check(raw.loop_poller(self.raw))]
end

---Chooses the ways, besides the pool, that file requests may take. Without any, the fastest.
---@param options? {inline: boolean?, ring: boolean?, pool: boolean?}
---@return true?, string?, gori.Code?
function Loop:set_file_routes(options)
    local _, routes = values.options(options, ROUTES)
    return results.success(raw.fs_set_routes(self.raw, routes))
end

---Returns how many file requests each route has served. One that is not in use is left out.
---@return {inline: integer?, ring: integer?, pool: integer}
function Loop:file_routes()
    local chosen, counts = check(raw.fs_routes(self.raw)), {}
    for name, route in pairs(ROUTES) do
        if values.has_bit(chosen, route) then counts[name] = raw.fs_route_count(self.raw, route) end
    end
    return counts
end

---Returns a descriptor that is readable when the loop has work, for a host loop to watch.
---@return integer?, string?, gori.Code?
function Loop:descriptor()
    return results.number(raw.loop_descriptor(self.raw))
end

---Returns how long a host loop may sleep.
---@return number
function Loop:timeout()
    return seconds(check(raw.loop_timeout(self.raw)))
end

---Lists the open handles and the unfinished requests.
---@return {id: integer, kind: string}[]
function Loop:list()
    local list = {}
    for _, id in ipairs(assert(results.whole(raw.loop_list, self.raw))) do
        -- The collector may have closed it since.
        local kind = raw.id_kind(self.raw, id)
        if kind > 0 then list[#list + 1] = { id = id, kind = raw.kind_name(kind) } end
    end
    return list
end

---Describes each handle and request on a line.
---@return string
function Loop:dump()
    return (assert(results.whole(raw.loop_dump, self.raw)))
end

---As `dump`, but only for what keeps the loop running.
---@return string
function Loop:dump_alive()
    return (assert(results.whole(raw.loop_dump_alive, self.raw)))
end

---Reports each event that takes longer than `threshold`, to the handler or else to the standard
---error. The handler interrupts the code that blocks, so it must not wait or use the loop.
---@param threshold number
---@param on_stall? fun(stall: gori.Stall)
function Loop:start_watchdog(threshold, on_stall)
    watchdog.start(self, threshold, on_stall)
end

function Loop:stop_watchdog()
    watchdog.stop(self)
end

---Starts to measure the times of `metrics`. Its counts are always kept.
function Loop:start_metrics()
    check(raw.metrics_start(self.raw))
end

function Loop:stop_metrics()
    check(raw.metrics_stop(self.raw))
end

---@return gori.Metrics
function Loop:metrics()
    return metrics.snapshot(self.raw)
end

---Returns the address of the `gori_loop`, for others to attach to while the loop is open.
---@return lightuserdata
function Loop:pointer()
    return native.pointer(self.raw)
end

return { Loop = Loop, release = release, within = within }
