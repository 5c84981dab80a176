-- What every handle has, and how its events reach callbacks and tasks.
local current = require "gori.internal.current"
local events = require "gori.internal.events"
local labels = require "gori.internal.labels"
local native = require "gori.internal.native"
local raw = require "gori.raw"
local results = require "gori.internal.results"
local values = require "gori.internal.values"
local waitlist = require "gori.internal.waitlist"

local check = results.check

local TASK_IS_WAITING = "a task is waiting on this handle"

local handle = {}

-- The class for each gori_kind that a descriptor can turn out to be.
handle.classes = {}

-- What the loop knows of a handle: a function for each kind of event. It holds the handle's object
-- only for a user's callback, so that dropping any other closes it.
local Receiver = {}
Receiver.__index = Receiver

function Receiver:_on_event(result, data, kind, flags)
    local receive = self[kind]
    if receive then receive(result, data, flags) end
end

local function receiver_of(self)
    local targets = self.loop._targets
    local receiver = targets[self._token] or setmetatable({ held = {}, awaited = {} }, Receiver)
    targets[self._token] = receiver
    return receiver
end

function handle.require_open(self)
    if self._closed or self.loop._closed then values.misuse("the handle is closed (ESTALE)") end
end

-- As results.whole, for `get(core, id, capacity)`. The handle is not collected meanwhile.
function handle.whole(self, get)
    return results.whole(function(capacity) return get(self.loop.raw, self.id, capacity) end)
end

function handle.is_heard(self, kind)
    local receiver = self.loop._targets[self._token]
    return receiver and receiver[kind] ~= nil
end

-- Raises where `listen` would, for a caller that changes the handle before it listens.
function handle.require_no_waiter(self, kind)
    handle.require_open(self)
    if receiver_of(self).awaited[kind] then values.misuse(TASK_IS_WAITING) end
end

-- Returns a function that ends a wait for a kind with a result, and does not hold the handle.
function handle.waker(self, kind)
    local awaited = receiver_of(self).awaited
    return function(result)
        if awaited[kind] then awaited[kind](result) end
    end
end

-- Returns a function that hands the handle an event of a kind, and does not hold the handle.
function handle.forwarder(self, kind)
    local receiver = receiver_of(self)
    return function(result, data, flags) receiver:_on_event(result, data, kind, flags) end
end

-- Has `receive(result, data, flags)` called for each event of a kind, or with nil no longer.
function handle.listen(self, kind, receive, is_internal)
    handle.require_open(self)
    local receiver = receiver_of(self)
    if receiver.awaited[kind] then values.misuse(TASK_IS_WAITING) end
    receiver[kind], receiver.held[kind] = receive, receive and not is_internal and self or nil
end

-- Calls `start(core, id)`, waits for an event of a kind, and calls `stop` before any other comes.
-- An interrupted task then calls `undo`.
-- Returns the event's result, data and flags; or the error of `start`, or ECANCELED after a close.
function handle.await(self, kind, start, stop, undo)
    handle.require_open(self)
    local state, receiver = current.task(self.loop), receiver_of(self)
    local core, id = self.loop.raw, self.id
    if receiver[kind] then values.misuse("another task or a callback is waiting on this handle") end
    local result = start and start(core, id) or 0
    if result < 0 then return result end

    local list = waitlist.new()
    local function receive(...)
        receiver[kind], receiver.awaited[kind] = nil, nil
        if stop then stop(core, id) end
        waitlist.wake(list, { ... })
    end
    receiver[kind], receiver.awaited[kind] = receive, receive
    local is_woken, event = waitlist.wait(list, state)
    if is_woken then return event[1], event[2], event[3] end
    if receiver[kind] == receive then receive() end
    if undo then undo(self) end
    current.raise(state)
end

-- Records that the library has closed the handle, and ends the waits on it.
function handle.closed(self)
    local loop = self.loop
    local receiver = loop._targets[self._token]
    self._closed = true
    events.wake(loop, self._token)
    if self._mail then waitlist.wake_all(self._mail.waiters) end
    if not receiver then return end
    for _, receive in pairs(receiver.awaited) do receive(raw.ECANCELED) end
end

-- Closes the handle by `close(core, id, ...)`, unless it is closed already.
function handle.close(self, close, ...)
    if self:is_closed() then return true end
    local result = close(self.loop.raw, self.id, ...)
    if result < 0 then return results.refused(result) end
    handle.closed(self)
    return true
end

