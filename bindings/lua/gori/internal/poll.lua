-- The readiness of a descriptor that other code reads and writes.
local current = require "gori.internal.current"
local handle = require "gori.internal.handle"
local raw = require "gori.raw"
local results = require "gori.internal.results"
local values = require "gori.internal.values"

---@class gori.Readiness
---@field readable? boolean
---@field writable? boolean
---@field urgent? boolean
---@field hangup? boolean
---@field error? boolean
local FLAGS = values.names("POLL_")

local function to_readiness(result)
    if result < 0 then return results.refused(result) end
    local readiness = {}
    for name, bit in pairs(FLAGS) do readiness[name] = values.has_bit(result, bit) or nil end
    return readiness
end

local function to_flags(wanted)
    local _, flags = values.options(values.expect(wanted, "table", "the readiness"), FLAGS)
    return flags
end

---@class gori.Poll: gori.Handle
local Poll = handle.class("poll")

---Waits until the descriptor is ready in one of these ways, and returns those in which it is.
---@param wanted gori.Readiness
---@return gori.Readiness?, string?, gori.Code?
function Poll:wait(wanted)
    local flags = to_flags(wanted)
    return to_readiness((handle.await(self, raw.EVENT_POLL, function(core, id)
        return raw.poll_start(core, id, flags)
    end, raw.poll_stop)))
end

---Calls back in every iteration in which it is ready.
---@param wanted gori.Readiness
---@param callback fun(ready: gori.Readiness?, message: string?, code: gori.Code?)
---@return true?, string?, gori.Code?
function Poll:start(wanted, callback)
    values.expect(callback, "function", "the callback")
    handle.require_no_waiter(self, raw.EVENT_POLL)
    local result = raw.poll_start(self.loop.raw, self.id, to_flags(wanted))
    if result < 0 then return results.refused(result) end
    handle.listen(self, raw.EVENT_POLL, function(ready)
        if ready < 0 then handle.listen(self, raw.EVENT_POLL, nil) end
        callback(to_readiness(ready))
    end)
    return true
end

---@return self
function Poll:stop()
    handle.listen(self, raw.EVENT_POLL, nil)
    results.check(raw.poll_stop(self.loop.raw, self.id))
    return self
end

---Makes a handle that watches a descriptor, which it never closes or changes.
---@param descriptor integer
---@return gori.Poll?, string?, gori.Code?
local function new_poll(descriptor)
    values.count(descriptor, "the descriptor")
    return handle.open(Poll, current.loop(), function(core, token)
        return raw.poll_new(core, descriptor, nil, token)
    end)
end

return new_poll
