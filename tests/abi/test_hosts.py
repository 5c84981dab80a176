"""The library inside programs that are built in unusual ways."""

from pathlib import Path

HERE = Path(__file__).parent


def test_small_stack_is_rounded_up_for_large_thread_local_data(root, build, run, tmp_path):
    program = tmp_path / "large_locals"
    source = HERE / "large_locals.c"
    run("cc", "-I", root / "abi/include", source, build / "libgori.so", "-o", program)
    assert run(program, LD_LIBRARY_PATH=build) == "OK 7\n"
