-- Unix stream sockets, which can carry other sockets beside their bytes.
local Socket = require "gori.internal.socket"
local current = require "gori.internal.current"
local descriptor = require "gori.internal.descriptor"
local handle = require "gori.internal.handle"
local listener = require "gori.internal.listener"
local raw = require "gori.raw"
local reader = require "gori.internal.reader"
local request = require "gori.internal.request"
local results = require "gori.internal.results"
local stream = require "gori.internal.stream"
local values = require "gori.internal.values"

local DEFAULT_SOCKET_LIMIT = 64

---@class gori.IpcStream: gori.Stream
local IpcStream = handle.class("ipc", stream.Stream)
handle.classes[raw.KIND_IPC] = IpcStream

IpcStream.local_name = listener.Listener.local_name
IpcStream.set_option, IpcStream.get_option = Socket.set_option, Socket.get_option

---@return string?, string?, gori.Code?
function IpcStream:peer_name()
    return handle.whole(self, raw.ipc_peer_name)
end

---@return {pid: integer, user: integer, group: integer}?, string?, gori.Code?
function IpcStream:peer_credentials()
    local result, pid, user, group = raw.ipc_peer_credentials(self.loop.raw, self.id)
    if result < 0 then return results.refused(result) end
    return { pid = pid, user = user, group = group }
end

---Sends a copy of a stream, listener or UDP socket with the first of at least one byte, and waits
---until they have left. The socket stays open here.
---@param socket gori.Handle
---@param data string
---@param callback? fun(size: integer?, message: string?, code: gori.Code?)
---@return integer|gori.Request?, string?, gori.Code?
function IpcStream:send_socket(socket, data, callback)
    handle.expect(socket, self.loop, "the socket")
    values.expect(data, "string", "the data")
    -- Bytes that were read ahead would not go with it.
    if socket._buffer then return results.failure(raw.EBUSY) end
    return request.perform(self.loop, callback, function(core, token)
        return raw.ipc_send_socket(core, self.id, socket.id, data, nil, token)
    end, request.to_result, nil, true)
end

---Lets up to `limit` sockets wait to be taken. Until then, those that a read meets are closed.
---@param limit integer
function IpcStream:expect_sockets(limit)
    results.check(raw.ipc_expect_sockets(self.loop.raw, self.id, limit))
    self._expects_sockets = true
end

---@return integer
function IpcStream:sockets_waiting()
    return (results.check(raw.ipc_sockets_waiting(self.loop.raw, self.id)))
end

---Takes a socket that came with bytes already read, or fails with "EAGAIN".
---@return gori.Stream|gori.Listener|gori.UdpSocket?, string?, gori.Code?
function IpcStream:take_socket()
    return handle.open(nil, self.loop, function(core, token)
        return raw.ipc_take_socket(core, self.id, nil, token)
    end)
end

---Waits for a socket, and takes it. The bytes that come meanwhile are kept for reading; it fails
---with "EMSGSIZE" if over 1 MiB are unread.
---@return gori.Stream|gori.Listener|gori.UdpSocket?, string?, gori.Code?
function IpcStream:receive_socket()
    if not self._expects_sockets then self:expect_sockets(DEFAULT_SOCKET_LIMIT) end
    while self:sockets_waiting() == 0 do
        if self:buffered() > reader.MAX_LINE then return reader.too_long(reader.MAX_LINE) end
        local ok, message, code = reader.fill(self)
        if not ok then return nil, message, code end
    end
    return self:take_socket()
end

local ipc = {}

---@class gori.IpcListenOptions
---@field backlog? integer The default is the system's largest.
---@field permissions? integer
---@field keep_file? boolean
---@field replace_stale? boolean
local LISTEN_OPTIONS = {
    backlog = "number",
    permissions = "number",
    keep_file = raw.IPC_KEEP_FILE,
    replace_stale = raw.IPC_REPLACE_STALE,
}

local function describe(name)
    return (values.expect(name, "string", "the name"):gsub("%z", "@"))
end

---Listens on a path, or on an abstract name that starts with "\0". Closing removes the path.
---@param name string
---@param options? gori.IpcListenOptions
---@return gori.Listener?, string?, gori.Code?
function ipc.listen(name, options)
    local settings, flags = values.options(options, LISTEN_OPTIONS)
    local mode = values.permissions(settings.permissions, "0")
    return listener.open(settings.backlog, describe(name), function(core, token)
        return raw.ipc_new(core, nil, token)
    end, function(core, id)
        return raw.ipc_bind(core, id, name, mode, flags)
    end)
end

---Connects. With a callback, it returns the stream while it connects.
---@param name string
---@param options? {timeout: number?}
---@param callback? fun(stream: gori.IpcStream?, message: string?, code: gori.Code?)
---@return gori.IpcStream?, string?, gori.Code?
function ipc.connect(name, options, callback)
    options, callback = values.before_callback(options, callback)
    local timeout = values.time_limit(values.options(options, { timeout = "number" }).timeout)
    local subject, loop = describe(name), callback and current.loop() or current.task().loop
    return stream.connecting(callback, subject, handle.open(IpcStream, loop, function(core, token)
        return raw.ipc_connect(core, name, math.max(0, timeout), nil, token)
    end, subject))
end

---Makes two streams that are connected to each other.
---@return gori.IpcStream? first
---@return gori.IpcStream|string second
function ipc.pair()
    return descriptor.adopt_pair(raw.ipc_pair)
end

return ipc
