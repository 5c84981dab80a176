"""gori.fs and gori.watch, mostly against what the os module does."""

import asyncio
import errno
import gc
import io
import os
import random
import shutil
import weakref
from pathlib import Path

import gori
import pytest
from gori import Change, ChangeKind, fs


def in_gori(test):
    def run(tmp_path):
        gori.run(test(tmp_path))

    return run


@pytest.mark.parametrize("kind", [str, os.fsencode, Path])
def test_paths_of_any_type_and_encoding(tmp_path, kind):
    odd, link = (kind(f"{tmp_path}/{name}") for name in ("\udcff 고리", "link"))

    async def main():
        assert await fs.write_text(odd, "é") == 1
        assert await fs.read_bytes(odd) == "é".encode()
        await fs.symlink(odd, link)
        assert await fs.readlink(link) == os.readlink(link)
        assert await fs.realpath(link) == os.path.realpath(link)
        directory = kind(tmp_path)
        assert await fs.listdir(directory) == sorted(os.listdir(directory), key=os.fsencode)
        entries = {(each.path, each.is_symlink()) async for each in fs.scandir(directory)}
        assert entries == {(os.fspath(odd), False), (os.fspath(link), True)}
        made = await fs.mkdtemp(prefix=kind("made"), dir=directory)
        assert os.path.isdir(made) and type(made) is type(os.fspath(directory))

    gori.run(main())


@in_gori
async def test_changes_by_path(directory):
    a, b, c = directory / "a", directory / "b", directory / "deep/er/c"
    await fs.replace_file(a, bytearray(b"text"), mode=0o600)
    await fs.makedirs(f"{c.parent}/")
    await fs.makedirs(c.parent, exist_ok=True)
    assert await fs.copy(a, b) == 4
    await fs.rename(b, c)
    await fs.link(c, b)
    await fs.chmod(c, 0o640)
    await fs.chown(c, -1, os.getgid())
    await fs.utime(c, ns=(-1_500_000_001, 2_000_000_007))
    ours, theirs = await fs.stat(c), os.stat(c)
    names = [name for name in dir(theirs) if name.startswith("st_")]
    assert [getattr(ours, name) for name in names] == [getattr(theirs, name) for name in names]
    assert (ours, ours.st_nlink, ours.st_mode & 0o777) == (theirs, 2, 0o640)
    await fs.utime(c)
    assert (await fs.lstat(c)).st_mtime > 2
    assert await fs.access(c, os.R_OK) and not await fs.access(c, os.X_OK)
    assert (await fs.disk_usage(directory)).total == shutil.disk_usage(directory).total
    await fs.unlink(c)
    await fs.rmdir(c.parent)
    assert [await fs.exists(each) for each in (b, c, a / "x")] == [True, False, False]


def failure(call, *arguments):
    with pytest.raises((OSError, ValueError, TypeError)) as caught:
        call(*arguments)
    error = caught.value
    return type(error), *(getattr(error, name, 0) for name in ("errno", "filename", "filename2"))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        *((name, ["missing"]) for name in ("stat", "unlink", "rmdir", "listdir", "readlink")),
        *((name, ["file"]) for name in ("mkdir", "makedirs", "rmdir", "listdir", "readlink")),
        *((name, ["missing", "other"]) for name in ("rename", "link")),
        ("symlink", ["other", "file"]),
        ("unlink", ["."]),
        ("stat", [b"missing"]),
        ("stat", [Path("x" * 5000)]),
        ("stat", ["a\0b"]),
        ("unlink", [None]),
        ("chmod", ["file", "644"]),
        *(("open", [path, mode]) for path, mode in [(".", "r"), (".", "wb"), ("file", "x")]),
        *(("open", ["missing", mode]) for mode in ("r", "r+b", "", "rw", "rbt", "q")),
    ],
)
def test_errors_are_those_of_the_standard_library(tmp_path, monkeypatch, name, arguments):
    async def main():
        await getattr(fs, name)(*arguments)

    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    expected = failure(open if name == "open" else getattr(os, name), *arguments)
    assert failure(gori.run, main()) == expected


@in_gori
async def test_limits_and_misuse(directory):
    path = directory / "a"
    await fs.write_bytes(path, b"12345")
    with pytest.raises(OSError, match="too large"):
        await fs.read_bytes(path, limit=4)
    with pytest.raises(TypeError):
        await fs.write_bytes(path, "text")
    with pytest.raises(OSError) as full:
        await fs.write_bytes("/dev/full", b"x")
    assert (full.value.errno, full.value.filename) == (errno.ENOSPC, "/dev/full")
    async with fs.open(path, "rb") as file:
        assert await file.read(1 << 60) == b"12345"
        with pytest.raises(io.UnsupportedOperation):
            await file.write(b"x")
    await file.close()
    with pytest.raises(ValueError, match="closed file"):
        await file.read()


def test_files_need_goris_loop():
    with pytest.raises(gori.UsageError, match=r"gori\.run"):
        asyncio.run(fs.stat("."))


