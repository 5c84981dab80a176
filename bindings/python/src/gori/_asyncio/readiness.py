"""Readers and writers on gori's poll handles, and the sock_* calls that wait through them."""

from __future__ import annotations

import asyncio
import errno
import os
import stat
import sys
from collections.abc import Callable
from contextvars import Context
from typing import Any

from .._pump import Receiver
from ..raw import lib
from .base import borrows
from .core import on_loop_thread, system_error
from .scheduler import Scheduler


class Watch(Receiver):
    """One direction of one descriptor."""

    __slots__ = ("_id", "_loop", "_made_in", "file", "handle")

    _runs_handles = True

    def __init__(self, loop: Scheduler, file: object, handle: asyncio.Handle) -> None:
        self._loop = loop
        self._id = 0
        self._made_in = loop._iteration
        self.file = file
        self.handle = handle

    @on_loop_thread
    def start(self, descriptor: int, flag: int) -> None:
        core = self._loop._core
        self._id = core._call(lib.gori_poll_new, descriptor, core._callback, 0)
        core._file(self._id, self)
        try:
            core._call(lib.gori_poll_start, self._id, flag)
        except BaseException:
            core._discard(self._id)
            raise

    def stop(self) -> None:
        self.handle.cancel()
        self._close()

    @on_loop_thread
    def _close(self) -> None:
        self._loop._core._discard(self._id)

    def _on_event(self, kind: int, result: int, data: bytes) -> None:
        # To asyncio, a descriptor that was closed meanwhile is simply silent.
        if result > 0 and self._made_in != self._loop._iteration:
            self._loop._run_handle(self.handle)


def _descriptor_of(file: Any) -> int:
    if isinstance(file, int):
        return file
    try:
        return int(file.fileno())
    except (AttributeError, TypeError, ValueError):
        raise ValueError(f"Invalid file object: {file!r}") from None


def _refuse_unless_pollable(file: Any) -> None:
    """gori takes a file to be always ready, where asyncio's callers expect epoll's refusal."""
    descriptor = _descriptor_of(file)
    if descriptor < 0:
        return
    if sys.platform == "win32":
        kind = lib.gori_descriptor_classify(descriptor)
        if kind not in (lib.GORI_DESCRIPTOR_TCP, lib.GORI_DESCRIPTOR_UDP):
            raise system_error(lib.GORI_ENOTSOCK)
    else:
        mode = os.fstat(descriptor).st_mode
        # Files of /proc and /sys have no blocks, and many of them can be waited for.
        if stat.S_ISDIR(mode) or (stat.S_ISREG(mode) and os.fstatvfs(descriptor).f_blocks):
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


@borrows("sock_", "_sock_", "_ensure_fd_no_transport")
class ReadinessLoop(Scheduler):
    _ensure_fd_no_transport: Callable[[Any], None]

    def __init__(self) -> None:
        self._readers: dict[int, Watch] = {}
        self._writers: dict[int, Watch] = {}
        self._transports: dict[int, Any] = {}
        super().__init__()

    def close(self) -> None:
        super().close()
        # Among these are some that gori no longer has a handle for, or never had.
        for transport in list(self._transports.values()):
            transport._abandon()
        for table in (self._readers, self._writers, self._transports):
            table.clear()

    def _watch(
        self, watches: dict[int, Watch], flag: int, file: Any, handle: asyncio.Handle
    ) -> asyncio.Handle:
        self._check_closed()
        descriptor = _descriptor_of(file)
        if descriptor < 0:
            raise ValueError(f"Invalid file descriptor: {descriptor}")
        watch, earlier = Watch(self, file, handle), watches.get(descriptor)
        watch.start(descriptor, flag)
        watches[descriptor] = watch
        if earlier is not None:
            earlier.stop()
        return handle

    def _unwatch(self, watches: dict[int, Watch], file: Any) -> bool:
        if self.is_closed():
            return False
        descriptor = _descriptor_of(file)
        if descriptor < 0:
            # A socket that has been closed can still be known by its object.
            known = (*self._readers.items(), *self._writers.items())
            descriptor = next((key for key, each in known if each.file is file), descriptor)
        if descriptor < 0:
            raise ValueError(f"Invalid file descriptor: {descriptor}")
        watch = watches.pop(descriptor, None)
        if watch is not None:
            watch.stop()
        return watch is not None

    def _add_reader(
        self, fd: Any, callback: Callable[..., Any], *args: Any, context: Context | None = None
    ) -> asyncio.Handle:
        handle = asyncio.Handle(callback, args, self, context)
        return self._watch(self._readers, lib.GORI_POLL_READABLE, fd, handle)

    def _add_writer(
        self, fd: Any, callback: Callable[..., Any], *args: Any, context: Context | None = None
    ) -> asyncio.Handle:
        handle = asyncio.Handle(callback, args, self, context)
        return self._watch(self._writers, lib.GORI_POLL_WRITABLE, fd, handle)

    def _remove_reader(self, fd: Any) -> bool:
        return self._unwatch(self._readers, fd)

    def _remove_writer(self, fd: Any) -> bool:
        return self._unwatch(self._writers, fd)

    def add_reader(self, fd: Any, callback: Callable[..., Any], *args: Any) -> None:  # type: ignore[override]
        self._check_watchable(fd)
        self._add_reader(fd, callback, *args)

    def add_writer(self, fd: Any, callback: Callable[..., Any], *args: Any) -> None:  # type: ignore[override]
        self._check_watchable(fd)
        self._add_writer(fd, callback, *args)

    def _check_watchable(self, fd: Any) -> None:
        self._ensure_fd_no_transport(fd)
        self._check_closed()
        _refuse_unless_pollable(fd)

    def remove_reader(self, fd: Any) -> bool:
        self._ensure_fd_no_transport(fd)
        return self._remove_reader(fd)

    def remove_writer(self, fd: Any) -> bool:
        self._ensure_fd_no_transport(fd)
        return self._remove_writer(fd)
