-- What the tests of the coroutine API share.
local gori = require "gori"
local harness = require "harness"

local fixtures = {}

-- The interpreter needs a sanitizer's runtime to load the module. Other programs do not.
local PRELOAD = os.getenv("LD_PRELOAD")
gori.system.set_environment("LD_PRELOAD", nil)

-- A case that is the main task of gori.run.
function fixtures.task_test(name, body)
    harness.test(name, function() gori.run(body) end)
end

function fixtures.listen()
    local listener = assert(gori.tcp.listen("127.0.0.1", 0))
    return listener, (select(2, listener:local_address()))
end

function fixtures.tcp_pair()
    local listener, port = fixtures.listen()
    local client = assert(gori.tcp.connect("127.0.0.1", port))
    local server = assert(listener:accept())
    listener:close()
    return client, server
end

-- Spawns a task, and returns once it has run up to its first wait.
function fixtures.started(body, ...)
    local task = gori.spawn(body, ...)
    gori.sleep(0)
    return task
end

function fixtures.write_file(path, text)
    local file = assert(io.open(path, "wb"))
    assert(file:write(text))
    assert(file:close())
    return path
end

function fixtures.new_directory()
    local path = harness.new_path()
    assert(gori.fs.make_directory(path))
    return path
end

-- Frees all that has been dropped. LuaJIT's compiled code may hold a closure, and all that it uses.
function fixtures.collect()
    if jit then jit.flush() end
    collectgarbage()
    collectgarbage()
end

function fixtures.open_descriptors()
    return #gori.fs.list("/proc/self/fd")
end

-- Returns the arguments and the options that run this interpreter with these arguments.
function fixtures.lua(arguments, options)
    options = options or {}
    options.environment = { LD_PRELOAD = PRELOAD }
    return { arg[-1], harness.unpack(arguments) }, options
end

-- Runs a chunk in a new interpreter, where it must succeed, and returns what it printed.
function fixtures.output_of(chunk)
    local done = assert(gori.process.run(fixtures.lua { "-e", "gori = require 'gori' " .. chunk }))
    harness.equal({ done.code, done.stderr }, { 0, "" })
    return done.stdout
end

-- Runs a chunk of Lua 5.4, or skips the case.
function fixtures.lua54(chunk, ...)
    if _VERSION ~= "Lua 5.4" then harness.skip("only Lua 5.4 has <close>") end
    return assert(load("local gori = require 'gori' " .. chunk))(...)
end

-- A generator of whole numbers from 1 to a limit, the same on every interpreter.
function fixtures.random(seed)
    return function(limit)
        seed = seed * 16807 % 2147483647
        return math.floor(seed / 16) % limit + 1
    end
end

return fixtures