@in_gori
async def test_file_agrees_with_the_built_in_through_random_calls(directory):
    chance = random.Random(1)
    with open(directory / "theirs", "w+b") as theirs:
        async with fs.mkstemp(dir=directory) as ours:
            for _ in range(1000):
                size = chance.choice([0, 1, 7, 5000, 100_000])
                name, *arguments = chance.choice(
                    [
                        *[("write", chance.randbytes(size)), ("read", size), ("read",)],
                        *[("readline",), ("readline", size), ("seek", size), ("tell",)],
                        *[("seek", 0, os.SEEK_END), ("truncate", 3 * size)],
                    ]
                )
                theirs.seek(theirs.seek(0, os.SEEK_CUR))
                assert await getattr(ours, name)(*arguments) == getattr(theirs, name)(*arguments)
                if name == "truncate":
                    theirs.flush()
            await ours.pwrite(b"far", 1 << 32)
            await ours.sync()
            assert await ours.pread(10, (1 << 32) + 1) == b"ar"
            assert (await ours.stat()).st_size == os.stat(ours.name).st_size == (1 << 32) + 3


@in_gori
async def test_text_is_decoded_across_chunks_and_appended_without_a_second_mark(directory):
    path, text = directory / "a", "고리" * 50_000 + "\r\nshort\rlast"
    async with fs.open(path, "w", encoding="utf-16") as file:
        await file.write(text)
    async with fs.open(path, "a", encoding="utf-16") as file:
        await file.write(" line\n" * 30_000)
    with open(path, encoding="utf-16") as theirs:
        async with fs.open(path, encoding="utf-16") as ours:
            assert await ours.read(3) == theirs.read(3)
            assert [line async for line in ours] == list(theirs)
    assert "\ufeff" not in await fs.read_text(path, "utf-16")


@in_gori
async def test_cancelled_reads_of_a_file_lose_no_byte(directory):
    content, seen = os.urandom(1 << 20), b""
    (directory / "a").write_bytes(content)
    async with fs.open(directory / "a", "rb") as file:
        for turns in range(1000):
            reading = asyncio.ensure_future(file.read(100_000))
            for _ in range(turns % 7):
                await asyncio.sleep(0)
            reading.cancel()
            await asyncio.wait([reading])
            seen += b"" if reading.cancelled() else reading.result()
        assert seen + await file.read() == content


@in_gori
async def test_dropped_file_and_watch_are_closed(directory):
    core = asyncio.get_running_loop().core
    kept = await fs.open(directory / "a", "wb"), gori.watch(directory)
    assert {"file", "watch"} <= {line.split()[0] for line in core.dump().splitlines()}
    del kept
    gc.collect()
    while core.dump():
        await asyncio.sleep(0)


def of_directory(kind, path, old_path=None):
    return Change(kind=kind, path=path, old_path=old_path, is_directory=True)


@in_gori
async def test_tree_is_watched_until_it_has_gone(directory):
    top = directory / "top"
    (top / "a/b").mkdir(parents=True)
    async with gori.watch(top, recursive=True) as changes:
        (top / "a/b/new").mkdir()
        assert await anext(changes) == of_directory(ChangeKind.CREATED, "a/b/new")
        (top / "a").rename(top / "z")
        assert await anext(changes) == of_directory(ChangeKind.RENAMED, "z", "a")
        shutil.rmtree(top)
        assert [change async for change in changes][-1] == of_directory(ChangeKind.REMOVED, "")


@in_gori
async def test_watch_loses_nothing_to_a_cancel_and_ends_on_close(directory):
    changes = gori.watch(os.fsencode(directory))
    with pytest.raises(asyncio.TimeoutError):
        await asyncio.wait_for(anext(changes), 0.001)
    (directory / "a").mkdir()
    async for change in changes:
        assert change.path == b"a"
        asyncio.get_running_loop().call_soon(changes.close)
    with pytest.raises(FileNotFoundError) as missing:
        gori.watch(directory / "b")
    assert missing.value.filename == str(directory / "b")


@in_gori
async def test_watch_by_interval(directory):
    async with gori.watch(directory / "a", interval=0.001) as changes:
        await fs.replace_file(directory / "a", b"")
        assert (await anext(changes)).kind == ChangeKind.CREATED
        await fs.unlink(directory / "a")
        while (await anext(changes)).kind != ChangeKind.REMOVED:
            pass


def test_abandoned_loop_is_collected_with_a_task_that_holds_a_watch(tmp_path):
    async def wait():
        await anext(gori.watch(tmp_path))

    loop = gori.new_event_loop()
    loop.set_exception_handler(lambda *_: None)
    task = loop.create_task(wait())
    loop.run_until_complete(asyncio.sleep(0))
    core = weakref.ref(loop.core)
    with pytest.warns(ResourceWarning, match="unclosed event loop"):
        del loop, task
        gc.collect()
    assert core() is None
