-- Time-outs, which interrupt a part of the running task.
local current = require "gori.internal.current"
local protect = require "gori.internal.protect"
local raw = require "gori.raw"
local results = require "gori.internal.results"
local values = require "gori.internal.values"

local function leave(state, reason, ok, ...)
    state.depth = reason.depth - 1
    if not state.loop._closed then reason.request:cancel() end
    if state.interruption == reason then state.interruption = false end
    if ok then return ... end
    if rawequal((...), reason) then return results.failure(raw.ETIMEDOUT) end
    error((...), 0)
end

---Returns what `body(...)` does. If that still waits after `seconds`, it is canceled, and the
---results are nil, a message and "ETIMEDOUT".
---@param seconds number
---@param body function
---@return any ...
local function timeout(seconds, body, ...)
    values.expect(body, "function", "the body")
    local state = current.task()
    local loop, reason = state.loop, current.new_interruption((state.depth or 0) + 1)
    -- One more poll comes first, so that even a time-out of 0 lets through what is ready.
    reason.request = loop:timer_once(seconds, function()
        reason.request = loop:defer(function() current.interrupt(state, reason) end)
    end)
    state.depth = reason.depth
    return leave(state, reason, protect.traced(body, ...))
end

return timeout
