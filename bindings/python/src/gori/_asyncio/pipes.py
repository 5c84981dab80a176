"""The transports of pipes, and of whatever else asyncio lets stand in for one."""

from __future__ import annotations

import asyncio
import errno
import os
import stat
import sys
from typing import TYPE_CHECKING, Any

from .._errors import check
from .._system import descriptor_of
from ..raw import lib
from .base import FlowControl, logger
from .core import on_loop_thread
from .endpoint import Endpoint
from .stream import Bytes, Reading, Writing

if TYPE_CHECKING:
    from .loop import EventLoop

_HAS_MISLEADING_FIFOS = sys.platform in ("darwin", "sunos5")
"""There the writing end of one with a name is readable whenever it holds unread bytes."""


class PipeEnd(Endpoint):
    _NOUN = "pipe"

    def _open_pipe(self, loop: EventLoop, pipe: Any, protocol: Any, refusal: str) -> bool:
        """Returns whether a writing end of its kind turns readable only when nobody is left."""
        descriptor = descriptor_of(pipe)
        if sys.platform == "win32":
            kind = check(lib.gori_descriptor_classify(descriptor))
            shows_hang_up = kind not in (lib.GORI_DESCRIPTOR_DEVICE, lib.GORI_DESCRIPTOR_TERMINAL)
            if kind in (lib.GORI_DESCRIPTOR_FILE, lib.GORI_DESCRIPTOR_DIRECTORY):
                raise ValueError(refusal)
        else:
            facts = os.fstat(descriptor)
            is_device, is_fifo = stat.S_ISCHR(facts.st_mode), stat.S_ISFIFO(facts.st_mode)
            if not (is_fifo or stat.S_ISSOCK(facts.st_mode) or is_device):
                raise ValueError(refusal)
            misleads = _HAS_MISLEADING_FIFOS and is_fifo and facts.st_nlink > 0
            shows_hang_up = not (is_device or misleads)
            os.set_blocking(descriptor, False)
        self._extra["pipe"] = pipe
        self._open(loop, pipe, protocol)
        return shows_hang_up

    @property
    def _pipe(self) -> Any:
        return self._file

    def _log_hang_up(self) -> None:
        if self._loop._debug:
            logger.info("%r was closed by peer", self)


class ReadPipeTransport(PipeEnd, Reading):
    def __init__(
        self,
        loop: EventLoop,
        pipe: Any,
        protocol: asyncio.BaseProtocol,
        waiter: asyncio.Future[None] | None = None,
        extra: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(extra)
        self._prepare_reading()
        self._open_pipe(loop, pipe, protocol, "Pipe transport is for pipes/sockets only.")
        self._announce(self._start_reading, waiter)

    def _on_event(self, kind: int, result: int, data: bytes) -> None:
        self._on_read(kind, result, data)

    def _is_ordinary(self, error: BaseException) -> bool:
        return isinstance(error, OSError) and error.errno == errno.EIO

    def _eof_received(self) -> None:
        self._log_hang_up()
        self._loop.call_soon(self._protocol.eof_received)
        self._force_close(None)

    def close(self) -> None:
        self._force_close(None)


class WritePipeTransport(PipeEnd, Writing):
    _LOST_WRITE = "pipe closed by peer or os.write(pipe, data) raised exception."

    def __init__(
        self,
        loop: EventLoop,
        pipe: Any,
        protocol: asyncio.BaseProtocol,
        waiter: asyncio.Future[None] | None = None,
        extra: dict[str, Any] | None = None,
    ) -> None:
        FlowControl.__init__(self, extra, loop)
        self._prepare_writing()
        refusal = "Pipe transport is only for pipes, sockets and character devices"
        self._shows_hang_up = self._open_pipe(loop, pipe, protocol, refusal)
        self._announce(lambda: loop._before_poll.append(self._watch_reader), waiter)

    def _watch_reader(self) -> None:
        if self._shows_hang_up:
            self._attempt(lib.gori_stream_readable_start)

    def _on_event(self, kind: int, result: int, data: bytes) -> None:
        if kind != lib.GORI_EVENT_READABLE and result != lib.GORI_EPIPE:
            return self._on_write(kind, result)
        self._log_hang_up()
        self._force_close(None if self._is_flushed() else BrokenPipeError())

    def write(self, data: Bytes) -> None:
        assert isinstance(data, Bytes), repr(data)
        if not data:
            return
        if self._closing:
            # Not in _conn_lost while the queue is still leaving, as that would count as the end.
            return self._count_lost_write() if self._conn_lost else None
        self._send(data)

    @on_loop_thread
    def write_eof(self) -> None:
        if self._is_flushed():
            self._force_close(None)
        self._closing = True

    def close(self) -> None:
        self.write_eof()
