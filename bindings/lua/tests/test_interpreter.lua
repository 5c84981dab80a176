-- What the interpreter may do to a module: fail an allocation, finalise, and refuse a yield.
local fixtures = require "fixtures"
local gori = require "gori"
local harness = require "harness"
local host = require "host"

local test, task_test = harness.test, fixtures.task_test
local equal, raises = harness.equal, harness.raises

local STARVING = harness.directory .. "/starving.lua"

for scenario in harness.read_file(STARVING):gmatch("function scenarios%.([%w_]+)") do
    task_test("any_allocation_can_fail/" .. scenario, function()
        local done = assert(gori.process.run(fixtures.lua { STARVING, scenario }))
        assert(done.success and tonumber(done.stdout) > 0, done.stderr)
    end)
end

-- Source for a function that returns an object whose finaliser calls its argument.
local ON_COLLECTION = [[function(finalise)
    if not newproxy then return setmetatable({}, { __gc = finalise }) end
    local proxy = newproxy(true)
    getmetatable(proxy).__gc = finalise
    return proxy
end]]
local on_collection = assert((rawget(_G, "loadstring") or load)("return " .. ON_COLLECTION))()

local function in_new_state(chunk)
    local state = host.new_state()
    local _, result = pcall(host.evaluate, state,
        "gori, raw, on_collection = require 'gori', require 'gori.raw', " .. ON_COLLECTION .. chunk)
    return state, result
end

for _, earlier in ipairs { "", "gori.fs.stat('.') gori.fs.open('/dev/null')" } do
    test("finaliser_can_use_files_as_the_state_closes/" .. earlier, function()
        local path, before = harness.new_path(), fixtures.open_descriptors()
        local state = in_new_state(([[
            kept = on_collection(function()
                assert(stream:close() and stream:is_closed() and loop:close())
                local file = assert(gori.fs.open(%q, "w"))
                assert(file:write("farewell") and file:close())
                assert(gori.fs.rename(%q, %q))
            end)
            loop = gori.new_loop()
            stream = loop:enter(gori.ipc.pair)
        ]]):format(path .. ".new", path .. ".new", path) .. earlier)
        host.close_state(state)
        equal(harness.read_file(path), "farewell")
        assert(fixtures.open_descriptors() <= before)
    end)
end

test("loop_made_as_the_state_closes_is_freed", function()
    local before = fixtures.open_descriptors()
    host.close_state((in_new_state " kept = on_collection(function() gori.new_loop() end)"))
    assert(fixtures.open_descriptors() <= before)
end)

task_test("states_do_not_share_a_default_loop", function()
    equal(fixtures.output_of [[
        local host = require "host"
        local chunk = [=[
            local gori, raw = require "gori", require "gori.raw"
            local own = gori.default_loop()
            local was_alive = own:is_alive()
            own:timer_once(3600, print)
            local ok, problem, loop = pcall(raw.loop_default, raw.ABI_VERSION)
            if not ok then return tostring(was_alive) .. " " .. problem:match("another.*") end
            local count = raw.loop_list(loop, 0)
            raw.timer_once(loop, raw.SECOND, nil, 1)
            return tostring(was_alive) .. " " .. count
        ]=]
        local first, second = host.new_state(), host.new_state()
        print(host.evaluate(first, chunk))
        print(host.evaluate(second, chunk))
        host.close_state(first)
        host.close_state(second)
        local third = host.new_state()
        print(host.evaluate(third, chunk))
        host.close_state(third)
    ]], "false 0\nfalse another Lua state has the default loop\nfalse 0\n")
end)

local function needs_isyieldable()
    if not coroutine.isyieldable then harness.skip("this Lua lacks coroutine.isyieldable") end
end

task_test("finaliser_inside_a_task_does_not_wait", function()
    needs_isyieldable()
    local path, outcome = harness.new_path(), nil
    local file, reader, writer = gori.fs.open(path, "w"), gori.ipc.pair()
    on_collection(function()
        for _ = 1, 300 do writer:write(("x"):rep(1000)) end
        outcome = { file:write("text"), file:close(), gori.fs.stat(path).size, writer:close() }
    end)
    fixtures.collect()
    equal(outcome, { 4, true, 4, true })
    equal(#reader:read_all(), 300000)
end)

test("finaliser_can_use_a_file_while_a_blocking_call_gives_its_result", function()
    local folder, text = fixtures.new_directory(), ("x"):rep(5000)
    local path = fixtures.write_file(folder .. "/file", text)
    local file, other, count, problems = gori.fs.open(path), gori.fs.open(path), 0, {}
    local function finalise()
        local ok, problem = pcall(other.read, other, 1, 0)
        count, problems[#problems + 1] = count + 1, not ok and problem or nil
    end
    repeat
        local directory = gori.fs.open_directory(folder)
        on_collection(finalise)
        equal({ file:read(#text, 0), file:stat().size, directory:read(), directory:close() },
            { text, #text, { { name = "file", type = "regular" } }, true })
    until count >= 500
    fixtures.collect()
    equal({ problems[1], file:close(), other:close() }, { nil, true, true })
end)

task_test("wait_that_cannot_yield_starts_nothing", function()
    needs_isyieldable()
    local socket = gori.udp.bind("127.0.0.1", 0)
    local function from_c(body) return raises("cannot wait", string.gsub, "x", "x", body) end
    from_c(function() gori.sleep(3600) end)
    from_c(function() socket:receive() end)
    equal(#gori.loop():list(), 1)
    socket:send("kept", socket:local_address())
    equal(socket:receive().data, "kept")
end)

test("finaliser_can_run_the_tasks_of_a_loop_that_only_it_can_reach", function()
    local outcome
    coroutine.wrap(function()
        local loop = gori.new_loop()
        local task = loop:spawn(function()
            gori.sleep(0.001)
            return "slept"
        end)
        on_collection(function()
            pcall(loop.run, loop)
            outcome = { pcall(task.join, task) }
        end)
    end)()
    repeat fixtures.collect() until outcome
    equal(outcome, { true, "slept" })
end)

test("yield_cannot_leave_an_entered_loop_current", function()
    local loop = gori.new_loop()
    local has_yielded, problem = coroutine.resume(coroutine.create(function()
        loop:enter(function() coroutine.yield() end)
    end))
    equal({ has_yielded, (pcall(gori.loop)) }, { false, false })
    harness.contains(problem, "yield across")
    loop:close()
end)

task_test("error_that_equals_everything_is_no_cancel_or_time_out", function()
    local function always() return true end
    local problem = setmetatable({}, setmetatable({ __eq = always }, { __eq = always }))
    local function fail() error(problem) end
    local function check(ok, raised) assert(not ok and rawequal(raised, problem)) end
    local task = gori.spawn(fail)
    check(gori.pcall(task.join, task))
    check(gori.pcall(gori.timeout, 3600, fail))
    check(pcall(gori.run, fail))
    check(gori.pcall(require("gori.socket").protect(fail)))
    local loop = gori.new_loop()
    loop:defer(fail)
    check(pcall(loop.run, loop))
    equal(gori.is_cancellation(problem), false)
end)

task_test("runs_nested_without_end_raise", function()
    local function nest() return gori.run(nest) end
    raises("nested too deeply", nest)
end)

task_test("task_that_overflows_its_stack_fails", function()
    local function dive() return 1 + dive() end
    local task = gori.spawn(dive)
    raises("stack overflow", task.join, task)
end)
