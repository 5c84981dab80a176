import asyncio
import contextvars
import math
import os
import signal
import socket
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import gori
import pytest

from .story import describe, fail, same, turns

variable = contextvars.ContextVar("variable", default="unset")


@pytest.mark.parametrize("debug", [False, True])
@same
async def test_odd_arguments_to_the_calls(story, debug):
    loop = story.loop
    loop.set_debug(debug)
    loop.slow_callback_duration = math.inf
    for when in (
        -1,
        0,
        True,
        1e300,
        math.inf,
        -math.inf,
        10**30,
        *[None] * (sys.version_info >= (3, 11)),
    ):
        for schedule in (loop.call_later, loop.call_at):
            handle = story.call(schedule, when, story.note, "fired", when)
            if not isinstance(handle, Exception):
                story.cleanup.callback(handle.cancel)
        await asyncio.sleep(0.001)
    for schedule in (loop.call_soon, loop.call_soon_threadsafe):
        story.note(type(schedule(int)).__name__)
    story.note(type(story.call(loop.call_soon, 1)).__name__)
    await turns()


@same
async def test_order_of_callbacks_timers_and_cancels(story):
    loop, now = story.loop, story.loop.time()
    late = loop.call_at(now - 1, story.note, "late")
    loop.call_at(now - 3, lambda: (story.note("early"), loop.call_soon(story.note, "by a timer")))
    loop.call_at(now - 2, late.cancel)
    loop.call_soon(lambda: loop.call_at(0, story.note, "by a callback"))
    doomed = []
    loop.call_soon(lambda: doomed[0].cancel())
    doomed.append(loop.call_soon(story.note, "never"))
    for turn in range(4):
        await asyncio.sleep(0)
        story.note(turn, late.cancelled(), late.when() == now - 1)
    late.cancel()


@same
async def test_callbacks_run_in_the_context_of_their_scheduling(story):
    def show(label):
        story.note(label, variable.get())
        variable.set("leaked")

    given = contextvars.Context()
    variable.set("scheduled")
    story.loop.call_soon(show, "soon")
    story.loop.call_soon(show, "given", context=given)
    story.loop.call_later(0, show, "later")
    near, far = story.sockets()
    story.loop.add_writer(near, lambda: (show("writer"), story.loop.remove_writer(near)))
    variable.set("afterwards")
    await turns()
    _, protocol, far = await story.connection(data_received=lambda *_: show("data"))
    variable.set("connected")
    far.send(b"x")
    await protocol.hear()
    story.note(variable.get(), given[variable])


@same
async def test_contexts_of_accepted_connections(story):
    def show(label):
        story.note(label, variable.get())
        variable.set(label)

    def accept():
        accepted.put_nowait(protocol := story.protocol(**methods))
        return protocol

    names = ("connection_made", "data_received", "connection_lost")
    methods = {name: lambda *_, name=name: show(name) for name in names}
    accepted = asyncio.Queue()
    variable.set("created")
    server = await story.loop.create_server(accept, sock=story.listener(), start_serving=False)
    variable.set("started")
    await story.keep(server).start_serving()
    for _ in range(2):
        far = story.keep(socket.create_connection(server.sockets[0].getsockname()))
        protocol = await accepted.get()
        await turns()
        for step in ("first", "resumed"):
            variable.set(step)
            far.send(b"x")
            await protocol.hear()
            protocol.transport.pause_reading()
            protocol.transport.resume_reading()
        protocol.transport.close()
        await protocol.lost


def test_write_from_an_empty_context_ends_in_it(run):
    async def main():
        loop = asyncio.get_running_loop()
        seen = loop.create_future()

        class Protocol(asyncio.Protocol):
            def resume_writing(self):
                seen.set_result(variable.get())

        near, far = socket.socketpair()
        with far:
            far.setblocking(False)
            connect = loop.create_connection(Protocol, sock=near)
            transport, _ = await contextvars.Context().run(loop.create_task, connect)
            contextvars.Context().run(transport.write, bytes(left := 4 << 20))
            while left:
                left -= len(await loop.sock_recv(far, left))
            transport.close()
            return await seen

    outer = contextvars.Context()
    outer.run(variable.set, "the loop's")
    assert outer.run(run, main()) == "unset"


@same
async def test_handles_and_contexts_that_are_kept_stay_as_they_were(story):
    class Value:
        pass

    def schedule(label):
        value = Value()
        kept = story.loop.call_soon(story.note, label), story.loop.call_later(9, print)
        kept[1].cancel()
        story.loop.call_soon(variable.set, value)
        story.loop.call_soon(lambda: story.note(variable.get()))
        return kept, weakref.ref(story.loop.call_soon(id, value)), weakref.ref(value)

    rounds = []
    for label in range(3):
        rounds.append(schedule(label))
        await turns()
    for (handle, timer), *dropped in rounds:
        story.note(handle.cancelled(), timer.cancelled(), repr(handle)[:40], [r() for r in dropped])
    story.note(len({id(each) for kept, *_ in rounds for each in kept}))


