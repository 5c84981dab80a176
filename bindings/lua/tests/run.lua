-- Usage: lua run.lua [PATTERN]
-- Runs the cases of every test_*.lua beside this file, or those whose names match the pattern.
package.path = arg[0]:match("^(.*)run.lua$") .. "?.lua;" .. package.path
local harness = require "harness"
local support = require "support"

local SECONDS_PER_CASE = 120

-- A sanitizer ends the process without flushing.
io.stdout:setvbuf("line")

for _, path in ipairs(harness.files(harness.directory, "^test_.*%.lua$")) do dofile(path) end

local function add_traceback(problem)
    return type(problem) == "string" and debug.traceback(problem, 2) or problem
end

local passed, failed, skipped = 0, 0, 0
for _, case in ipairs(harness.cases) do
    if case.name:match(arg[1] or "") then
        if os.getenv("GORI_TEST_VERBOSE") then io.stderr:write(case.name, "\n") end
        support.set_alarm(SECONDS_PER_CASE, case.name)
        local ok, problem = xpcall(case.body, add_traceback)
        if ok then
            passed = passed + 1
        elseif type(problem) == "table" and problem.skipped then
            skipped = skipped + 1
            print(("skipped %s: %s"):format(case.name, problem.skipped))
        else
            failed = failed + 1
            print(("FAILED %s: %s"):format(case.name, tostring(problem)))
        end
    end
end
harness.clean_up()

print(("%s on %s: %d passed, %d failed, %d skipped"):format(
    jit and jit.version or _VERSION, os.getenv("GORI_POLLER") or "the default poller",
    passed, failed, skipped))
-- Leaving by the end of the file closes the state, which shows a leak checker what is left.
if failed > 0 or passed == 0 then os.exit(1) end
