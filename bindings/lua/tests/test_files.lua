-- Files, directories and watching.
local fixtures = require "fixtures"
local gori = require "gori"
local harness = require "harness"

local task_test, new_directory = fixtures.task_test, fixtures.new_directory
local write_file = fixtures.write_file
local equal, fails, raises = harness.equal, harness.fails, harness.raises
local fs = gori.fs

local function test_both_ways(name, body)
    task_test(name .. "/waiting", body)
    harness.test(name .. "/blocking", body)
end

test_both_ways("file_is_written_and_read", function()
    local path = harness.new_path() .. " \255고리"
    local file = assert(fs.open(path, "w+b"))
    equal({ file:write("hello "), file:write { "wor", "ld" }, file:write("J", 0) }, { 6, 5, 1 })
    equal({ file:seek("set", 6), file:read(100), file:read(5, 0) }, { 6, "world", "Jello" })
    fails("EOF", file:read(1))
    assert(file:truncate(5) and file:sync { data_only = true })
    assert(file:set_permissions(tonumber("600", 8)) and file:set_times(1.5, 2) and file:set_owner())
    local stat = file:stat()
    equal({ stat.type, stat.size, stat.permissions, stat.accessed, stat.modified },
        { "regular", 5, tonumber("600", 8), 1.5, 2 })
    equal({ file:close(), file:close(), file.path }, { true, true, path })
    raises("closed", file.read, file, 1)

    file = fs.open(path, "a")
    file:write("!")
    file:close()
    equal(fs.read_file(path), "Jello!")
    fails("EFBIG", fs.read_file(path, 5))
    fails("EEXIST", fs.open(path, "w", { exclusive = true }))
end)

test_both_ways("file_is_read_by_line", function()
    local long = ("x"):rep(200000)
    local reader = fs.open(write_file(harness.new_path(), "a\n" .. long .. "\nb")):reader()
    equal({ reader:read_line(), reader:read_line(), reader:read_all() }, { "a", long, "b" })
    fails("EOF", reader:read_line())
end)

test_both_ways("failure_names_the_path", function()
    local path = harness.new_path()
    local expected = { nil, path .. ": no such file or directory", "ENOENT" }
    for _, call in ipairs { fs.open, fs.stat, fs.read_file, fs.list, fs.unlink,
        fs.open_directory } do
        equal({ call(path) }, expected)
    end
    raises("contains a NUL", fs.stat, path .. "\0")
end)

test_both_ways("paths_are_made_changed_and_removed", function()
    local directory = assert(fs.make_temporary_directory(harness.new_path()))
    local a, b, c, d = directory .. "/a", directory .. "/b", directory .. "/c", directory .. "/d"
    equal({ fs.replace_file(a, "text"), fs.copy(a, b), fs.symlink("a", c) }, { 4, 4, true })
    assert(fs.rename(b, d) and fs.link(d, b) and fs.access(a, "rw") and fs.set_owner(a))
    equal({ fs.read_link(c), fs.real_path(c), fs.stat(d).links }, { "a", fs.real_path(a), 2 })
    equal({ fs.stat(c).type, fs.stat(c, { no_follow = true }).type }, { "regular", "symlink" })
    assert(fs.set_permissions(a, tonumber("400", 8)) and fs.set_times(a, nil, 1000))
    equal({ fs.stat(a).permissions, fs.stat(a).modified }, { tonumber("400", 8), 1000 })
    fails("EACCES", fs.access(a, "x"))
    assert(fs.stat_volume(directory).total_bytes > 0)

    local entries, opened = fs.list(directory), fs.open_directory(directory)
    equal({ #entries, entries[3] }, { 4, { name = "c", type = "symlink" } })
    equal({ #opened:read(3), #opened:read(), #opened:read() }, { 3, 1, 0 })
    assert(opened:close())
    fails("ENOTEMPTY", fs.remove_directory(directory))
    for _, entry in ipairs(entries) do assert(fs.unlink(directory .. "/" .. entry.name)) end

    local temporary = fs.open_temporary(a)
    equal(#temporary.path, #a + 6)
    assert(temporary:close() and fs.unlink(temporary.path) and fs.remove_directory(directory))
end)

task_test("file_is_sent_to_a_stream", function()
    local file = fs.open(write_file(harness.new_path(), "0123456789"))
    local client, server = fixtures.tcp_pair()
    equal(file:send(client, 5, 2), 5)
    equal(server:read_exactly(5), "23456")
end)

task_test("canceled_file_read_loses_no_byte", function()
    local file, pieces = fs.open(write_file(harness.new_path(), "abcdefghij")), {}
    for _ = 1, 10 do
        local reader = gori.spawn(file.read, file, 1)
        gori.loop():next_tick(function() reader:cancel() end)
        pieces[#pieces + 1] = reader:join()
    end
    equal(table.concat(pieces) .. (file:read(10) or ""), "abcdefghij")
end)

local function await_change(watch, kind, path)
    while true do
        local change = assert(watch:wait())
        if change.kind == kind and change.path == path then return change end
    end
end

task_test("watch_keeps_the_changes_of_a_tree_until_asked", function()
    local directory = new_directory()
    fs.make_directory(directory .. "/deep")
    local watch = assert(gori.watch(directory, { recursive = true }))
    write_file(directory .. "/deep/a", "x")
    fs.rename(directory .. "/deep/a", directory .. "/b")
    equal(await_change(watch, "created", "deep/a").is_directory, false)
    equal(await_change(watch, "renamed", "b").old_path, "deep/a")
    assert(fs.unlink(directory .. "/b") and fs.remove_directory(directory .. "/deep"))
    assert(fs.remove_directory(directory))
    repeat until not watch:wait()
    fails("EOF", watch:wait())
    fails("ENOENT", gori.watch(directory))
end)

task_test("watch_with_a_callback_is_collected_once_it_is_over", function()
    local directory, is_over = new_directory(), false
    local weak = setmetatable({}, { __mode = "v" })
    gori.spawn(function()
        weak.watch = gori.watch(directory, function(_, _, code) is_over = code == "EOF" end)
    end):join()
    assert(fs.remove_directory(directory))
    repeat gori.sleep(0.001) until is_over
    fixtures.collect()
    assert(not weak.watch)
end)

task_test("watch_by_interval_compares_stats", function()
    local path = harness.new_path()
    local watch = gori.watch(path, { interval = 0.001 })
    fs.replace_file(path, "abc")
    equal(await_change(watch, "created", "").current.size, 3)
    fs.unlink(path)
    equal(await_change(watch, "removed", "").previous.size, 3)
end)
