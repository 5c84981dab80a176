-- Child processes, signals and the facts of the system.
local fixtures = require "fixtures"
local gori = require "gori"
local harness = require "harness"

local test, task_test = harness.test, fixtures.task_test
local equal, fails = harness.equal, harness.fails
local raises, contains = harness.raises, harness.contains
local system = gori.system

task_test("run_collects_both_outputs_and_the_status", function()
    local input = ("x"):rep(1000000)
    local done = gori.process.run({ "sh", "-c", "tee /dev/stderr; exit 3" }, { input = input })
    equal(done, { success = false, code = 3, stdout = input, stderr = input })
    equal(gori.process.run({ "true" }, { input = input }).success, true)
    local options = { environment = { A = "b c" }, clear_environment = true }
    equal(gori.process.run({ "/usr/bin/env" }, options).stdout, "A=b c\n")
end)

task_test("process_talks_is_killed_and_keeps_its_status", function()
    local child = gori.process.spawn({ "cat" }, { stdin = "pipe", stdout = "pipe" })
    child.stdin:write("line\n")
    equal(child.stdout:read_line(), "line")
    fails("ETIMEDOUT", gori.timeout(0, child.wait, child))
    local other = fixtures.started(child.wait, child)
    assert(child:kill())
    local status = { success = false, code = 143, signal = "SIGTERM" }
    equal({ child:wait(), other:join(), child:wait() }, { status, status, status })
    fails("ESRCH", child:kill())
end)

task_test("one_childs_output_is_the_next_ones_input", function()
    local first = gori.process.spawn({ "echo", "hello" }, { stdout = "pipe" })
    equal(first:wait().success, true)
    equal(gori.process.run({ "tr", "a-z", "A-Z" }, { stdin = first.stdout }).stdout, "HELLO\n")
end)

task_test("failed_spawn_names_what_is_missing", function()
    contains(select(2, gori.process.spawn { "gori-absent" }), "gori-absent: no such file")
    local _, message, code = gori.process.run({ "true" }, { working_directory = "/gori-absent" })
    equal(code, "ECWD_NOENT")
    contains(message, "/gori-absent: ")
    raises("contains a NUL", gori.process.spawn, { "echo", "a\0b" })
end)

task_test("canceled_run_kills_the_child", function()
    local reader, writer = gori.pipe.pair()
    local runner = fixtures.started(gori.process.run, { "sleep", "600" }, { stdout = writer })
    writer:close()
    runner:cancel()
    fails("ECANCELED", runner:join())
    equal(reader:read_all(), "")
end)

task_test("signal_is_kept_until_a_task_asks", function()
    local watcher = gori.signal.watch("SIGUSR1")
    gori.signal.send(system.pid(), "SIGUSR1")
    gori.signal.send(system.pid(), "SIGUSR1")
    gori.sleep(0.001)
    equal({ watcher:wait(), watcher:wait() }, { "SIGUSR1", "SIGUSR1" })
    local waiter = fixtures.started(watcher.wait, watcher)
    watcher:close()
    fails("ECANCELED", waiter:join())
    fails("EINVAL", gori.signal.watch("SIGKILL"))
    raises("no signal 'SIGNONE'", gori.signal.watch, "SIGNONE")
end)

test("watcher_that_nobody_waits_on_lets_the_run_end", function()
    local watcher = gori.run(gori.signal.watch, "SIGUSR1")
    equal(watcher:is_closed(), true)
end)

local function shell(command)
    return (harness.output_of(command):gsub("\n$", ""))
end

test("system_facts_agree_with_the_shell", function()
    equal({ system.host_name(), system.uname().machine }, { shell "uname -n", shell "uname -m" })
    equal({ system.working_directory(), system.user().name }, { shell "pwd -P", shell "id -un" })
    equal(system.user(system.user().name), system.user(tonumber(shell "id -u")))
    equal(system.pid(), tonumber(shell "echo $PPID"))
    contains(system.executable(), "lua")
    assert(system.usable_cpus() <= #system.cpus() and system.cpus()[1].idle_time <= system.uptime())
    assert(system.resident_size() < system.memory() and system.memory() <= system.memory("total"))
    assert(system.usage().user_time <= os.clock() + 1 and system.load().one_minute >= 0)
    equal(gori.fs.stat(system.temporary_directory()).type, "directory")
    fails("ENOENT", system.set_working_directory(harness.new_path()))
    assert(math.abs(gori.time() - os.time()) < 60)
end)

test("interfaces_include_loopback", function()
    for _, interface in ipairs(system.interfaces()) do
        if interface.host == "127.0.0.1" then
            return equal({ interface.is_loopback, interface.prefix_length }, { true, 8 })
        end
    end
    error("no loopback")
end)

test("environment_can_be_changed", function()
    local value = ("a=고리 "):rep(100)
    assert(system.set_environment("GORI_LUA_TEST", value))
    equal({ os.getenv("GORI_LUA_TEST"), system.environment().GORI_LUA_TEST }, { value, value })
    assert(system.set_environment("GORI_LUA_TEST", nil))
    equal(system.environment().GORI_LUA_TEST, nil)
end)

test("random_bytes_differ", function()
    equal({ #system.random_bytes(32), system.random_bytes(0) }, { 32, "" })
    assert(system.random_bytes(32) ~= system.random_bytes(32))
end)

task_test("option_among_the_arguments_is_refused", function()
    raises("without the key 'stdout'", gori.process.spawn, { "true", stdout = "null" })
end)

local function signal_handles()
    local count = 0
    for _, each in ipairs(gori.loop():list()) do
        count = count + (each.kind == "signal" and 1 or 0)
    end
    return count
end

task_test("watcher_hears_each_of_several_signals", function()
    local names = { "SIGUSR1", "SIGUSR2", "SIGWINCH" }
    local watcher = assert(gori.signal.watch(names))
    fails("EINVAL", watcher:start { "SIGHUP", "SIGKILL" })
    for _, name in ipairs(names) do
        gori.signal.send(system.pid(), name)
        equal(watcher:wait(), name)
    end
    watcher:close()
    equal(signal_handles(), 0)
    raises("a signal must be given", gori.signal.watch, {})
end)

task_test("watcher_of_several_signals_stops_and_is_collected_as_one", function()
    local heard = gori.channel(2)
    local function hear(name) heard:try_send(name) end
    local once = gori.signal.watch({ "SIGUSR1", "SIGUSR2" }, { once = true }, hear)
    gori.signal.send(system.pid(), "SIGUSR1")
    equal({ heard:receive(), once:is_active(), signal_handles() }, { "SIGUSR1", false, 1 })
    once:close();
    (function() gori.signal.watch { "SIGUSR1", "SIGUSR2" } end)()
    fixtures.collect()
    equal(signal_handles(), 0)
end)
