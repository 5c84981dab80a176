-- Collection, closing, errors in callbacks, Ctrl-C and exit.
local fixtures = require "fixtures"
local gori = require "gori"
local harness = require "harness"
local raw = require "gori.raw"

local test, task_test, collect = harness.test, fixtures.task_test, fixtures.collect
local equal, fails = harness.equal, harness.fails
local raises, contains = harness.raises, harness.contains

local function fill(loop)
    local function never() os.exit(3) end
    return loop:enter(function()
        local first, second = gori.ipc.pair()
        first:read_start(never)
        second:write(("x"):rep(1000000))
        return {
            loop, first, second, gori.tcp.listen("127.0.0.1", 0), gori.udp.bind("127.0.0.1", 0),
            loop:timer(never):start(0), loop:timer_once(0, never), loop:spawn(never),
            loop:submit("jobs", "echo", { 1 }, never), gori.signal.watch("SIGWINCH", never),
            gori.fs.open(harness.directory .. "/jobs.lua", "r", never),
        }
    end)
end

test("collector_frees_a_loop_and_its_handles_in_any_order", function()
    local random = fixtures.random(1)
    local function round()
        local objects = fill(gori.new_loop())
        while objects[1] do
            table.remove(objects, random(#objects))
            collectgarbage(random(2) == 1 and "collect" or "step")
        end
    end
    round()
    collect()
    local before = fixtures.open_descriptors()
    for _ = 1, 8 do round() end
    -- A file that was opening is closed by its thread.
    repeat collect() until fixtures.open_descriptors() <= before
end)

task_test("interpreter_exits_with_everything_open", function()
    equal(fixtures.output_of [[
        local loop = gori.new_loop()
        loop:enter(function()
            local a, b = gori.ipc.pair()
            keep = { a, b, gori.tcp.listen("127.0.0.1", 0), gori.default_loop():timer(print) }
            loop:spawn(a.read, a)
            loop:run("nowait")
            b:write(("x"):rep(1000000))
            loop:timer_once(0, print)
            loop:submit("os", "clock", {}, print)
        end)
        io.write("done")
    ]], "done")
end)

task_test("dropped_stream_is_closed_after_its_bytes", function()
    local server = (function()
        local client, accepted = fixtures.tcp_pair()
        client:enqueue(("x"):rep(8000000))
        return accepted
    end)()
    collect()
    equal(#server:read_all(), 8000000)
end)

test("handle_with_a_callback_is_not_collected", function()
    local loop, log = gori.new_loop(), {}
    loop:timer(function() log[#log + 1] = "timer" end):start(0.001)
    loop:timer(print)
    collect()
    equal(#loop:list(), 1)
    equal({ loop:run(), log }, { "empty", { "timer" } })
    collect()
    equal(#loop:list(), 0)
end)

task_test("close_variables_close_handles_and_loops", function()
    local closed = fixtures.lua54([[
        local listener <close> = gori.tcp.listen("127.0.0.1", 0)
        local file <close> = gori.fs.open(...)
        local stream <close>, _ = gori.ipc.pair()
        local loop <close> = gori.new_loop()
        return { listener, file, stream, loop:timer(print) }
    ]], harness.directory .. "/jobs.lua")
    for index = 1, 4 do equal(closed[index]:is_closed(), true) end
end)

test("close_variable_can_hold_a_file_whose_loop_has_closed", function()
    fixtures.lua54([[
        local loop = gori.new_loop()
        local file <close> = assert(loop:enter(gori.fs.open, ...))
        loop:close()
    ]], harness.directory .. "/jobs.lua")
end)

task_test("handle_is_not_collected_during_a_call_that_was_given_it", function()
    local name, from, to = harness.new_path(), harness.new_path(), harness.new_path()
    local source = gori.fs.open(fixtures.write_file(from, "text"))
    local listener = gori.ipc.listen(name)
    local given = { gori.ipc.listen(name .. "2"), gori.ipc.connect(name), gori.fs.open(to, "w") }
    local function take() return table.remove(given, 1) end
    debug.sethook(function() collectgarbage() collectgarbage() end, "c")
    local _, outcome = gori.pcall(function()
        return { take():local_name(), take():peer_name(), (source:send(take(), 4)) }
    end)
    debug.sethook()
    equal(outcome, { name .. "2", name, 4 })
    listener:close()
end)

test("handle_used_after_its_loop_closed_raises", function()
    local client, timer =
        gori.run(function() return fixtures.tcp_pair(), gori.loop():timer(print) end)
    raises("closed", client.write, client, "x")
    raises("closed", timer.start, timer, 1)
    gori.run(function() raises("closed", client.read, client) end)
    equal({ client:is_closed(), client:close(), tostring(client) },
        { true, true, "gori.tcp (closed)" })
end)

task_test("handle_of_another_loop_cannot_be_waited_on", function()
    local client = fixtures.tcp_pair()
    raises("another loop", gori.run, client.read, client)
end)

test("error_in_a_callback_reaches_run_and_the_loop_runs_again", function()
    local loop, has_run = gori.new_loop(), false
    local function explode() error("boom") end
    loop:defer(function() explode() end)
    loop:defer(function() has_run = true end)
    contains(raises("boom", loop.run, loop), "explode")
    equal({ has_run, loop:is_running() }, { false, false })
    equal({ loop:run(), has_run }, { "empty", true })
end)

test("loop_runs_again_after_a_tasks_error", function()
    local loop = gori.new_loop()
    local survivor = loop:spawn(function()
        gori.sleep(0.01)
        return "alive"
    end)
    loop:spawn(error, "boom")
    raises("boom", loop.run, loop)
    loop:run()
    equal(survivor:join(), "alive")
end)

test("loop_cannot_be_closed_or_freed_under_its_own_run", function()
    local loop = gori.new_loop()
    loop:defer(function() raises("EBUSY", loop.close, loop) end)
    loop:run()
    loop:defer(function()
        raw.loop_end(loop.raw)
        raw.loop_free(loop.raw)
    end)
    raises("closed", loop.run, loop)
end)

test("closing_a_loop_ends_its_tasks", function()
    local loop = gori.new_loop()
    local task = loop:spawn(gori.sleep, math.huge)
    loop:run("nowait")
    loop:close()
    fails("ECANCELED", task:join())
end)

for _, ending in ipairs { "", "out:close()", "out = nil collectgarbage()" } do
    task_test("bytes_written_just_before_run_returns_arrive/" .. ending, function()
        local listener, port = fixtures.listen()
        local writer = gori.spawn(fixtures.output_of, ([[gori.run(function()
            local out = gori.tcp.connect("127.0.0.1", %d)
            out:enqueue(("x"):rep(16000000)) %s
        end)]]):format(port, ending))
        equal(#listener:accept():read_all(), 16000000)
        writer:join()
    end)
end

task_test("ctrl_c_interrupts_a_sleeping_loop", function()
    local child = gori.process.spawn(fixtures.lua({ "-e", [[
        local gori = require "gori"
        gori.run(function()
            for _ = 1, 1000 do gori.sleep(0) end
            print("asleep")
            io.stdout:flush()
            gori.sleep(math.huge)
        end)
    ]] }, { stdout = "pipe", stderr = "pipe" }))
    equal(child.stdout:read_line(), "asleep")
    local status = ("/proc/%d/stat"):format(child.pid)
    while not gori.fs.read_file(status):match("%) S ") do gori.sleep(0.001) end
    child:kill("SIGINT")
    contains(child.stderr:read_all(), "interrupted!")
    equal(child:wait().code, 1)
end)

for _, ending in ipairs { "close", "abort", "collection" } do
    task_test("only_abort_drops_queued_datagrams/" .. ending, function()
        local receiver = gori.udp.bind("127.0.0.1", 0);
        (function()
            local sender = gori.udp.bind("127.0.0.1", 0)
            sender:connect(receiver:local_address())
            assert(sender:enqueue("queued", nil, nil, { gather = true }))
            if ending == "collection" then return end
            assert(sender[ending](sender) and sender:is_closed())
            raises("ESTALE", sender.send, sender, "late")
        end)()
        collect()
        while #gori.loop():list() > 1 do gori.sleep(0) end
        receiver:send("last", receiver:local_address())
        equal(receiver:receive().data, ending == "abort" and "last" or "queued")
    end)
end

test("dropped_file_is_closed_after_its_writes", function()
    local path = harness.new_path()
    gori.run(function()
        (function()
            local file = gori.fs.open(path, "w")
            for _ = 1, 100 do file:write("x", function() end) end
        end)()
        collect()
    end)
    equal(#harness.read_file(path), 100)
end)
