-- Labels and origins, the watchdog, metrics and the trace.
local fixtures = require "fixtures"
local gori = require "gori"
local harness = require "harness"
local support = require "support"

local test, task_test = harness.test, fixtures.task_test
local equal, raises, contains = harness.equal, harness.raises, harness.contains

local function here()
    return ("test_inspection.lua:%d"):format(debug.getinfo(2, "l").currentline)
end

task_test("dump_alive_has_labels_and_no_origins", function()
    local loop = gori.loop()
    local listener = fixtures.listen():accept_start(print):set_label("admin port")
    local request = loop:timer_once(86400, print):set_label("retry")
    local idle = loop:timer(print):set_label("idle")
    local text = loop:dump_alive()
    contains(text, 'label="admin port"')
    contains(text, 'label="retry"')
    assert(not text:find("idle") and not text:find("origin"), text)
    equal({ request:label(), idle:label(), idle:set_label():label() }, { "retry", "idle" })
    request:cancel()
    listener:close()
end)

test("debug_mode_records_the_users_line", function()
    local loop, lines = gori.new_loop { debug = true }, {}
    local function keep(line, ...) lines[line] = { ... } end
    loop:enter(function()
        keep(here(), gori.tcp.listen("127.0.0.1", 0))
        keep(here(), loop:timer_once(86400, print))
        keep(here(), loop:submit("string", "upper", { "x" }, type))
        keep(here(), gori.process.spawn({ "true" }, { stdout = "pipe" }))
        keep(here(), gori.fs.stat(harness.directory, type))
    end)
    local text = loop:dump()
    for line in pairs(lines) do contains(text, line .. '"') end
    for line in text:gmatch("[^\n]+") do contains(line, "origin=") end
    local sleeping = here(); loop:spawn(function() gori.sleep(86400) end)
    loop:run("nowait")
    contains(loop:dump_alive(), sleeping)
    loop:close()
end)

test("origin_keeps_the_tail_of_a_long_path", function()
    local loop, directory = gori.new_loop { debug = true }, fixtures.new_directory()
    directory = directory .. "/" .. ("a"):rep(200)
    assert(gori.fs.make_directory(directory))
    local path = directory .. "/" .. ("b"):rep(100) .. ".lua"
    assert(loadfile(fixtures.write_file(path, "local loop = ...\nloop:defer(print)")))(loop)
    assert(loop:dump():match('origin="%.%.%.a+/b+%.lua:2"'), loop:dump())
    loop:close()
end)

-- Returns a table that gets the stall with that label. A loaded machine may cause others.
local function watch_for(label)
    local found = {}
    gori.loop():start_watchdog(0.005, function(stall)
        if (stall.label or ""):find(label, 1, true) then found.stall = stall end
    end)
    return found
end

local function spin_until(found)
    repeat until found.stall
end
if jit then jit.off(spin_until) end

-- Returns the stall that `provoke(spin)` causes. It tries again if the machine stalled it earlier.
local function stall_in_spin(label, provoke)
    local found = watch_for(label)
    repeat
        found.stall = nil
        provoke(function() spin_until(found) end)
    until (found.stall.stack or ""):find("spin_until")
    return found.stall
end

test("watchdog_reports_a_task_while_it_spins", function()
    gori.run({ debug = true }, function()
        local line
        local stall = stall_in_spin("busy", function(spin)
            local busy = gori.spawn(spin); line = here()
            equal(busy:set_label("busy"):label(), "busy")
            busy:join()
        end)
        assert(stall.duration >= 0.005)
        contains(stall.origin, line)
    end)
end)

task_test("watchdog_names_a_task_by_its_place_and_sees_into_its_coroutines", function()
    local stall = stall_in_spin("task at ", function(spin)
        gori.spawn(function() coroutine.wrap(spin)() end):join()
    end)
    contains(stall.label, "test_inspection.lua:")
end)

task_test("watchdog_reports_a_callback_by_its_handle", function()
    local timer
    local stall = stall_in_spin("slow timer", function(spin)
        timer = gori.loop():timer(spin):set_label("slow timer"):start(0)
        gori.sleep(0.001)
    end)
    equal({ stall.event, stall.kind, stall.id }, { "timer", "timer", timer.id })
end)

task_test("watchdog_shows_the_c_function_that_blocked", function()
    if jit then harness.skip("LuaJIT has no hook on the return of a C function") end
    local found = watch_for("sleeper")
    gori.spawn(function()
        repeat
            support.sleep(2e7)
            gori.sleep(0)
        until found.stall and (found.stall.stack or ""):find("%[C%]: in [^\n]*sleep'")
    end):set_label("sleeper"):join()
end)

task_test("watchdog_leaves_a_users_hook_and_reports_when_the_task_waits", function()
    local found = watch_for("hooked")
    local function hook() end
    gori.spawn(function()
        debug.sethook(hook, "", 1000)
        repeat
            support.sleep(2e7)
            gori.sleep(0)
        until found.stall and (found.stall.stack or ""):find("came to wait here")
        equal({ debug.gethook() }, { hook, "", 1000 })
        debug.sethook()
    end):set_label("hooked"):join()
end)

