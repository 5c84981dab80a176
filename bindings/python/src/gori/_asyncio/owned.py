"""A handle that an awaitable object owns, and that is closed when the object is collected."""

from __future__ import annotations

import asyncio
import weakref
from collections.abc import Callable

from .._errors import ClosedError
from .._label import Labelled
from .._loop import Loop
from .._pump import Receiver
from ..raw import lib
from .request import AnyPath, core_of, error_about


class Waiters:
    """The tasks that wait for something to change. Each looks again when it is woken."""

    __slots__ = ("_futures",)

    def __init__(self) -> None:
        self._futures: list[asyncio.Future[None]] = []

    async def wait(self) -> None:
        self._futures.append(future := asyncio.get_running_loop().create_future())
        try:
            await future
        finally:
            self._futures.remove(future)

    def wake(self) -> None:
        for future in self._futures:
            if not future.done():
                future.set_result(None)


class Owned(Receiver):
    """The loop holds this, and not the owner. Each event wakes the waiters."""

    def __init__(
        self, owner: object, path: AnyPath | None, function: Callable[..., int], *arguments: object
    ) -> None:
        self.loop = asyncio.get_running_loop()
        self.core = core_of(self.loop)
        self.path = path
        self.waiters = Waiters()
        self.last_result: int | None = None
        """That of the last event, once it has come."""
        self.id = self.core._attempt(function, *arguments, self.core._callback, 0)
        if self.id < 0:
            raise error_about(self.id, path)
        self.core._file(self.id, self)
        # Weakly: this leads to the loop, and through its tasks to the owner.
        self._finalizer = weakref.finalize(owner, _collected, weakref.ref(self))
        self._finalizer.atexit = False

    @property
    def closed(self) -> bool:
        return not self._finalizer.alive

    def _on_event(self, kind: int, result: int, data: bytes) -> None:
        if kind == lib.GORI_EVENT_CLOSED:
            self.last_result = result
        else:
            self.receive(kind, result)
        self.waiters.wake()

    def receive(self, kind: int, result: int) -> None:
        """Hears of each event but the last, while its record is current."""

    def _abandon(self) -> None:
        self._finalizer.detach()
        self.last_result = 0

    def attempt(self, function: Callable[..., int], *arguments: object) -> int:
        """Calls a function whose first parameters are the loop and the handle."""
        if self.closed:
            raise ClosedError("the handle is closed")
        return self.core._attempt(function, self.id, *arguments)

    def call(self, function: Callable[..., int], *arguments: object) -> int:
        if (result := self.attempt(function, *arguments)) < 0:
            raise error_about(result, self.path)
        return result

    def _release(self) -> None:
        self.core._attempt(lib.gori_handle_close, self.id)

    def close(self) -> None:
        if self._finalizer.detach():
            self._release()
            self.waiters.wake()


def _collected(reference: weakref.ref[Owned]) -> None:
    # The collector may run on any thread, and in the middle of anything.
    if (owned := reference()) is not None and not owned.loop.is_closed():
        owned.loop.call_soon_threadsafe(owned._release)


class Owner(Labelled):
    """The awaitable object that users hold."""

    _handle: Owned

    def _identity(self) -> tuple[Loop, int]:
        return self._handle.core, self._handle.id

    @property
    def closed(self) -> bool:
        return self._handle.closed
