"""Valgrind's memcheck has nothing to say about the examples: no error, leak or open descriptor.

scripts/suites/examples builds what these run.
"""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"

# They serve until a signal ends them, so their loops are open to the last.
ENDLESS = {"gori-http", "gori-metrics"}

# An interpreter points into the middle of its blocks, and one on a pool thread is open at exit.
ONLY_CERTAIN_LEAKS = "--show-leak-kinds=definite,indirect"

# Each of gori-cat's kinds of input and of output once, and not every pair.
SOME_PAIRS = "not any_two_kinds or " + " or ".join(
    f"[{kind}-{kind}]" for kind in ("file", "pipe", "fifo", "unix", "tcp", "terminal")
)

# The count of open descriptors is printed even if each of them is suppressed.
NO_FINDING = re.compile(r"^==\d+== (FILE DESCRIPTORS: .*)?\n", re.MULTILINE)


class Memcheck:
    def __init__(self, folder):
        self.logs = folder / "logs"
        self.logs.mkdir()

    def command(self, program, *options):
        return [
            "valgrind",
            "--quiet",
            f"--log-file={self.logs}/{Path(program).name}.%p",
            "--read-inline-info=no",  # That halves the time to start.
            "--leak-check=full",
            "--show-leak-kinds=definite,indirect,possible",
            f"--track-fds={'bad' if Path(program).name in ENDLESS else 'yes'}",
            f"--suppressions={Path(__file__).with_name('others.supp')}",
            "--child-silent-after-fork=yes",
            "--trace-children=yes",
            "--trace-children-skip=/bin/*,/usr/*",
            *options,
            str(program),
        ]

    def programs(self):
        return {log.stem for log in self.logs.iterdir()}

    def findings(self):
        texts = {log.name: NO_FINDING.sub("", log.read_text()) for log in self.logs.iterdir()}
        assert texts
        return "".join(f"{name}:\n{text}" for name, text in texts.items() if text)


@pytest.fixture(scope="session")
def preload(run, tmp_path_factory):
    library = tmp_path_factory.mktemp("preload") / "preload.so"
    run("cc", "-shared", "-fPIC", Path(__file__).with_name("preload.c"), "-o", library)
    return library


@pytest.fixture
def memcheck(tmp_path, monkeypatch, preload):
    monkeypatch.setenv("LD_PRELOAD", str(preload))
    monkeypatch.chdir(tmp_path)
    return Memcheck(tmp_path)


def test_each_kind_of_mistake_is_noticed(memcheck, build, run):
    source = Path(__file__).with_name("careless.c")
    run("cc", source, f"-I{ROOT}/abi/include", f"-L{build}", "-lgori", f"-Wl,-rpath,{build}")
    run(*memcheck.command("./a.out"), "none")
    assert memcheck.findings() == ""
    for mistake, words in ("leak", "lost"), ("descriptor", "Open AF_INET"), ("freed", "Invalid"):
        assert words not in memcheck.findings()
        run(*memcheck.command("./a.out"), mistake)
        assert words in memcheck.findings()


def test_c_examples_are_clean_through_all_of_their_own_tests(memcheck, build, run, tmp_path):
    programs = [path for path in (build / "examples").glob("g*-*") if path.is_file()]
    for program in programs:
        wrapper = tmp_path / program.name
        wrapper.write_text(f'#!/bin/sh\nexec {shlex.join(memcheck.command(program))} "$@"\n')
        wrapper.chmod(0o755)
    tests = ROOT / "tests/examples"
    left_out = [f"--ignore={tests}/test_{name}.py" for name in ("three_languages", "from_libuv")]
    run(sys.executable, "-m", "pytest", tests, "-k", SOME_PAIRS, *left_out, GORI_EXAMPLES=tmp_path)
    assert {"gori-curl", "gori-glib"} < memcheck.programs() == {each.name for each in programs}
    assert memcheck.findings() == ""


def each_example(pattern):
    return pytest.mark.parametrize("source", sorted(EXAMPLES.glob(pattern)), ids=lambda s: s.stem)


@each_example("lua/*.lua")
def test_lua_example_is_clean(memcheck, run, source):
    run(
        *memcheck.command("lua5.4", ONLY_CERTAIN_LEAKS),
        source,
        LUA_PATH=ROOT / "bindings/lua/?.lua",
        LUA_CPATH=ROOT / "build/lua-memcheck/bindings/lua/lua5.4/?.so",
    )
    assert memcheck.findings() == ""


@each_example("rust/*.rs")
def test_rust_example_is_clean(memcheck, run, source):
    run(*memcheck.command(ROOT / "build/rust/debug" / source.stem))
    assert memcheck.findings() == ""


@pytest.mark.parametrize("name", ["echo", "files"])
def test_python_example_is_clean(memcheck, run, name):
    """Only those with sockets, files and threads, as the interpreter is slow to start here."""
    # CPython 3.11 makes its zeros from uninitialised memory, and they go everywhere.
    options = ONLY_CERTAIN_LEAKS, "--undef-value-errors=no"
    command = memcheck.command(os.environ["GORI_PYTHON"], *options)
    run(*command, EXAMPLES / f"python/{name}.py", PYTHONMALLOC="malloc")
    assert memcheck.findings() == ""