task_test("watchdog_starts_once_and_takes_its_hook_away", function()
    local loop = gori.loop()
    raises("EINVAL", loop.start_watchdog, loop, 0)
    loop:start_watchdog(86400)
    raises("EALREADY", loop.start_watchdog, loop, 1)
    loop:stop_watchdog()
    loop:stop_watchdog()
    equal(debug.gethook(), nil)
    local found = watch_for("")
    gori.sleep(0)
    spin_until(found)
end)

-- Runs a task that blocks in C until its line has been read, and returns what follows that. On a
-- loaded machine the stall may be noticed before the read, and then the caller must try again.
local function reports_of_blocking_read(handler)
    local child = gori.process.spawn(fixtures.lua({ "-e", ([[
        local gori = require "gori"
        gori.run(function()
            gori.loop():start_watchdog(0.005, %s)
            gori.spawn(function()
                io.read()
                gori.sleep(0)
            end):set_label("reader"):join()
        end)
    ]]):format(handler) }, { stdin = "pipe", stderr = "pipe" }))
    local line
    repeat
        line = gori.timeout(10, child.stderr.read_line, child.stderr)
    until not line or line:match("^gori: the loop has been blocked for .*%(reader%)")
    child.stdin:close()
    local rest = child.stderr:read_all()
    equal(child:wait().code, 0)
    return line and rest or ""
end

local function comes_after_the_line(handler, pattern)
    for _ = 1, 8 do
        if reports_of_blocking_read(handler):match(pattern) then return true end
    end
    return false
end

task_test("watchdog_writes_a_line_while_c_blocks_and_then_the_stack", function()
    assert(comes_after_the_line("nil", "stack traceback:.*%(command line%):"))
end)

task_test("watchdog_writes_a_line_if_its_handler_cannot_run_and_survives_its_error", function()
    assert(comes_after_the_line("function() gori.sleep(1) end", "only a task can wait"))
end)

task_test("watchdog_is_no_obstacle_to_collection_fork_or_exit", function()
    equal(fixtures.output_of [[
        local function watched()
            local loop = gori.new_loop()
            loop:start_watchdog(86400)
            return loop
        end
        watched()
        collectgarbage()
        kept = watched()
        print(require("support").in_child(function() kept:close() end))
    ]], "true\n")
end)

test("metrics_are_one_snapshot", function()
    gori.run({ threads = { work = 1 } }, function()
        local loop = gori.loop()
        loop:start_metrics()
        gori.work("string", "upper", "x")
        support.sleep(2e6)
        gori.sleep(0.001)
        loop:stop_metrics()
        local metrics, lags = loop:metrics(), 0
        for _, bucket in ipairs(metrics.lag) do lags = lags + bucket.count end
        assert(lags > 0 and lags <= metrics.iterations and metrics.events >= 3)
        assert(metrics.busy_time >= 0.002 and metrics.longest_lag >= 0.002)
        local lag = metrics.lag
        equal({ #lag, lag[2].bound, lag[24].bound }, { 24, 2e-6, math.huge })
        local work = metrics.lanes.work
        equal({ work.jobs, work.threads, work.queued, metrics.lanes.dns.jobs }, { 1, 1, 0, 0 })
        gori.sleep(0.001)
        equal(loop:metrics().idle_time, metrics.idle_time)
    end)
end)

local function run_traced(path, chunk)
    local arguments, options = fixtures.lua { "-e", "gori = require 'gori' " .. chunk }
    options.environment.GORI_TRACE = path
    return gori.process.run(arguments, options)
end

-- Lua has no JSON. This prints the phase and the name of each record.
local LIST_RECORDS = [[
import json, sys
for record in json.load(open(sys.argv[1])):
    print(record.get("ph"), record.get("name"))
]]

task_test("trace_has_phases_events_tasks_and_arrows", function()
    local path, hostile = harness.new_path(), [[x"},{"name":"forged\]]
    equal(run_traced(path, ([[gori.run(function()
        gori.spawn(gori.sleep, 0.001):set_label(%q)
        gori.work("string", "upper", "x")
    end)]]):format(hostile)).code, 0)
    local listed = gori.process.run { "python3", "-c", LIST_RECORDS, path }
    equal(listed.stderr, "")
    for _, part in ipairs {
        " timers phase\n", " tick\n", " task at (command line):3\n", " " .. hostile .. "\n",
        "\ns ", "\nt ", "\nf ",
    } do
        contains(listed.stdout, part)
    end
end)

task_test("trace_to_a_bad_path_is_a_clear_error", function()
    local done = run_traced(harness.new_path() .. "/trace.json", [[
        io.write((select(3, gori.new_loop())))
        gori.run(print)
    ]])
    equal({ done.code, done.stdout }, { 1, "ETRACE" })
    contains(done.stderr, "GORI_TRACE")
end)

for _, name in ipairs { "virtual_time", "why_alive", "watchdog" } do
    task_test("example_prints_what_it_should/" .. name, function()
        local path = harness.root .. "/examples/lua/" .. name
        local done = gori.process.run(fixtures.lua { path .. ".lua" })
        equal({ done.code, done.stdout }, { 0, harness.read_file(path .. ".out") })
    end)
end
