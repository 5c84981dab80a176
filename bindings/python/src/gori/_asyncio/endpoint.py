"""What all transports over one descriptor have in common: their start, and their end."""

from __future__ import annotations

import asyncio
import warnings
from collections.abc import Callable
from contextvars import Context, copy_context
from typing import TYPE_CHECKING, Any, ClassVar

from .._system import descriptor_of
from ..raw import lib
from .base import EXITS, QUIET_LOST_WRITES, logger, resolve
from .core import on_loop_thread

if TYPE_CHECKING:
    from .loop import EventLoop


def pin(sock: Any) -> None:
    """Keeps the descriptor open until `unpin`, even if its socket is closed, as makefile() does.

    gori would otherwise go on to use whatever takes its number next.
    """
    if hasattr(sock, "_io_refs"):
        sock._io_refs += 1


def unpin(sock: Any) -> None:
    if hasattr(sock, "_io_refs"):
        sock._decref_socketios()


class Endpoint(asyncio.BaseTransport):
    """gori borrows the descriptor, which like asyncio's stays open through connection_lost.

    Attributes that asyncio's transports also have go by the same names, as libraries read them.
    """

    _NOUN: ClassVar[str]
    _LOST_WRITE: ClassVar[str] = "socket.send() raised exception."

    _loop: EventLoop
    _extra: dict[str, Any]
    _protocol: Any
    _file: Any = None
    _id: int
    """gori's handle, or 0 once that is closed."""
    _conn_lost: int
    """0 until connection_lost is on its way, and then it counts writes."""
    _given_context: Context | None = None
    """From Python 3.15, a connection has one context for all of its callbacks."""

    def _open(self, loop: EventLoop, file: Any, protocol: asyncio.BaseProtocol) -> None:
        self._loop = loop
        self._fd = descriptor_of(file)
        self._closing = False
        self._conn_lost = 0
        self._protocol = protocol
        self._id = self._make_handle()
        loop._core._file(self._id, self)  # type: ignore[arg-type]
        pin(file)
        self._is_pinned = True
        self._file = file

    def _make_handle(self) -> int:
        core, flags = self._loop._core, lib.GORI_ADOPT_BORROW
        return core._call(lib.gori_stream_adopt, self._fd, flags, core._callback, 0)

    def _announce(self, start: Callable[[], None], waiter: asyncio.Future[None] | None) -> None:
        self._loop.call_soon(self._protocol.connection_made, self, context=self._given_context)
        self._loop.call_soon(start, context=self._given_context)
        if waiter is not None:
            self._loop.call_soon(resolve, waiter, None)

    def _context_for_callbacks(self) -> Context:
        return copy_context() if self._given_context is None else self._given_context

    def _attempt(self, function: Callable[..., int], *arguments: object) -> int:
        return self._loop._core._attempt(function, self._id, *arguments)

    def __repr__(self) -> str:
        state = "closed" if self._file is None else "closing" if self._closing else "open"
        return f"<{type(self).__name__} {state} fd={getattr(self, '_fd', -1)}>"

    def __del__(self, warn: Callable[..., None] = warnings.warn) -> None:
        if self._file is not None:
            try:
                warn(f"unclosed transport {self!r}", ResourceWarning, source=self)
            finally:
                self._release()

    def get_protocol(self) -> asyncio.BaseProtocol:
        protocol: asyncio.BaseProtocol = self._protocol
        return protocol

    def set_protocol(self, protocol: asyncio.BaseProtocol) -> None:
        self._protocol = protocol

    def is_closing(self) -> bool:
        return self._closing

    def _log(self, message: str) -> None:
        if self._loop._debug:
            logger.debug(message, self)

    def _count_lost_write(self) -> None:
        if self._conn_lost >= QUIET_LOST_WRITES:
            logger.warning(self._LOST_WRITE)
        self._conn_lost += 1

    def _is_ordinary(self, error: BaseException) -> bool:
        """Whether telling the protocol is enough."""
        return isinstance(error, OSError)

    def _fatal_error(self, error: BaseException, message: str = "Fatal error on transport") -> None:
        if isinstance(error, EXITS):
            raise error
        if not self._is_ordinary(error):
            details = {"exception": error, "transport": self, "protocol": self._protocol}
            self._loop.call_exception_handler({"message": message, **details})
        elif self._loop._debug:
            logger.debug("%r: %s", self, message, exc_info=error)
        self._force_close(error)

    def _io_failed(self, direction: str, error: BaseException) -> None:
        self._fatal_error(error, f"Fatal {direction} error on {self._NOUN} transport")

    @on_loop_thread
    def _force_close(self, error: BaseException | None) -> None:
        if self._stop():
            self._loop.call_soon(self._call_connection_lost, error, context=self._given_context)

    def _stop(self) -> bool:
        """Ends all I/O, and drops what is queued. Returns False if that is done already."""
        if self._conn_lost:
            return False
        self._closing = True
        self._conn_lost = 1
        self._loop._core._discard(self._id)
        self._id = 0
        return True

    def _call_connection_lost(self, error: BaseException | None) -> None:
        try:
            self._protocol.connection_lost(error)
        finally:
            self._protocol = None
            self._release()

    def _release(self) -> None:
        file, self._file = self._file, None
        self._close_file(file)

    def _close_file(self, file: Any) -> None:
        file.close()
        if self._is_pinned:
            self._is_pinned = False
            unpin(file)

    def _abandon(self) -> None:
        """The loop has closed, and the handle with it."""
        self._id = 0
