"""The idiomatic layer: what the conformance scenarios cannot say about it."""

import errno
import gc
import itertools
import math
import os
import socket
import sys
import threading
import weakref

import gori
import pytest
from gori.raw import ffi, lib


def test_exception_reaches_the_caller_of_run_and_the_loop_carries_on(loop):
    def fail():
        raise KeyError("boom")

    seen = []
    loop.defer(fail)
    loop.defer(seen.append, "later")
    with pytest.raises(KeyError) as caught:
        loop.run()
    assert (caught.traceback[-1].name, seen) == ("fail", [])
    assert (loop.run(), seen) == (gori.ExitReason.EMPTY, ["later"])


def test_use_after_the_loop_closed_is_an_ordinary_error(loop):
    timer, request, remote = gori.Timer(loop, print), loop.defer(print), gori.Remote(loop)
    loop.close()
    for use in (timer.stop, request.result, loop.run, loop.dump, remote.stop):
        with pytest.raises(gori.ClosedError):
            use()
    assert timer.closed and not request.cancel()
    timer.close()


def test_with_closes_a_handle(loop):
    with gori.Hook(loop, gori.Phase.IDLE, print) as hook:
        hook.start()
    with pytest.raises(gori.ClosedError):
        hook.start()
    assert loop.run() == gori.ExitReason.EMPTY


def test_loop_cannot_be_closed_during_its_run(loop):
    loop.defer(loop.close)
    with pytest.raises(gori.UsageError, match="running"):
        loop.run()
    assert not loop.closed


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (TypeError, lambda loop: loop.call_later("1", print)),
        (TypeError, lambda loop: loop.defer(None)),
        (TypeError, lambda loop: loop.submit(42)),
        (TypeError, lambda loop: gori.tcp.connect(loop, "127.0.0.1", 80.5)),
        (ValueError, lambda loop: loop.call_later(math.nan, print)),
        (ValueError, lambda loop: gori.tcp.listen(loop, "127.0.0.1\0x", 0, print)),
        (ValueError, lambda loop: gori.dns.lookup(loop, "127.0.0.1\0x")),
        (OverflowError, lambda loop: gori.tcp.listen(loop, "127.0.0.1", 1 << 32, print)),
        (OverflowError, lambda loop: loop.set_budget(events=-1)),
        (OSError, lambda loop: gori.tcp.listen(loop, "127.0.0.1", 65536, print)),
    ],
)
def test_bad_argument_is_refused_and_starts_nothing(loop, error, call):
    with pytest.raises(error):
        call(loop)
    assert loop.list() == []


def test_error_that_nobody_listens_for_comes_out_of_run_as_its_oserror(loop):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        gori.tcp.connect(loop, *bound.getsockname())
        with pytest.raises(ConnectionRefusedError) as caught:
            loop.run()
    assert caught.value.errno == errno.ECONNREFUSED


def test_failed_lookup_is_a_gaierror(loop):
    request = gori.dns.lookup(loop, "a.invalid", flags=gori.dns.LookupFlag.NUMERIC_HOST)
    loop.run()
    assert isinstance(request.exception(), socket.gaierror)
    assert request.exception().errno == socket.EAI_NONAME


def test_any_buffer_can_be_written_and_close_sends_it_all(loop):
    received = bytearray()

    def accept(listener):
        listener.accept().read_start(received.extend)
        listener.close()

    listener = gori.tcp.listen(loop, "127.0.0.1", 0, accept)
    payload = os.urandom(8 << 20)
    with gori.tcp.connect(loop, *listener.local_address) as client:
        client.write(bytearray(b"a"))
        client.writelines([b"b", memoryview(payload)])
    loop.run()
    assert received == b"ab" + payload


def test_job_runs_on_another_thread_and_keeps_its_exception(loop):
    thread, failure = loop.submit(threading.get_ident), loop.submit(int, "x")
    loop.run()
    assert thread.result() != threading.get_ident()
    with pytest.raises(ValueError, match="invalid literal"):
        failure.result()


def test_other_threads_run_while_the_loop_waits(loop):
    with gori.Remote(loop) as remote:
        thread = threading.Timer(0.01, remote.post, [loop.stop])
        loop.defer(thread.start)
        assert loop.run(keep_alive=True) == gori.ExitReason.STOPPED
        thread.join()


def test_quick_calls_keep_the_gil(loop):
    go, seen, interval = threading.Event(), [], sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=lambda: (go.wait(), seen.append("ran")))
        thread.start()
        go.set()
        for _ in range(20_000):
            loop.clock()
        assert seen == []
    finally:
        sys.setswitchinterval(interval)
    thread.join()


def test_collection_in_any_order_frees_everything_and_calls_nothing():
    seen = []
    descriptors = len(os.listdir("/dev/fd"))
    for order in itertools.permutations(range(4)):
        loop = gori.Loop(pool=gori.Pool())
        loop.defer(seen.append, "deferred")
        listener = gori.tcp.listen(loop, "127.0.0.1", 0, seen.append)
        objects = [loop, listener, gori.Remote(loop), loop.submit(int, on_done=seen.append)]
        reference = weakref.ref(loop)
        del loop, listener
        for index in order:
            objects[index] = None
            gc.collect(1)
        gc.collect()
        assert reference() is None
    assert seen == []
    assert len(os.listdir("/dev/fd")) <= descriptors


