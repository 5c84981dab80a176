-- Hearing of changes to a file, a directory or a whole tree.
local current = require "gori.internal.current"
local filesystem = require "gori.internal.filesystem"
local handle = require "gori.internal.handle"
local mailbox = require "gori.internal.mailbox"
local raw = require "gori.raw"
local results = require "gori.internal.results"
local values = require "gori.internal.values"

-- Past this many changes that no task has asked for, one "rescan" stands for them all.
local MAX_KEPT = 65536
local _, CHANGES = values.names("CHANGE_")

---@class gori.Change
---@field kind "created"|"modified"|"attributes"|"removed"|"renamed"|"rescan"
---@field path string Relative to the watched path, which itself is "".
---@field old_path? string For "renamed".
---@field is_directory? boolean
---@field previous? gori.Stat This and `current` are for a watch with an `interval`.
---@field current? gori.Stat

local function to_change(result, change)
    if result < 0 then return results.failure(result, change.path ~= "" and change.path or nil) end
    change.kind, change.is_directory = CHANGES[result], change.is_directory == 1
    return change
end

local function to_stat_change(result, change)
    if result < 0 and result ~= raw.ENOENT then return results.failure(result) end
    local before = filesystem.to_stat(0, change.previous)
    local now = filesystem.to_stat(0, change.current)
    local kind = not now and "removed" or not before and "created" or "modified"
    local is_directory = (now or before or {}).type == "directory"
    return { kind = kind, path = "", is_directory = is_directory, previous = before, current = now }
end

local function rescan()
    return { { kind = "rescan", path = "" } }
end

---@class gori.Watch: gori.Handle
---@field path string
local Watch = handle.class("watch")

-- Its arguments are how many directories are watched, or a failure.
Watch._events.ready = { raw.EVENT_WATCH_READY, function(result) return results.number(result) end }

---Waits for the next change. It fails with "EOF" once the watch is over; after any other failure,
---such as a directory that cannot be read, the watch goes on.
---@return gori.Change?, string?, gori.Code?
function Watch:wait()
    return mailbox.wait(self)
end

---Watches a file, a directory's entries, or with `recursive` a tree. With an `interval` it compares
---stats instead, for file systems that send no events. In a task and without a callback, it returns
---once no later change can be missed.
---@param path string
---@param options? {recursive: boolean?, interval: number?}
---@param callback? fun(change: gori.Change?, message: string?, code: gori.Code?)
---@return gori.Watch?, string?, gori.Code?
local function watch(path, options, callback)
    options, callback = values.before_callback(options, callback)
    values.expect(path, "string", "the path")
    local settings, flags =
        values.options(options, { recursive = raw.WATCH_RECURSIVE, interval = "number" })
    local interval = settings.interval and values.nanoseconds(settings.interval)
    if interval and settings.recursive then
        values.misuse("a watch by interval is not recursive")
    end
    local loop = callback and current.loop() or current.task().loop
    local self, message, code = handle.open(Watch, loop, function(core, token)
        if interval then return raw.watch_stat(core, path, interval, nil, token) end
        return raw.watch_open(core, path, flags, nil, token)
    end, path)
    if not self then return nil, message, code end
    self.path = path

    local kind = interval and raw.EVENT_STAT_CHANGE or raw.EVENT_CHANGE
    local convert = interval and to_stat_change or to_change
    if callback then
        handle.listen(self, kind, function(result, change)
            if result == raw.EOF then handle.listen(self, kind, nil) end
            callback(convert(result, change))
        end)
        return self
    end
    -- A watch that ends before it is ready must end this wait too.
    local end_wait = handle.waker(self, raw.EVENT_WATCH_READY)
    mailbox.attach(self, kind, function(result, change)
        if result == raw.EOF then end_wait(result) end
        return { convert(result, change) }, result == raw.EOF
    end, MAX_KEPT, rescan)
    raw.handle_ref(loop.raw, self.id)
    handle.await(self, raw.EVENT_WATCH_READY, nil, raw.handle_unref, self.close)
    return self
end

return watch
