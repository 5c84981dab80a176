-- Jobs on the pool.
local fixtures = require "fixtures"
local gori = require "gori"
local harness = require "harness"
local support = require "support"

local task_test = fixtures.task_test
local equal, fails = harness.equal, harness.fails
local raises, contains = harness.raises, harness.contains

task_test("job_gets_and_gives_copies", function()
    local sent = { 1, 2.5, "a\0b", false, nested = { [true] = {} }, big = ("x"):rep(100000) }
    local copy, hole, last = gori.work("jobs", "echo", sent, nil, -0.5)
    equal({ copy, hole, last }, { sent, nil, -0.5 })
    assert(copy ~= sent)
    if math.type then
        equal(gori.work("jobs", "echo", rawget(math, "maxinteger")), rawget(math, "maxinteger"))
    end
end)

task_test("job_keeps_cycles_and_sharing", function()
    local shared = {}
    shared.self = shared
    local first, second = gori.work("jobs", "echo", shared, { shared })
    assert(first.self == first and second[1] == first)
end)

task_test("job_has_a_state_of_its_own", function()
    rawset(_G, "only_here", true)
    equal(gori.work("jobs", "has_global", "only_here"), false)
    rawset(_G, "only_here", nil)
    equal(gori.work("jobs", "run_a_loop"), "slept")
    raises("cannot use the default loop", gori.work, "jobs", "use_the_default_loop")
end)

task_test("job_raises_its_error_with_its_traceback", function()
    contains(raises("boom", gori.work, "jobs", "fail", "boom"), "jobs.lua")
    equal(select(2, gori.pcall(gori.work, "jobs", "fail", { code = 7 })), { code = 7 })
    raises("has no function 'absent'", gori.work, "jobs", "absent")
    raises("module 'absent' not found", gori.work, "absent", "absent")
end)

task_test("job_refuses_what_is_not_plain", function()
    raises("cannot copy a function", gori.work, "jobs", "echo", { print })
    raises("cannot copy a function", gori.work, "jobs", "give_function")
    raises("has a metatable", gori.work, "jobs", "echo", setmetatable({}, {}))
    local deep = {}
    for _ = 1, 1000 do deep = { deep } end
    raises("nested over 200 deep", gori.work, "jobs", "echo", deep)
end)

-- Lua 5.1 and LuaJIT give a C function 8,000 slots.
task_test("job_with_too_many_results_fails_in_its_task", function()
    for count = 7970, 8000 do
        local outcome = { gori.pcall(gori.work, "jobs", "give_bytes", count) }
        if outcome[1] then
            equal(#outcome, count + 1)
        else
            assert(outcome[2]:find("too many") or outcome[2]:find("too long"), outcome[2])
        end
    end
end)

task_test("jobs_run_side_by_side_while_tasks_go_on", function()
    local tasks = {}
    for token = 1, 2 do
        support.prepare_job(token, 10 * token)
        tasks[token] = fixtures.started(gori.work, "support", "do_job", token)
        support.await_job(token)
    end
    tasks[1]:cancel()
    fails("ECANCELED", tasks[1]:join())
    support.release_job(1)
    support.release_job(2)
    equal(tasks[2]:join(), 20)
end)

harness.test("closing_a_loop_does_not_wait_for_its_job", function()
    local loop = gori.new_loop { threads = { work = 1 } }
    support.prepare_job(1, 0)
    loop:submit("support", "do_job", { 1 }, error)
    loop:submit("jobs", "echo", { "never begun" }, error)
    support.await_job(1)
    loop:close()
    support.release_job(1)
end)
