-- Open files and directories. Their calls wait in a task, call back, or else block.
local current = require "gori.internal.current"
local events = require "gori.internal.events"
local filesystem = require "gori.internal.filesystem"
local handle = require "gori.internal.handle"
local raw = require "gori.raw"
local reader = require "gori.internal.reader"
local request = require "gori.internal.request"
local results = require "gori.internal.results"
local values = require "gori.internal.values"

local to_true, to_result = request.to_true, request.to_result

local CHUNK_SIZE, ENTRIES_PER_READ = 64 * 1024, 256
local SEEKS = { set = raw.SEEK_START, cur = raw.SEEK_CURRENT, ["end"] = raw.SEEK_END }

---@alias gori.Done fun(result: any, message: string?, code: gori.Code?)

-- Calls `call(core, id, argument..., flags, nil, token)`.
local function perform(self, callback, convert, extra_flags, call, ...)
    handle.require_open(self)
    local arguments = values.pack(...)
    local count = arguments.n
    return filesystem.perform(self.loop, callback, function(core, token, flags)
        arguments[count + 1], arguments[count + 3] = flags + extra_flags, token
        return call(core, self.id, values.unpack(arguments, 1, count + 3))
    end, convert, self.path)
end

local function position(offset)
    return offset == nil and raw.FILE_POSITION or values.count(offset, "the offset")
end

---@class gori.OpenPath: gori.Handle
---@field path? string
local OpenPath = {}

---Closes it after its requests. A task waits for that, and learns of a failure to write back.
---@return true?, string?, gori.Code?
function OpenPath:close()
    if self:is_closed() then return true end
    local loop = self.loop
    if current.task_of(loop) and not handle.is_heard(self, raw.EVENT_CLOSED) then
        local result = handle.await(self, raw.EVENT_CLOSED, function(core, id)
            local refusal = raw.file_close(core, id, 0)
            self._closed = refusal == raw.OK
            return refusal
        end)
        return results.success(result, self.path)
    end
    if loop:is_running() or handle.is_heard(self, raw.EVENT_CLOSED) then
        return handle.close(self, raw.file_close, 0)
    end
    local result = raw.file_close(loop.raw, self.id, raw.FS_BLOCKING)
    if result == raw.EBUSY then return handle.close(self, raw.file_close, 0) end
    self._closed = true
    events.release(loop, self._token)
    return results.success(result, self.path)
end

---Closes it, and cancels the requests that have not begun.
---@return true
function OpenPath:abort()
    return handle.close(self, raw.handle_close)
end

-- It may be called where waiting is not possible, or with a cancel pending.
function OpenPath:__close()
    if self:is_closed() then return end
    if self.loop:is_running() then handle.close(self, raw.file_close, 0) else self:close() end
end

---@class gori.File: gori.OpenPath
local File = handle.class("file", OpenPath)

---Reads `size` bytes, or those up to the end, at an offset or from its position. At the end it
---fails with "EOF".
---@param size integer
---@param offset? integer
---@param callback? gori.Done
---@return string|gori.Request?, string?, gori.Code?
function File:read(size, offset, callback)
    offset, callback = values.before_callback(offset, callback)
    return perform(self, callback, function(count, data)
        if count == 0 and size > 0 then return results.failure(raw.EOF) end
        return data or ""
    end, 0, raw.file_read, position(offset), values.count(size, "the size"))
end

---Writes a string or a list of strings, at an offset or from its position. Returns the size.
---@param data string|string[]
---@param offset? integer
---@param callback? gori.Done
---@return integer|gori.Request?, string?, gori.Code?
function File:write(data, offset, callback)
    offset, callback = values.before_callback(offset, callback)
    local write = values.is_list(data) and raw.file_write_slices or raw.file_write
    return perform(self, callback, to_result, 0, write, position(offset), data)
end

---Moves its position, as the files of `io` do, and returns it.
---@param whence? "set"|"cur"|"end"
---@param offset? integer
---@param callback? gori.Done
---@return integer|gori.Request?, string?, gori.Code?
function File:seek(whence, offset, callback)
    offset, callback = values.before_callback(offset, callback)
    local from = values.choose(SEEKS, whence, "cur", "whence")
    return perform(self, callback, to_result, 0, raw.file_seek, offset == nil and 0 or offset, from)
end

