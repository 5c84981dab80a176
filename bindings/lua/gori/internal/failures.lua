-- The errors of tasks that nobody has joined. Each goes to the caller of `run` once nobody can.
local events = require "gori.internal.events"
local raw = require "gori.raw"
local results = require "gori.internal.results"

-- Only a collection shows that a task's object has been dropped. These keep that cheap.
local MIN_PAUSE, PAUSE_PER_COLLECTION_TIME = 0.1 * raw.SECOND, 50

local failures = {}

local Failures = {}
Failures.__index = Failures

-- Carries an error through `run` with the traceback that it has.
local Unjoined = {}

function failures.unwrap(problem)
    if rawequal(getmetatable(problem), Unjoined) then return problem[1] end
    return problem
end

local function schedule(self)
    local core = self.loop.raw
    if raw.handle_is_active(core, self.alarm) == 1 then return end
    results.check(self.loop._is_simulated and raw.hook_start(core, self.alarm)
        or raw.timer_start_at(core, self.alarm, self.next_collection, 0))
end

local function unschedule(self)
    local stop = self.loop._is_simulated and raw.hook_stop or raw.timer_stop
    stop(self.loop.raw, self.alarm)
end

local function raise_first(self, is_due)
    local unjoined, found = {}, nil
    for _, state in ipairs(self.states) do
        if not found and not state.is_joined and is_due(state) then
            found = state
        elseif not state.is_joined then
            unjoined[#unjoined + 1] = state
        end
    end
    self.states = unjoined
    if unjoined[1] then schedule(self) end
    if found then error(setmetatable({ found.problem }, Unjoined)) end
end

local function is_dropped(state)
    return state.weak[1] == nil
end

function Failures:_on_event()
    raise_first(self, is_dropped)
    if not self.states[1] then return unschedule(self) end
    local start = raw.clock_now()
    if start < self.next_collection then return end
    collectgarbage()
    local now = raw.clock_now()
    self.next_collection = now + math.max(MIN_PAUSE, PAUSE_PER_COLLECTION_TIME * (now - start))
    unschedule(self)
    raise_first(self, is_dropped)
end

-- The pauses are real time. A simulated clock would jump to a timer, so a hook stands in for it.
local function new_alarm(loop, token)
    if loop._is_simulated then return raw.hook_new(loop.raw, raw.PHASE_PREPARE, nil, token) end
    return raw.timer_new(loop.raw, nil, token)
end

function failures.add(loop, state)
    -- A guest sees no end of a run, and must not keep waking the owner's loop to look.
    if loop._is_guest then error(setmetatable({ state.problem }, Unjoined)) end
    local self = loop._failures
    if not self then
        self = setmetatable({ loop = loop, states = {}, next_collection = 0 }, Failures)
        self.alarm = results.check(new_alarm(loop, events.reserve(loop, self)))
        raw.handle_unref(loop.raw, self.alarm)
        loop._failures = self
    end
    self.states[#self.states + 1] = state
    if is_dropped(state) then raise_first(self, is_dropped) else schedule(self) end
end

-- For when the loop has nothing left that could join.
function failures.raise_any(loop)
    if loop._failures then raise_first(loop._failures, function() return true end) end
end

return failures