@pytest.mark.parametrize("make", ["loop", "gori.Remote(loop)"])
def test_loop_or_remote_may_be_closed_in_the_middle_of_its_own_call(python, make):
    # Up to Python 3.11, packing the arguments of a call can run finalisers, and so other threads.
    assert not python(f"""
        import contextlib, gc, gori, socket
        class Closer:
            def __del__(self):
                self.called.close()
                self.loop.close()
                # One of these is likely to get the memory that was freed.
                heirs.extend(gori.Loop() for _ in range(10))
        heirs, hoard = [], []
        for allocations in range(-5, 5):
            gc.disable()
            closer = Closer()
            closer.loop = loop = gori.Loop()
            closer.called = called = {make}
            closer.cycle = closer
            listener = gori.tcp.listen(loop, "127.0.0.1", 0, print)
            address = listener.local_address
            del closer
            # Python's spare lists would need no allocation.
            hoard.append([[] for _ in range(200)])
            with contextlib.suppress(gori.ClosedError):
                gc.set_threshold(gc.get_count()[0] + allocations)
                gc.enable()
                called.stop()
            gc.collect()
            assert loop.closed and listener.closed
            with socket.socket() as client:
                assert client.connect_ex(address[:2]) != 0
            while heirs:
                with heirs.pop() as heir:
                    assert heir.run(gori.RunMode.NOWAIT) != gori.ExitReason.STOPPED
    """)


def test_loop_is_freed_at_once_while_the_traceback_of_a_callback_lives():
    loop = gori.Loop()
    address = gori.tcp.listen(loop, "127.0.0.1", 0, print).local_address
    gori.Timer(loop, lambda *_: 1 / 0).start(0)
    with pytest.raises(ZeroDivisionError) as raised:
        loop.run()
    loop.close()
    with socket.socket() as client:
        assert client.connect_ex(address[:2]) != 0
    assert raised.traceback


def test_loop_is_freed_at_once_while_the_traceback_of_a_refused_close_lives():
    loop = gori.Loop()
    address = gori.tcp.listen(loop, "127.0.0.1", 0, print).local_address
    pointer = ffi.cast("gori_loop *", loop.pointer)
    assert lib.gori_loop_begin(pointer, lib.GORI_RUN_NOWAIT) == lib.GORI_OK
    with pytest.raises(OSError, match="busy") as raised:
        loop.close()
    lib.gori_loop_end(pointer)
    loop.close()
    with socket.socket() as client:
        assert client.connect_ex(address[:2]) != 0
    assert raised.traceback


def test_default_loop_is_replaced_only_once_it_has_been_freed(python):
    assert not python("""
        import gori
        class Closer:
            def __index__(self):
                loop.close()
                taken.append(gori.Loop.default())
                return gori.Phase.ALL
            __int__ = __index__
        loop, taken = gori.Loop.default(), []
        loop.set_budget(Closer())
        assert taken[0].closed
        with gori.Loop.default() as heir:
            heir.run()
    """)


def test_exit_with_handles_open_and_jobs_stuck_or_queued(python):
    assert not python("""
        import gori, threading, time
        loop = gori.Loop()
        remote, timer = gori.Remote(loop), gori.Timer(loop, print)
        timer.start(0)
        loop.submit(threading.Event().wait)
        for _ in range(5000):
            loop.submit(time.sleep, 0.0001)
    """)


def test_jobs_run_in_a_forked_child(python):
    output = python("""
        import gori, os, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        loop = gori.Loop()
        loop.submit(int)
        loop.run()
        if os.fork():
            raise SystemExit(os.wait()[1] != 0)
        loop.after_fork()
        loop.submit(print, "child")
        loop.run()
    """)
    assert output == "child\n"


def test_default_loop_in_a_child_that_was_forked_while_a_thread_made_it(python):
    assert not python("""
        import gori, os, signal
        with gori.Loop._default_lock:
            if os.fork():
                raise SystemExit(os.wait()[1] != 0)
            signal.alarm(10)
            gori.Loop.default().close()
    """)


@pytest.mark.parametrize(
    "sleep", ["gori.Loop().run(keep_alive=True)", "gori.run(asyncio.sleep(3600))"]
)
def test_ctrl_c_interrupts_a_sleeping_loop(python, sleep):
    output = python(f"""
        import asyncio, gori, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        main = threading.get_ident()
        try:
            threading.Timer(0.2, signal.pthread_kill, [main, signal.SIGINT]).start()
            {sleep}
        except KeyboardInterrupt:
            print("interrupted")
    """)
    assert output == "interrupted\n"


def test_optional_callback_is_checked_where_it_is_given(loop):
    with pytest.raises(TypeError, match="callable"):
        gori.tcp.connect(loop, "127.0.0.1", 0, 5.0)
    assert loop.list() == []
    near, far = socket.socketpair()
    with far, gori.Stream.adopt(loop, near.detach()) as stream:
        with pytest.raises(TypeError, match="callable"):
            stream.read_start(print, "not callable")
        assert not stream.active