---Sends what `read` would give to a stream or a file, inside the kernel. Returns the size.
---@param destination gori.Handle
---@param size integer
---@param offset? integer
---@param callback? gori.Done
---@return integer|gori.Request?, string?, gori.Code?
function File:send(destination, size, offset, callback)
    offset, callback = values.before_callback(offset, callback)
    handle.expect(destination, self.loop, "the destination")
    -- Its id alone would not keep the destination from being collected before the send starts.
    local function send(core, id, from, ...)
        return raw.file_send(core, id, from, size, destination.id, ...)
    end
    return perform(self, callback, to_result, 0, send, position(offset))
end

---Waits until what was written is on the storage device.
---@param options? {data_only: boolean?}
---@param callback? gori.Done
---@return true|gori.Request?, string?, gori.Code?
function File:sync(options, callback)
    options, callback = values.before_callback(options, callback)
    local _, flags = values.options(options, { data_only = raw.FS_DATA_ONLY })
    return perform(self, callback, to_true, flags, raw.file_sync)
end

---@param size integer
---@param callback? gori.Done
---@return true|gori.Request?, string?, gori.Code?
function File:truncate(size, callback)
    return perform(self, callback, to_true, 0, raw.file_truncate, size)
end

---@param callback? gori.Done
---@return gori.Stat|gori.Request?, string?, gori.Code?
function File:stat(callback)
    return perform(self, callback, filesystem.to_stat, 0, raw.file_stat)
end

---@param permissions integer
---@param callback? gori.Done
---@return true|gori.Request?, string?, gori.Code?
function File:set_permissions(permissions, callback)
    return perform(self, callback, to_true, 0, raw.file_set_mode, values.permissions(permissions))
end

---@param user? integer
---@param group? integer
---@param callback? gori.Done
---@return true|gori.Request?, string?, gori.Code?
function File:set_owner(user, group, callback)
    user, group = filesystem.owner(user), filesystem.owner(group)
    return perform(self, callback, to_true, 0, raw.file_set_owner, user, group)
end

---@param accessed? gori.FileTime
---@param modified? gori.FileTime
---@param callback? gori.Done
---@return true|gori.Request?, string?, gori.Code?
function File:set_times(accessed, modified, callback)
    local first, second, flags = filesystem.times(accessed, modified)
    return perform(self, callback, to_true, flags, raw.file_set_times, first, second)
end

local FileReader = { __name = "gori.reader" }
for name, method in pairs(reader.Reader) do FileReader[name] = method end
FileReader.__index = FileReader

function FileReader:_read_chunk()
    return self._file:read(CHUNK_SIZE)
end

function FileReader:_require_no_reader()
    handle.require_open(self._file)
end

---Returns what reads it by line, by count or to the end. That reads ahead of the file's position.
---@return gori.Reader
function File:reader()
    handle.require_open(self)
    return setmetatable({ _file = self, loop = self.loop }, FileReader)
end

---@class gori.Directory: gori.OpenPath
local Directory = handle.class("directory", OpenPath)

---Reads up to `limit` more entries, in no particular order. At the end the list is empty.
---@param limit? integer
---@param callback? gori.Done
---@return gori.Entry[]|gori.Request?, string?, gori.Code?
function Directory:read(limit, callback)
    limit, callback = values.before_callback(limit, callback)
    limit = limit == nil and ENTRIES_PER_READ or values.count(limit, "the limit", 1)
    return perform(self, callback, filesystem.to_entries, 0, raw.directory_read, limit)
end

local file = { File = File, Directory = Directory }

local function opened(self, result)
    if result < 0 then return results.failure(result, self.path) end
    self.path = results.whole(raw.file_path, self.loop.raw, self.id)
    return self
end

-- Opens by `start(core, token, flags)`. With a callback, it returns the handle while it opens.
function file.open(class, path, callback, start)
    values.expect(path, "string", "the path")
    local loop = callback and current.loop() or filesystem.loop_for_files()
    local state = not callback and current.task_of(loop) and current.task()
    local self, message, code = handle.open(class, loop, function(core, token)
        return start(core, token, (callback or state) and 0 or raw.FS_BLOCKING)
    end, path)
    if not self then return nil, message, code end
    self.path = path
    if callback then
        handle.listen(self, raw.EVENT_OPEN, function(result)
            handle.listen(self, raw.EVENT_OPEN, nil)
            if self._closed then return callback(results.failure(raw.ECANCELED, path)) end
            callback(opened(self, result))
        end)
        return self
    end
    local result = state and handle.await(self, raw.EVENT_OPEN, nil, nil, OpenPath.abort) or 0
    if result < 0 then OpenPath.abort(self) end
    return opened(self, result)
end

return file
