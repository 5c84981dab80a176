-- Listeners. Connections wait in the system's backlog until a task or a callback wants one.
local Socket = require "gori.internal.socket"
local current = require "gori.internal.current"
local handle = require "gori.internal.handle"
local raw = require "gori.raw"
local results = require "gori.internal.results"
local values = require "gori.internal.values"

local check = results.check

local MAX_BACKLOG = 2 ^ 31 - 1

-- The listener reports a lack of descriptors once, and tries again by itself.
local IS_WORTH_WAITING = { EAGAIN = true, EMFILE = true, ENFILE = true }

---@class gori.Listener: gori.Handle, gori.Socket
local Listener = handle.class("listener", Socket)
handle.classes[raw.KIND_LISTENER] = Listener

function Listener:_begin()
    check(raw.stream_accept_stop(self.loop.raw, self.id))
end

---As `accept`, but fails with "EAGAIN" in place of waiting.
---@return gori.TcpStream|gori.IpcStream?, string?, gori.Code?
function Listener:try_accept()
    return handle.open(nil, self.loop, function(core, token)
        return raw.stream_accept(core, self.id, nil, token)
    end)
end

---Waits for a connection. After "EMFILE" or "ENOMEM" it can be called again at once.
---@return gori.TcpStream|gori.IpcStream?, string?, gori.Code?
function Listener:accept()
    handle.require_open(self)
    current.share(current.task(self.loop))
    while not self._closed do
        local connection, message, code = self:try_accept()
        if connection then return connection end
        if not IS_WORTH_WAITING[code] then return nil, message, code end
        local result =
            handle.await(self, raw.EVENT_CONNECTION, raw.stream_accept_start,
                raw.stream_accept_stop)
        if result < 0 then return results.failure(result) end
    end
    return results.failure(raw.ECANCELED)
end

---Calls back when `try_accept` has a connection, or with a failure such as "EMFILE".
---@param callback fun(ok: true?, message: string?, code: gori.Code?)
---@return self
function Listener:accept_start(callback)
    values.expect(callback, "function", "the callback")
    handle.listen(self, raw.EVENT_CONNECTION, function(result)
        callback(results.success(result))
    end)
    check(raw.stream_accept_start(self.loop.raw, self.id))
    return self
end

---@return self
function Listener:accept_stop()
    handle.listen(self, raw.EVENT_CONNECTION, nil)
    check(raw.stream_accept_stop(self.loop.raw, self.id))
    return self
end

---Returns the name of an IPC listener.
---@return string?, string?, gori.Code?
function Listener:local_name()
    return handle.whole(self, raw.ipc_local_name)
end

local listener = { Listener = Listener }

-- Turns a bound socket into a listener, and returns the library's result.
function listener.listen(socket, backlog)
    local result = raw.stream_listen(socket.loop.raw, socket.id, backlog == nil and 0 or backlog)
    if result >= 0 then setmetatable(socket, Listener):_begin() end
    return result
end

-- Makes a socket by `make(core, token)`, binds it by `bind(core, id)`, and listens.
function listener.open(backlog, subject, make, bind)
    backlog = backlog and math.min(values.count(backlog, "the backlog", 1), MAX_BACKLOG)
    local self, message, code = handle.open(nil, current.loop(), make, subject)
    if not self then return nil, message, code end
    local result = bind(self.loop.raw, self.id)
    if result >= 0 then result = listener.listen(self, backlog) end
    if result >= 0 then return self end
    self:abort()
    return results.failure(result, subject)
end

return listener