---A handle closes when it is collected, unless it has a callback that can still be called.
---@class gori.Handle
---@field loop gori.Loop
---@field id integer The id in `gori.raw`.
---@field kind string Such as "timer", "tcp" or "terminal".
local Handle = { _events = {} }

-- For Handle:on: each name's kind, and what makes the callback's arguments of (result, data).
Handle._events.close = { raw.EVENT_CLOSED, function(result) return result end }

---Closes it, and fails the waits on it with "ECANCELED". Closing again does nothing.
---@return true
function Handle:close()
    return handle.close(self, raw.handle_close)
end

---@return boolean
function Handle:is_closed()
    return self._closed or self.loop:is_closed()
end

---Sets the callback of an event, or with nil removes it. Every handle has "close", whose argument
---is the number of bytes that were never sent.
---@param event string
---@param callback? function
---@return self
function Handle:on(event, callback)
    local found = values.choose(self._events, event, nil, "the event")
    values.optional(callback, "function", "the callback")
    handle.listen(self, found[1], callback and function(...) callback(found[2](...)) end)
    return self
end

---Lets it keep the loop running while it is active, as it does at first.
---@return self
function Handle:ref()
    check(raw.handle_ref(self.loop.raw, self.id))
    self._is_unreferenced = nil
    return self
end

---Keeps it from keeping the loop running.
---@return self
function Handle:unref()
    check(raw.handle_unref(self.loop.raw, self.id))
    self._is_unreferenced = true
    return self
end

---@return boolean
function Handle:has_ref()
    return check(raw.handle_has_ref(self.loop.raw, self.id)) == 1
end

---@return boolean
function Handle:is_active()
    return check(raw.handle_is_active(self.loop.raw, self.id)) == 1
end

---@param priority integer From 0, which goes first, to 7. The default is 4.
---@return self
function Handle:set_priority(priority)
    check(raw.handle_set_priority(self.loop.raw, self.id, priority))
    return self
end

---@return integer
function Handle:priority()
    return (check(raw.handle_priority(self.loop.raw, self.id)))
end

---Names it for dumps, stalls and the trace, in at most 255 bytes. nil takes that back.
---@param label? string
---@return self
function Handle:set_label(label)
    return labels.set(self, label)
end

---@return string?
function Handle:label()
    return labels.get(self)
end

---Returns its descriptor, which stays its own.
---@return integer?, string?, gori.Code?
function Handle:descriptor()
    return results.number(raw.handle_descriptor(self.loop.raw, self.id))
end

---Closes it, but returns its descriptor, which is now the caller's. Fails with "EBUSY" if bytes
---that it holds would be lost.
---@return integer?, string?, gori.Code?
function Handle:detach()
    if self._buffer then return results.failure(raw.EBUSY) end
    local descriptor = raw.handle_detach(self.loop.raw, self.id)
    if descriptor >= 0 then handle.closed(self) end
    return results.number(descriptor)
end

function Handle:__close()
    self:close()
end

function Handle:__tostring()
    return ("%s (%s)"):format(self.__name,
        self:is_closed() and "closed" or ("%.0f"):format(self.id))
end

-- Makes a class, with what Handle and its parents have by now.
function handle.class(kind, ...)
    local class, known_events = {}, {}
    for _, parent in ipairs { Handle, ... } do
        for name, member in pairs(parent) do class[name] = member end
        for name, event in pairs(parent._events or {}) do known_events[name] = event end
    end
    class.kind, class.__name = kind, "gori." .. kind
    class.__index, class._events = class, known_events
    return class
end

-- A guest's loop may be of a later library, with kinds that this one lacks.
local Unknown = handle.class("unknown")

-- Wraps an id. Without a class, its kind decides.
function handle.new(class, loop, id, token)
    class = class or handle.classes[raw.id_kind(loop.raw, id)] or Unknown
    local self = setmetatable({
        loop = loop,
        id = id,
        _token = token,
        _closed = false,
        _guard = native.guard(loop.raw, id),
    }, class)
    if class._begin then class._begin(self) end
    return self
end

-- Calls `make(core, token)`, and returns the new handle or a failure about `subject`.
function handle.open(class, loop, make, subject)
    local token = events.reserve(loop)
    local id = events.started(loop, token, make(loop.raw, token))
    if id < 0 then return results.refused(id, subject) end
    return handle.new(class, loop, id, token)
end

function handle.expect(value, loop, name)
    if type(value) ~= "table" or not rawget(value, "_guard") then
        values.misuse("%s must be a handle, not %s", name, type(value))
    end
    if loop and value.loop ~= loop then values.misuse("%s belongs to another loop", name) end
    return value
end

return handle
