"""Accepting connections for an asyncio.Server."""

from __future__ import annotations

import os
import socket
from asyncio.trsock import TransportSocket
from collections.abc import Callable, Coroutine
from contextvars import Context, copy_context
from typing import Any

from .._origin import find_origin, inherited_origin
from .._pump import Receiver
from ..raw import lib
from .base import borrows, logger
from .core import on_loop_thread, system_error
from .endpoint import pin, unpin
from .receiving import ReceivingLoop


class Acceptor(Receiver):
    """A listener that borrows one of a server's sockets, and closes it in the end."""

    def __init__(
        self,
        loop: ServerLoop,
        sock: socket.socket,
        serve: Callable[[socket.socket], None],
        context: Context | None,
    ) -> None:
        self._loop = loop
        self._sock = sock
        self._sort = (sock.family, sock.type, sock.proto)
        self._serve = serve
        self._context = copy_context() if context is None else context.copy()
        core, flags = loop._core, lib.GORI_ADOPT_BORROW
        self._id = core._call(lib.gori_stream_adopt, sock.fileno(), flags, core._callback, 0)
        core._file(self._id, self)
        if core.debug:
            self._context.run(inherited_origin.set, find_origin())
        pin(sock)

    def _on_event(self, kind: int, result: int, data: bytes) -> None:
        core = self._loop._core
        if result >= 0:
            result = core._attempt(lib.gori_stream_accept, self._id, core._callback, 0)
        if result >= 0:
            # Callers expect a socket object that owns its descriptor, for get_extra_info.
            connection = socket.socket(*self._sort, core._call(lib.gori_handle_detach, result))
            connection.setblocking(False)
            self._context.run(self._serve, connection)
        elif result != lib.GORI_EAGAIN:
            details = {"exception": system_error(result), "socket": TransportSocket(self._sock)}
            message = "socket.accept() out of system resource"
            self._loop.call_exception_handler({"message": message, **details})

    @on_loop_thread
    def close(self) -> None:
        if self._id:
            self._loop._core._discard(self._id)
            self._abandon()

    def _abandon(self) -> None:
        self._id = 0
        unpin(self._sock)


@borrows("create_unix_", "_accept_connection2")
class ServerLoop(ReceivingLoop):
    _accept_connection2: Callable[..., Coroutine[Any, Any, None]]

    def __init__(self) -> None:
        self._acceptors: dict[socket.socket, Acceptor] = {}
        # From Python 3.13, create_unix_server notes here the inode of each file to be removed.
        self._unix_server_sockets: dict[socket.socket, int] = {}
        super().__init__()

    def close(self) -> None:
        super().close()
        self._acceptors.clear()

    def _start_serving(
        self,
        protocol_factory: object,
        sock: socket.socket,
        sslcontext: object = None,
        server: object = None,
        backlog: int = 100,
        *timeouts: float | None,
        context: Context | None = None,
    ) -> None:
        def serve(connection: socket.socket) -> None:
            if self._debug:
                logger.debug("%r got a new connection: %r", server, connection)
            extra: dict[str, Any] = {}
            arguments = (protocol_factory, connection, extra, sslcontext, server, *timeouts)
            # From Python 3.15, each connection has its own copy of the server's context.
            own: dict[str, Any] = {} if context is None else {"context": copy_context()}
            self.create_task(self._accept_connection2(*arguments, **own), **own)

        self._check_closed()
        self._acceptors[sock] = Acceptor(self, sock, serve, context)

    def _stop_serving(self, sock: socket.socket) -> None:
        inode = self._unix_server_sockets.pop(sock, None)
        path = None if inode is None else sock.getsockname()
        sock.close()
        if (acceptor := self._acceptors.pop(sock, None)) is not None:
            acceptor.close()
        if path is None:
            return
        try:
            if os.stat(path).st_ino == inode:
                os.unlink(path)
        except FileNotFoundError:
            pass
        except OSError as error:
            logger.error("Unable to clean up listening UNIX socket %r: %r", path, error)
