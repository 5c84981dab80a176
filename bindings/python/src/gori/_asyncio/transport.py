"""The transport of a stream socket.

speedups/transport.c does the usual read and write in C, on the same attributes.
"""

from __future__ import annotations

import asyncio
import socket
import sys
from collections.abc import Iterable
from contextvars import Context
from typing import TYPE_CHECKING, Any

from ..raw import ffi, lib
from .base import NATIVE_SENDFILE, FlowControl, set_no_delay
from .core import on_loop_thread
from .sockets import SocketEndpoint, address_or_none, check_bytes, socket_address
from .stream import Bytes, Reading, Writing
from .tls import TlsProtocol

if TYPE_CHECKING:
    from .loop import EventLoop


class SocketTransport(SocketEndpoint, Reading, Writing):
    __slots__ = (
        "_conn_lost",
        "_context",
        "_empty_waiter",
        "_eof",
        "_given_context",
        "_id",
        "_is_tcp",
        "_protocol",
        "_read_in",
    )

    _NOUN = "socket"
    _start_tls_compatible = True
    _sendfile_compatible = NATIVE_SENDFILE

    def __init__(
        self,
        loop: EventLoop,
        sock: socket.socket,
        protocol: asyncio.BaseProtocol,
        waiter: asyncio.Future[None] | None = None,
        extra: dict[str, Any] | None = None,
        server: Any = None,
        context: Context | None = None,
    ) -> None:
        FlowControl.__init__(self, extra, loop)
        self._given_context = context
        self._eof = False
        self._empty_waiter: asyncio.Future[None] | None = None
        self._server = None
        self._prepare_reading()
        self._prepare_writing()
        set_no_delay(sock)
        self._open(loop, sock, protocol)
        self._is_tcp = self._attempt(lib.gori_id_kind) == lib.GORI_KIND_TCP
        self._extra["peername"] = self._extra["peername"] or self._former_peer()
        if server is not None:
            server._attach(*self._for_server())
            self._server = server
        self._announce(self._start_reading, waiter)

    def _former_peer(self) -> Any:
        """getpeername() forgets a peer that has reset the connection, though accept() named it."""
        if not self._is_tcp:
            return address_or_none(self._file.getpeername)
        address = ffi.new("gori_address *")
        is_known = self._attempt(lib.gori_socket_peer_address, address) == lib.GORI_OK
        return socket_address(address) if is_known else None

    def _for_server(self) -> tuple[object, ...]:
        return (self,) if sys.version_info >= (3, 13) else ()

    def _on_event(self, kind: int, result: int, data: bytes) -> None:
        if kind == lib.GORI_EVENT_READ or kind == lib.GORI_EVENT_READABLE:
            self._on_read(kind, result, data)
        else:
            self._on_write(kind, result)

    def _is_buffered(self) -> bool:
        protocol = self._protocol
        return isinstance(protocol, asyncio.BufferedProtocol) and type(protocol) is not TlsProtocol

    @on_loop_thread
    def set_protocol(self, protocol: asyncio.BaseProtocol) -> None:
        was_buffered = self._is_buffered()
        self._protocol = protocol
        if self._is_started and self._is_buffered() != was_buffered:
            self._read_after_poll()

    def _data_received(self, data: bytes) -> None:
        try:
            self._protocol.data_received(data)
        except BaseException as error:
            self._protocol_failed("data_received", error)

    def _eof_received(self) -> None:
        self._log("%r received EOF")
        try:
            keep_open = self._protocol.eof_received()
        except BaseException as error:
            return self._protocol_failed("eof_received", error)
        if not keep_open:
            self.close()

    def _check_writable(self, method: str) -> None:
        if self._eof:
            raise RuntimeError(f"Cannot call {method}() after write_eof()")
        if self._empty_waiter is not None:
            raise RuntimeError(f"unable to {method}; sendfile is in progress")

    def write(self, data: Bytes) -> None:
        check_bytes(data)
        self._check_writable("write")
        if data:
            self._send(data)

    def writelines(self, list_of_data: Iterable[Bytes]) -> None:
        self._check_writable("writelines" if sys.version_info >= (3, 12) else "write")
        self._send_all(list_of_data)

    @on_loop_thread
    def write_eof(self) -> None:
        if self._closing or self._eof:
            return
        self._eof = True
        if self._is_flushed():
            self._file.shutdown(socket.SHUT_WR)

    def _emptied(self) -> None:
        if self._empty_waiter is not None and not self._empty_waiter.done():
            self._empty_waiter.set_result(None)
        if self._closing:
            super()._emptied()
        elif self._eof:
            try:
                self._file.shutdown(socket.SHUT_WR)
            except OSError as error:
                self._io_failed("write", error)

    async def _send_file(self, file: Any, offset: int, count: int | None) -> int:
        """Has the kernel send a file, after what is queued."""
        if self._empty_waiter is not None:
            raise RuntimeError("Empty waiter is already set")
        loop, was_reading = self._loop, self.is_reading()
        self.pause_reading()
        self._empty_waiter = loop.create_future()
        try:
            if self._is_flushed():
                self._empty_waiter.set_result(None)
            await self._empty_waiter
            if self._conn_lost:
                raise ConnectionError("Connection is closed by peer")
            # For as long as that takes, the socket is not the transport's alone.
            del loop._transports[self._fd]
            return await loop.sock_sendfile(self._file, file, offset, count, fallback=False)
        finally:
            self._empty_waiter = None
            if self._file is not None:
                loop._transports[self._fd] = self
            if was_reading:
                self.resume_reading()

    @on_loop_thread
    def close(self) -> None:
        if self._closing:
            return
        if self._is_flushed():
            self._force_close(None)
        else:
            self._closing = True
            self._stop_reading()

    def _call_connection_lost(self, error: BaseException | None) -> None:
        try:
            super()._call_connection_lost(error)
        finally:
            if self._empty_waiter is not None:
                self._fail_sendfile(self._empty_waiter, error)

    def _fail_sendfile(self, waiter: asyncio.Future[None], error: BaseException | None) -> None:
        if not waiter.done():
            closed = ConnectionError("Connection is closed by peer")
            waiter.set_exception(error if isinstance(error, OSError) else closed)
        elif (writer := self._loop._writers.get(self._fd)) is not None:
            writer.handle._run()  # It finds the socket closed, which no event would tell it.

    def _release(self) -> None:
        super()._release()
        server, self._server = self._server, None
        if server is not None:
            server._detach(*self._for_server())
