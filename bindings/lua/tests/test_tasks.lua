-- Tasks, their errors, cancelling, time-outs and channels.
local fixtures = require "fixtures"
local gori = require "gori"
local harness = require "harness"

local test, task_test, started = harness.test, fixtures.task_test, fixtures.started
local equal, fails = harness.equal, harness.fails
local raises, contains = harness.raises, harness.contains

local FOREVER = math.huge

local function explode()
    error("boom")
end

test("run_passes_arguments_and_results_with_their_nils", function()
    equal(select("#", gori.run(function(...) return ... end, 1, nil, nil)), 3)
    equal({ gori.run(function(a, b) return b, a end, 1, 2) }, { 2, 1 })
end)

test("run_waits_for_every_task", function()
    local order = {}
    gori.run(function()
        for index = 1, 3 do
            gori.spawn(function()
                gori.sleep(0.001)
                order[#order + 1] = index
            end)
        end
        order[1] = "main"
    end)
    equal(order, { "main", 1, 2, 3 })
end)

test("run_reports_a_main_task_that_can_never_end", function()
    raises("waits for what cannot happen", gori.run, function() gori.channel():receive() end)
end)

task_test("run_can_nest", function()
    local outer = gori.loop()
    equal(gori.run(function()
        gori.sleep(0)
        return gori.loop() ~= outer
    end), true)
    assert(gori.loop() == outer)
    gori.sleep(0)
end)

task_test("sleep_is_never_short", function()
    local start = gori.clock()
    gori.sleep(0.0015)
    assert(gori.clock() - start >= 0.0015)
end)

test("waiting_outside_a_task_raises_at_the_callers_line", function()
    contains(raises("only a task can wait", function() gori.sleep(1) end), "test_tasks.lua")
    raises("no loop is running", gori.spawn, print)
    gori.run(function()
        raises("only a task can wait", coroutine.wrap(function() gori.sleep(1) end))
    end)
    raises("coroutine.yield", gori.run, function() coroutine.yield() end)
end)

task_test("join_gives_results_to_every_joiner", function()
    local task = gori.spawn(function()
        gori.sleep(0.001)
        return "a", "b"
    end)
    local other = gori.spawn(task.join, task)
    equal({ task:is_done(), task:join() }, { false, "a", "b" })
    equal({ task:is_done(), other:join() }, { true, "a", "b" })
end)

task_test("error_reaches_the_joiner_with_its_traceback", function()
    local task = gori.spawn(function() explode() end)
    local problem = raises("boom", task.join, task)
    contains(problem, "stack traceback:")
    contains(problem, "explode")
end)

task_test("error_waits_for_a_later_join_and_keeps_its_value", function()
    local problem = {}
    local task = gori.spawn(error, problem)
    gori.sleep(0.002)
    assert(select(2, gori.pcall(task.join, task)) == problem)
end)

test("error_that_nobody_can_join_ends_the_run", function()
    contains(raises("boom", gori.run, function()
        gori.spawn(function() explode() end)
        gori.sleep(FOREVER)
    end), "explode")
end)

test("error_of_a_task_that_is_dropped_later_ends_the_run", function()
    raises("boom", gori.run, function()
        local held = { gori.spawn(explode) }
        gori.sleep(0.01)
        held[1] = nil
        gori.sleep(FOREVER)
        return held
    end)
end)

test("error_that_was_never_joined_is_raised_at_the_end", function()
    local held
    raises("boom", gori.run, function() held = gori.spawn(explode) end)
    assert(held:is_done())
end)

task_test("cancel_ends_a_sleep_and_its_timer", function()
    local task = started(gori.sleep, FOREVER)
    equal(task:cancel(), true)
    fails("ECANCELED", task:join())
    equal(task:cancel(), false)
    gori.sleep(0)
    equal(gori.loop():list(), {})
end)

task_test("task_canceled_before_it_starts_never_runs", function()
    local task = gori.spawn(explode)
    task:cancel()
    fails("ECANCELED", task:join())
end)

task_test("canceled_task_can_clean_up_and_wait_again", function()
    local task = started(function()
        local _, problem = gori.pcall(gori.sleep, FOREVER)
        gori.sleep(0.001)
        return gori.is_cancellation(problem), gori.is_cancellation("other")
    end)
    task:cancel()
    equal({ task:join() }, { true, false })
end)

task_test("canceled_joiner_leaves_the_task_running", function()
    local gate = gori.channel()
    local task = gori.spawn(gate.receive, gate)
    local joiner = started(task.join, task)
    joiner:cancel()
    fails("ECANCELED", joiner:join())
    gate:send("open")
    equal(task:join(), "open")
end)

task_test("close_methods_run_on_a_cancel_and_may_wait", function()
    local log = {}
    local task = started(fixtures.lua54 [[return function(log)
        local _ <close> = setmetatable({}, { __close = function()
            gori.sleep(0)
            log[1] = "closed"
        end })
        gori.sleep(math.huge)
    end]], log)
    task:cancel()
    fails("ECANCELED", task:join())
    equal(log, { "closed" })
end)

task_test("timeout_gives_results_errors_or_a_failure", function()
    equal({ gori.timeout(FOREVER, function(...) return ... end, 1, 2) }, { 1, 2 })
    contains(raises("boom", gori.timeout, FOREVER, function() explode() end), "explode")
    fails("ETIMEDOUT", gori.timeout(0.001, gori.sleep, FOREVER))
    gori.sleep(0.002)
end)

task_test("timeouts_nest", function()
    fails("ETIMEDOUT", gori.timeout(0.001, function()
        gori.timeout(FOREVER, gori.sleep, FOREVER)
        error("the inner time-out took the outer one's place")
    end))
    equal(gori.timeout(FOREVER, function()
        return select(3, gori.timeout(0.001, gori.sleep, FOREVER))
    end), "ETIMEDOUT")
    local task = started(gori.timeout, FOREVER, gori.sleep, FOREVER)
    task:cancel()
    fails("ECANCELED", task:join())
end)

task_test("timeout_ends_tasks_that_only_wake_each_other", function()
    local channel = gori.channel()
    local echo = gori.spawn(function()
        while channel:receive() do channel:send(1) end
    end)
    fails("ETIMEDOUT", gori.timeout(0.002, function()
        while channel:send(1) do channel:receive() end
    end))
    echo:cancel()
    local buffered = gori.channel(1)
    fails("ETIMEDOUT", gori.timeout(0.002, function()
        while buffered:send(1) do buffered:receive() end
    end))
end)

task_test("thousands_of_tasks_start_in_order", function()
    local count, last = 0, nil
    for index = 1, 3000 do
        last = gori.spawn(function()
            count = count + 1
            equal(count, index)
        end)
    end
    last:join()
    equal(count, 3000)
end)

task_test("channel_keeps_order_and_holds_a_sender_back", function()
    local channel = gori.channel(2)
    local sender = started(function()
        for _, value in ipairs { 1, false, "c", 4 } do assert(channel:send(value)) end
        channel:close()
    end)
    equal({ channel:count(), sender:is_done() }, { 2, false })
    fails("EAGAIN", channel:try_send(9))
    for _, value in ipairs { 1, false, "c", 4 } do equal(channel:receive(), value) end
    fails("EOF", channel:receive())
    fails("EPIPE", channel:send(1))
    raises("cannot carry nil", channel.send, channel, nil)
end)

task_test("closing_a_channel_wakes_both_sides", function()
    local empty, full = gori.channel(), gori.channel()
    local receiver, sender = started(empty.receive, empty), started(full.send, full, 1)
    empty:close()
    full:close()
    fails("EOF", receiver:join())
    fails("EPIPE", sender:join())
end)

task_test("cancel_loses_no_value_of_a_channel", function()
    local channel = gori.channel(1)
    local late = started(channel.receive, channel)
    assert(channel:try_send("handed over"))
    late:cancel()
    equal(late:join(), "handed over")

    local early = started(channel.receive, channel)
    early:cancel()
    assert(channel:try_send("kept"))
    fails("ECANCELED", early:join())
    local sender = started(channel.send, channel, "withdrawn")
    sender:cancel()
    equal(channel:try_receive(), "kept")
    fails("EAGAIN", channel:try_receive())
end)

task_test("waits_that_time_out_leave_nothing_behind", function()
    local channel = gori.channel()
    local function heap_after(count)
        for _ = 1, count do fails("ETIMEDOUT", gori.timeout(0, channel.receive, channel)) end
        fixtures.collect()
        return collectgarbage("count")
    end
    local before = heap_after(500)
    assert(heap_after(3000) - before < 64)
end)