@same
async def test_failures_of_callbacks_reach_the_handler(story):
    story.loop.call_soon(fail, 1)
    story.loop.call_later(0, fail)
    await turns()
    story.call(story.loop.set_exception_handler, 1)


@same
async def test_running_loop_refuses_to_run_or_close(story):
    story.call(story.loop.run_until_complete, story.loop.create_future())
    story.call(story.loop.close)
    story.note(story.loop.is_running(), story.loop.is_closed())


@same
async def test_executor_edges(story):
    loop = story.loop
    await story.wait(loop.run_in_executor(None, fail))
    await story.wait(loop.run_in_executor(None, 1))
    await story.wait(loop.run_in_executor(None, lambda: threading.current_thread().name[:8]))
    story.call(loop.set_default_executor, object())
    with ThreadPoolExecutor(1) as other:
        await story.wait(loop.run_in_executor(other, pow, 2, 3))
    story.call(loop.run_in_executor, other, int)
    await story.wait(loop.shutdown_default_executor())
    story.call(loop.run_in_executor, None, int)


@same
async def test_executor_runs_as_many_jobs_at_once_and_withdraws_the_rest(story):
    with ThreadPoolExecutor() as usual:
        count = usual._max_workers
    begun, release = threading.Barrier(count + 1), threading.Event()
    hold = lambda: (begun.wait(60), release.wait(60))  # noqa: E731
    jobs = [story.loop.run_in_executor(None, hold) for _ in range(count)]
    queued = story.loop.run_in_executor(None, story.note, "never")
    begun.wait(60)
    queued.cancel()
    await turns()
    release.set()
    story.note(all(released for _, released in await asyncio.gather(*jobs)))


@same
async def test_signal_handler_edges(story):
    loop, heard = story.loop, asyncio.Event()
    for number in (0, signal.SIGKILL, signal.NSIG + 1, "1"):
        story.call(loop.add_signal_handler, number, print)
    story.call(loop.add_signal_handler, signal.SIGUSR1, turns)
    story.call(loop.add_signal_handler, signal.SIGUSR1, story.note, "replaced")
    story.call(loop.add_signal_handler, signal.SIGUSR1, heard.set)
    os.kill(os.getpid(), signal.SIGUSR1)
    await heard.wait()
    story.call(loop.remove_signal_handler, signal.SIGUSR1)
    story.call(loop.remove_signal_handler, signal.SIGUSR1)
    story.note(signal.getsignal(signal.SIGUSR1))


@same
async def test_async_generators_are_finalised(story):
    async def numbers(label):
        try:
            yield
        finally:
            await asyncio.sleep(0)
            story.note("finalised", label)

    await numbers("dropped").__anext__()
    await turns()
    kept = numbers("kept")
    await kept.__anext__()
    await story.loop.shutdown_asyncgens()


def outcomes_without_a_run(loop):
    def attempt(function, *args):
        try:
            return describe(function(*args))
        except BaseException as error:
            return describe(error)

    def interrupt():
        raise KeyboardInterrupt

    order = []
    loop.call_soon(lambda: loop.call_soon(order.append, "second run"))
    loop.stop()
    yield attempt(loop.run_forever), order[:]
    for callback in (interrupt, lambda: order.append("after the interrupt"), loop.stop):
        loop.call_soon(callback)
    yield attempt(loop.run_forever), order[:]
    yield attempt(loop.run_forever), order[:]
    loop.call_soon(loop.stop)
    yield attempt(loop.run_until_complete, loop.create_future())
    yield attempt(loop.run_until_complete, 1)
    timer = loop.call_later(1, print)
    yield attempt(loop.close), attempt(loop.close), attempt(timer.cancel), loop.time() > 0
    for name in ("call_soon", "call_soon_threadsafe", "run_until_complete", "remove_reader"):
        yield attempt(getattr(loop, name), 0)
    for name in ("call_later", "call_at", "add_reader", "add_writer", "run_in_executor"):
        yield attempt(getattr(loop, name), None if name == "run_in_executor" else 0, print)
    yield attempt(loop.add_signal_handler, signal.SIGUSR1, print), attempt(loop.run_forever)


def test_stopping_interrupting_and_closing():
    expected = list(outcomes_without_a_run(asyncio.new_event_loop()))
    assert list(outcomes_without_a_run(gori.new_event_loop())) == expected
