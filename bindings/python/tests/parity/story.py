"""The means to tell a story and record it."""

import asyncio
import contextlib
import functools
import gc
import inspect
import re
import socket

import gori

_VARYING = re.compile(r"<.*>|\w+Transport|\b\d{4,}\b|(?<=descriptor )\d+|(?<=fd=)\d+")


def describe(value):
    """Leaves out what differs from run to run, or names a class of one loop."""
    if isinstance(value, BaseException):
        # Later versions of asyncio spell this out.
        text = _VARYING.sub("_", str(value)).replace(
            "bytes, bytearray, or memoryview", "bytes-like"
        )
        return type(value).__name__, text, getattr(value, "errno", None)
    is_plain = isinstance(value, bool | int | float | str | bytes | tuple | list | None)
    return value if is_plain else "an object"


class Story:
    def __init__(self):
        self.loop = asyncio.get_running_loop()
        self.trace = []
        self.cleanup = contextlib.ExitStack()
        self.loop.set_exception_handler(self._reported)

    def _reported(self, loop, context):
        message = _VARYING.sub("_", context["message"]).partition(" at /")[0]
        self.note("reported", message, context.get("exception"), sorted(context))

    def note(self, *values):
        self.trace.append(tuple(map(describe, values)))

    def call(self, function, *args, **options):
        try:
            result = function(*args, **options)
        except Exception as error:
            result = error
        self.note(function.__name__, result)
        return result

    async def wait(self, awaitable):
        try:
            result = await awaitable
        except (Exception, asyncio.CancelledError) as error:
            result = error
        is_pair = isinstance(result, tuple) and isinstance(result[0], asyncio.BaseTransport)
        self.note("awaited", "a transport" if is_pair else result)
        return result

    def keep(self, closable):
        self.cleanup.callback(closable.close)
        return closable

    def listener(self):
        return self.keep(socket.create_server(("127.0.0.1", 0)))

    def sockets(self, family=socket.AF_INET):
        """Two connected sockets, of which the first is non-blocking."""
        if family == socket.AF_UNIX:
            near, far = socket.socketpair()
        else:
            with socket.create_server(("127.0.0.1", 0)) as server:
                near, far = socket.create_connection(server.getsockname()), server.accept()[0]
        near.setblocking(False)
        return self.keep(near), self.keep(far)

    async def connection(self, family=socket.AF_INET, **methods):
        """A transport, its protocol, and the peer's plain socket."""
        near, far = self.sockets(family)
        protocol = self.protocol(**methods)
        transport, _ = await self.loop.create_connection(lambda: protocol, sock=near)
        self.cleanup.callback(lambda: protocol.lost.done() or transport.abort())
        return transport, protocol, far

    def protocol(self, **methods):
        return Recorder(self, methods)


def _recorded(name):
    def method(self, *args):
        self.story.note(name, *(args[:1] if name == "datagram_received" else args))
        if name == "connection_made":
            self.transport = args[0]
        self.heard.set()
        if name == "connection_lost":
            self.lost.set_result(None)
        return self.methods[name](self, *args) if name in self.methods else None

    return method


class Recorder(asyncio.Protocol):
    """Notes each call, and then makes the one of that name among `methods`."""

    def __init__(self, story, methods):
        self.story, self.methods = story, methods
        self.heard, self.lost = asyncio.Event(), story.loop.create_future()

    async def hear(self):
        self.heard.clear()
        await self.heard.wait()


for _name in (
    *("connection_made", "data_received", "eof_received", "connection_lost"),
    *("pause_writing", "resume_writing", "datagram_received", "error_received"),
):
    setattr(Recorder, _name, _recorded(_name))


async def turns(count=5):
    for _ in range(count):
        await asyncio.sleep(0)


def fail(*_):
    raise ZeroDivisionError("on purpose")


def same(tell):
    """Makes a test of `async def tell(story, fixture...)`."""

    async def trace(fixtures):
        story = Story()
        with story.cleanup:
            await tell(story, **fixtures)
        await turns()
        return story.trace

    @functools.wraps(tell)
    def test(**fixtures):
        expected = asyncio.run(trace(fixtures))
        assert expected
        assert gori.run(trace(fixtures)) == expected
        gc.collect()  # So that whatever was left open is held against this test.

    del test.__wrapped__
    parameters = list(inspect.signature(tell).parameters.values())[1:]
    test.__signature__ = inspect.Signature(parameters)
    return test
