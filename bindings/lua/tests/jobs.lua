-- Functions for the pool to run.
local jobs = {}

function jobs.echo(...)
    return ...
end

function jobs.fail(problem)
    error(problem)
end

function jobs.give_bytes(count)
    return ("x"):rep(count):byte(1, count)
end

function jobs.give_function()
    return print
end

function jobs.has_global(name)
    return _G[name] ~= nil
end

function jobs.run_a_loop()
    local gori = require "gori"
    return gori.run(function()
        gori.sleep(0.001)
        return "slept"
    end)
end

function jobs.use_the_default_loop()
    local raw = require "gori.raw"
    return raw.loop_default(raw.ABI_VERSION)
end

return jobs
