-- LuaSocket's TCP interface, for tasks: a call waits where LuaSocket's would block. To have
-- socket.http and the like use it, set package.loaded.socket to this before requiring them.
local gori = require "gori"
local new_tcp = require "gori.internal.luasocket_tcp"
local values = require "gori.internal.values"

local socket = { _VERSION = "LuaSocket 3.1.0 (gori)", BLOCKSIZE = 2048, dns = {} }

---Makes a master object, which takes the family of the address that it is given.
---@return gori.socket.Tcp
function socket.tcp()
    return new_tcp("any")
end

---@return gori.socket.Tcp
function socket.tcp4()
    return new_tcp("ipv4")
end

---@return gori.socket.Tcp
function socket.tcp6()
    return new_tcp("ipv6")
end

local function or_close(made, ok, problem)
    if ok then return made end
    made:close()
    return nil, problem
end

---@param host string
---@param port integer|string
---@param local_host? string
---@param local_port? integer|string
---@return gori.socket.Tcp?, string?
function socket.connect(host, port, local_host, local_port)
    local made, ok, problem = socket.tcp(), true, nil
    if local_host ~= nil or local_port ~= nil then
        ok, problem = made:bind(local_host, local_port == nil and 0 or local_port)
    end
    if ok then ok, problem = made:connect(host, port) end
    return or_close(made, ok, problem)
end

---@param host string
---@param port integer|string
---@param backlog? integer
---@return gori.socket.Tcp?, string?
function socket.bind(host, port, backlog)
    if backlog ~= nil then values.count(backlog, "the backlog") end
    local made = socket.tcp()
    local ok, problem = made:bind(host, port)
    if ok then ok, problem = made:listen(backlog) end
    return or_close(made, ok, problem)
end

local function add_ready(list, object)
    if list[object] then return end
    list[#list + 1] = object
    list[object] = #list
end

---Waits until some of the objects, which need a `getfd` method, can be read or written.
---@param readers? table
---@param writers? table
---@param timeout? number
---@return table readable
---@return table writable
---@return "timeout"? problem
function socket.select(readers, writers, timeout)
    if timeout ~= nil then values.nanoseconds(timeout) end
    values.optional(readers, "table", "the readers")
    values.optional(writers, "table", "the writers")
    local found, polls, woken = { readable = {}, writable = {} }, {}, gori.channel(1)
    for way, objects in pairs { readable = readers, writable = writers } do
        for _, object in ipairs(objects) do
            local function note_ready()
                add_ready(found[way], object)
                woken:try_send(true)
            end
            if way == "readable" and object.dirty and object:dirty() then note_ready() end
            local descriptor = object:getfd()
            local poll = descriptor >= 0 and gori.poll(descriptor)
            if poll then poll:start({ [way] = true }, note_ready) end
            polls[#polls + 1] = poll or nil
        end
    end
    local limit = timeout and timeout >= 0 and timeout or math.huge
    local ok, outcome = gori.pcall(gori.timeout, limit, function()
        woken:receive()
        -- The rest of what the same poll found.
        gori.sleep(0)
    end)
    for _, poll in ipairs(polls) do poll:close() end
    if not ok then error(outcome, 0) end
    local is_empty = not (found.readable[1] or found.writable[1])
    return found.readable, found.writable, is_empty and "timeout" or nil
end

socket.sleep = gori.sleep
socket.gettime = gori.time
socket.dns.gethostname = gori.system.host_name

---@param host string
---@return string? address
---@return table|string details
function socket.dns.toip(host)
    local found = gori.dns.lookup(host, { family = "ipv4", canonical_name = true })
    if not found then return nil, "host not found" end
    local details = { name = found.canonical_name or host, alias = {}, ip = {} }
    for index, each in ipairs(found) do details.ip[index] = each.host end
    return details.ip[1], details
end

---Returns its other arguments without the first `count`.
---@param count integer
---@return any ...
function socket.skip(count, ...)
    if values.count(count, "the count") < select("#", ...) then return select(count + 1, ...) end
end

local Exception = { __tostring = function(self) return tostring(self[1]) end }

---Returns a function like `assert`, which calls `finalizer` and raises what `protect` catches.
---@param finalizer? function
---@return function
function socket.newtry(finalizer)
    values.optional(finalizer, "function", "the finalizer")
    return function(ok, ...)
        if ok then return ok, ... end
        if finalizer then finalizer() end
        error(setmetatable({ (...) }, Exception))
    end
end
socket.try = socket.newtry()

local function catch(ok, ...)
    if ok then return ... end
    if rawequal(getmetatable((...)), Exception) then return nil, (...)[1] end
    error((...), 0)
end

---Returns a function that turns what `try` raises in `body` into nil and a message.
---@param body function
---@return function
function socket.protect(body)
    values.expect(body, "function", "the body")
    return function(...) return catch(gori.pcall(body, ...)) end
end

-- Sinks and sources for ltn12, by name. socket.http adds its own.
socket.sinkt, socket.sourcet = {}, {}

local function endpoint(client, step)
    return setmetatable({
        getfd = function() return client:getfd() end,
        dirty = function() return client:dirty() end,
    }, { __call = function(_, chunk) return step(chunk) end })
end

for name, closes in pairs { ["keep-open"] = false, ["close-when-done"] = true } do
    socket.sinkt[name] = function(client)
        return endpoint(client, function(chunk)
            if chunk then return client:send(chunk) end
            return closes and client:close() or 1
        end)
    end
end
socket.sinkt.default = socket.sinkt["keep-open"]

socket.sourcet["by-length"] = function(client, left)
    return endpoint(client, function()
        if left <= 0 then return nil end
        local chunk, problem = client:receive(math.min(left, socket.BLOCKSIZE))
        left = left - (chunk and #chunk or 0)
        return chunk, problem
    end)
end

socket.sourcet["until-closed"] = function(client)
    local has_ended = false
    return endpoint(client, function()
        if has_ended then return nil end
        local chunk, problem, partial = client:receive(socket.BLOCKSIZE)
        if problem ~= "closed" then return chunk, problem end
        has_ended = true
        client:close()
        return partial
    end)
end
socket.sourcet.default = socket.sourcet["until-closed"]

local function make(makers, name, ...)
    if type(name) == "table" then return makers.default(name, ...) end
    return values.choose(makers, name, nil, "the mode")(...)
end

---@param mode "keep-open"|"close-when-done"|string|table
---@return table
function socket.sink(mode, ...)
    return make(socket.sinkt, mode, ...)
end

---@param mode "by-length"|"until-closed"|string|table
---@return table
function socket.source(mode, ...)
    return make(socket.sourcet, mode, ...)
end

return socket
