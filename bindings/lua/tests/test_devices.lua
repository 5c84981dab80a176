-- UDP, poll handles, IPC, FIFOs and terminals, from tasks.
local fixtures = require "fixtures"
local gori = require "gori"
local harness = require "harness"
local support = require "support"

local task_test, started = fixtures.task_test, fixtures.started
local equal, fails, contains = harness.equal, harness.fails, harness.contains

task_test("udp_datagrams_tell_their_sender_and_survive_a_cancel", function()
    local server, client = gori.udp.bind("127.0.0.1", 0), gori.udp.socket()
    local receiver = started(server.receive, server)
    for _, data in ipairs { "one", "", "three" } do
        assert(client:send(data, server:local_address()))
    end
    receiver:cancel()
    fails("ECANCELED", receiver:join())
    local port = select(2, client:local_address())
    equal(server:receive(), { data = "one", host = "127.0.0.1", port = port, is_truncated = false })
    equal(server:receive().data, "")
    local cut = server:receive(2)
    equal({ cut.data, cut.is_truncated }, { "th", true })
    fails("EMSGSIZE", client:send(("x"):rep(70000), server:local_address()))
    receiver = started(server.receive, server)
    server:close()
    fails("ECANCELED", receiver:join())
end)

task_test("udp_joins_and_leaves_a_group_on_loopback", function()
    local socket, where = gori.udp.bind("127.0.0.1", 0), { interface = "127.0.0.1" }
    assert(socket:join_group("239.255.0.1", where))
    fails("EADDRINUSE", socket:join_group("239.255.0.1", where))
    assert(socket:set_multicast_interface("127.0.0.1"))
    assert(socket:leave_group("239.255.0.1", where))
    fails("EADDRNOTAVAIL", socket:leave_group("239.255.0.1", where))
end)

task_test("poll_waits_for_readiness", function()
    local reader, writer = gori.pipe.pair()
    local poll = gori.poll(reader:descriptor())
    fails("ETIMEDOUT", gori.timeout(0, poll.wait, poll, { readable = true }))
    writer:write("x")
    equal(poll:wait { readable = true }, { readable = true })
    equal(reader:read(), "x")
end)

task_test("refused_start_of_a_poll_leaves_the_wait_as_it_was", function()
    local near, far = fixtures.tcp_pair()
    local poll = gori.poll(near:descriptor())
    local waiter = started(poll.wait, poll, { readable = true })
    harness.raises("a task is waiting", poll.start, poll, { writable = true }, error)
    far:write("x")
    equal(waiter:join(), { readable = true })
    near:close()
end)

task_test("ipc_listens_on_a_path_and_removes_it", function()
    local path = harness.new_path() .. " 고리"
    local listener = assert(gori.ipc.listen(path, { permissions = tonumber("600", 8) }))
    equal({ listener:local_name(), gori.fs.stat(path).permissions }, { path, tonumber("600", 8) })
    gori.ipc.connect(path):write("hello\n")
    equal(listener:accept():read_line(), "hello")
    listener:close()
    local _, message, code = gori.ipc.connect(path)
    equal(code, "ENOENT")
    contains(message, path)
end)

task_test("socket_is_passed_to_a_child_process", function()
    local child = gori.process.spawn(fixtures.lua({ "-e", [[
        local gori = require "gori"
        gori.run(function()
            local parent = gori.adopt(3)
            local connection = parent:receive_socket()
            connection:write(connection.kind .. " " .. parent:read_line())
        end)
    ]] }, { slots = { [3] = "ipc" } }))
    local client, server = fixtures.tcp_pair()
    equal(child.streams[3]:send_socket(server, "label\n"), 6)
    server:close()
    equal(client:read_all(), "tcp label")
    equal(child:wait().success, true)
end)

task_test("fifo_carries_bytes", function()
    local path = harness.new_path()
    assert(gori.pipe.make_fifo(path))
    fails("ENXIO", gori.pipe.open_fifo(path, "w"))
    local reader, writer = gori.pipe.open_fifo(path), gori.pipe.open_fifo(path, "w")
    writer:write("through")
    writer:close()
    equal(reader:read_all(), "through")
end)

task_test("stdio_is_a_stream_whatever_it_leads_to", function()
    local copy = { "-e", [[
        local gori = require "gori"
        gori.run(function()
            local input = gori.stdio("stdin")
            gori.stdio("stdout"):write(input.kind .. ":" .. input:read_all())
        end)
    ]] }
    equal(gori.process.run(fixtures.lua(copy, { input = "piped" })).stdout, "pipe:piped")
    local file = gori.fs.open(fixtures.write_file(harness.new_path(), "stored"))
    equal(gori.process.run(fixtures.lua(copy, { stdin = file })).stdout, "file_stream:stored")
end)

task_test("terminal_has_modes_and_tells_of_a_resize", function()
    local terminal = gori.adopt(support.open("/dev/ptmx"))
    assert(terminal:set_mode("raw"))
    equal({ terminal.kind, terminal:mode(), type(terminal:has_ansi()) },
        { "terminal", "raw", "boolean" })
    local waiter = started(terminal.wait_resize, terminal)
    terminal:set_size(90, 30)
    gori.signal.send(gori.system.pid(), "SIGWINCH")
    equal({ waiter:join() }, { 90, 30 })
end)

task_test("feature_agrees_with_the_call_that_needs_it", function()
    for _, name in ipairs { "epoll", "poll", "kqueue", "ports", "iocp" } do
        local loop, _, code = gori.new_loop { poller = name }
        equal(loop and loop:poller() or code, gori.has_feature(name) and name or "ENOTSUP")
        if loop then loop:close() end
    end
    harness.raises("the feature must be one of", gori.has_feature, "nothing")
end)
