"""The reading and the writing side of a transport over a gori stream."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from contextvars import Context
from typing import Any

from ..raw import ffi, lib
from .base import FlowControl
from .core import on_loop_thread, system_error
from .endpoint import Endpoint

Bytes = bytes | bytearray | memoryview

_FULL_READ = 64 * 1024


class Reading(Endpoint, asyncio.ReadTransport):
    _context: Context
    """Where reads run: the given one, or else a copy of the one that last started the reading."""
    _read_in: int
    """The iteration of the latest read."""

    def _prepare_reading(self) -> None:
        self._paused = self._is_started = self._is_tcp = False
        self._read_in = -1
        self._context = self._context_for_callbacks()

    def _is_buffered(self) -> bool:
        return False

    def is_reading(self) -> bool:
        return not self._paused and not self._closing

    @on_loop_thread
    def pause_reading(self) -> None:
        if self.is_reading():
            self._paused = True
            self._stop_reading()
            self._log("%r pauses reading")

    @on_loop_thread
    def resume_reading(self) -> None:
        if self._paused and not self._closing:
            self._paused = False
            self._start_reading()
            self._log("%r resumes reading")

    def _start_reading(self) -> None:
        self._context = self._context_for_callbacks()
        self._read_after_poll()

    def _stop_reading(self) -> None:
        self._is_started = False
        self._attempt(lib.gori_stream_read_stop)

    def _read_after_poll(self) -> None:
        self._is_started = True
        self._attempt(lib.gori_stream_read_stop)
        self._loop._before_poll.append(self._listen)

    def _listen(self) -> None:
        if self._is_started and self.is_reading():
            buffered = self._is_buffered()
            start = lib.gori_stream_readable_start if buffered else lib.gori_stream_read_start
            if (code := self._attempt(start)) < 0:
                self._loop.call_soon(self._io_failed, "read", system_error(code))

    def _on_read(self, kind: int, result: int, data: bytes) -> None:
        is_first, self._read_in = self._read_in != self._loop._iteration, self._loop._iteration
        if data:
            scheduled = len(self._loop._ready)
            self._context.run(self._data_received, data)
            if len(self._loop._ready) > scheduled and not self._is_tcp:
                self._give_way(len(data))
        elif not is_first:
            # asyncio reads once per iteration, so what the data woke runs before the end is told.
            self._read_after_poll()
        elif kind == lib.GORI_EVENT_READABLE:
            self._context.run(self._fill_buffer)
        else:
            self._context.run(self._read_ended, result)

    def _give_way(self, size: int) -> None:
        """Lets what the data woke run before any that came later. On TCP, gori sees to that."""
        if size < _FULL_READ and self._is_started:
            self._read_after_poll()

    def _data_received(self, data: bytes) -> None:
        self._protocol.data_received(data)

    def _protocol_failed(self, method: str, error: BaseException) -> None:
        self._fatal_error(error, f"Fatal error: protocol.{method}() call failed.")

    def _fill_buffer(self) -> None:
        try:
            buffer = self._protocol.get_buffer(-1)
            if not len(buffer):
                raise RuntimeError("get_buffer() returned an empty buffer")
        except BaseException as error:
            self._read_after_poll()
            return self._protocol_failed("get_buffer", error)
        try:
            with ffi.from_buffer(buffer, require_writable=True) as view:
                result = self._attempt(lib.gori_stream_read, view, len(view))
        except Exception as error:  # Each kind of buffer refuses in its own way.
            return self._io_failed("read", TypeError(str(error)))
        if result > 0:
            try:
                self._protocol.buffer_updated(result)
            except BaseException as error:
                self._protocol_failed("buffer_updated", error)
        elif result != lib.GORI_EAGAIN and not self._conn_lost:
            self._read_ended(result)

    def _read_ended(self, code: int) -> None:
        self._is_started = False
        if code == lib.GORI_EOF:
            self._eof_received()
        else:
            self._io_failed("read", system_error(code))

    def _eof_received(self) -> None:
        raise NotImplementedError


class Writing(Endpoint, FlowControl):
    _queued: int
    """The size of the queue when it was last seen. It only shrinks unseen."""

    def _prepare_writing(self) -> None:
        self._queued = 0
        self._write_context: Context | None = None

    def _send(self, data: Bytes) -> None:
        core = self._loop._core
        if self._conn_lost or not self._id:
            return self._count_lost_write()
        try:
            if type(data) is bytes:
                result = core._attempt(lib.gori_stream_write, self._id, data, len(data), 0)
            else:
                with ffi.from_buffer(data) as view:
                    result = core._attempt(lib.gori_stream_write, self._id, view, len(view), 0)
        except (BufferError, TypeError) as error:
            return self._io_failed("write", BufferError(str(error)))
        if result == lib.GORI_ETHREAD:
            self._loop.call_soon_threadsafe(self._send, bytes(data))
        elif result:
            self._wrote(result)

    def _send_all(self, pieces: Iterable[Bytes]) -> None:
        views = [ffi.from_buffer(piece) for piece in pieces]
        try:
            slices = ffi.new("gori_slice[]", [(view, len(view)) for view in views])
            result = self._attempt(lib.gori_stream_write_slices, slices, len(views), 0)
            if result == lib.GORI_ETHREAD or not self._id:
                if joined := b"".join(ffi.buffer(view) for view in views):
                    self._send(joined)
                return
        finally:
            for view in views:
                ffi.release(view)
        if result:
            self._wrote(result)

    def _wrote(self, result: int) -> None:
        """A write has failed, or has left bytes in the queue."""
        if result < 0:
            return self._io_failed("write", system_error(result))
        self._queued = result
        if self._write_context is None:
            self._write_context = self._context_for_callbacks()
        if not self._protocol_paused:
            self._maybe_pause_protocol()
            if self._protocol_paused:
                self._await_drain()

    def _await_drain(self) -> None:
        mark = self._low_water if self._protocol_paused else 0
        mark = min(int(mark), max(self.get_write_buffer_size() - 1, 0))
        self._attempt(lib.gori_stream_set_water_marks, mark, mark)
        # A write that finds the queue above the mark is what earns the event.
        self._attempt(lib.gori_stream_write, b"", 0, 0)

    def _on_write(self, kind: int, result: int) -> None:
        if (context := self._write_context) is None:
            context = self._context_for_callbacks()
        if kind == lib.GORI_EVENT_DRAIN:
            context.run(self._drained)
        else:
            context.run(self._io_failed, "write", system_error(result))

    def _drained(self) -> None:
        self._maybe_resume_protocol()
        if self._conn_lost:
            return
        self._await_drain()
        if not self._queued:
            self._write_context = None
            self._emptied()

    def _emptied(self) -> None:
        """The last of the queue has left."""
        if self._closing and self._stop():
            self._call_connection_lost(None)

    def _is_flushed(self) -> bool:
        """Whether nothing is queued, and no event about the queue is still to come."""
        return self._write_context is None

    def get_write_buffer_size(self) -> int:
        if self._queued and (size := self._attempt(lib.gori_stream_queued)) != lib.GORI_ETHREAD:
            self._queued = max(size, 0)
        return self._queued

    def set_write_buffer_limits(self, high: Any = None, low: Any = None) -> None:
        super().set_write_buffer_limits(high, low)
        if self._queued:
            self._await_drain()

    def can_write_eof(self) -> bool:
        return True

    def abort(self) -> None:
        self._force_close(None)
