"""The asyncio loop: its parts put together, and the choice of transport."""

from __future__ import annotations

import asyncio
import socket
import ssl
from contextvars import Context
from typing import Any, cast

from .._loop import Loop
from .core import Core
from .datagram import ForeignDatagramTransport, UdpTransport
from .inspection import InspectionLoop
from .pipes import ReadPipeTransport, WritePipeTransport
from .process import start_process
from .request import core_of
from .signals import SignalLoop
from .simulation import SimulationLoop
from .targets import TargetLoop
from .tls import TlsProtocol
from .transport import SocketTransport


class EventLoop(TargetLoop, SignalLoop, SimulationLoop, InspectionLoop):
    """An asyncio event loop whose sockets, timers, processes and waiting are gori's.

    The options are those of gori.Loop. A virtual clock stands still while an executor's job is
    awaited, and gives other threads the grace.
    """

    def __init__(
        self,
        *,
        virtual_time: bool = False,
        manual_time: bool = False,
        seed: int = 0,
        grace: float | None = None,
    ) -> None:
        self._closed = True  # What BaseEventLoop.__del__ sees if making the loop fails.
        core = Core(virtual_time=virtual_time, manual_time=manual_time, seed=seed, grace=grace)
        self._set_up(core)

    def _set_up(self, core: Core) -> None:
        self._core = core
        super().__init__()

    @property
    def pointer(self) -> int:
        """The address of the `gori_loop`, for a guest in any language to attach to."""
        return self._core.pointer

    @property
    def core(self) -> Loop:
        """The loop underneath, for its hooks, budgets and dump. Leave running it to this one."""
        return self._core

    def _make_socket_transport(
        self, sock: socket.socket, *arguments: Any, **options: Any
    ) -> SocketTransport:
        self._ensure_fd_no_transport(sock)
        return SocketTransport(self, sock, *arguments, **options)

    def _make_ssl_transport(
        self,
        sock: socket.socket,
        protocol: asyncio.BaseProtocol,
        sslcontext: ssl.SSLContext | None,
        waiter: asyncio.Future[None] | None = None,
        *,
        extra: dict[str, Any] | None = None,
        server: asyncio.AbstractServer | None = None,
        context: Context | None = None,
        **options: Any,
    ) -> Any:
        self._ensure_fd_no_transport(sock)
        tls = TlsProtocol(self, protocol, sslcontext, waiter, **options)
        SocketTransport(self, sock, tls, extra=extra, server=server, context=context)
        return tls._app_transport

    def _make_datagram_transport(self, sock: socket.socket, *arguments: Any) -> Any:
        self._ensure_fd_no_transport(sock)
        is_udp = (
            sock.family in (socket.AF_INET, socket.AF_INET6)
            and sock.type == socket.SOCK_DGRAM
            and sock.proto in (0, socket.IPPROTO_UDP)
        )
        return (UdpTransport if is_udp else ForeignDatagramTransport)(self, sock, *arguments)

    def _make_read_pipe_transport(self, *arguments: Any) -> ReadPipeTransport:
        return ReadPipeTransport(self, *arguments)

    def _make_write_pipe_transport(self, *arguments: Any) -> WritePipeTransport:
        return WritePipeTransport(self, *arguments)

    async def _make_subprocess_transport(self, *arguments: Any, **options: Any) -> Any:
        return await start_process(self, *arguments, **options)

    async def _sendfile_native(
        self, transport: SocketTransport, file: Any, offset: int, count: int | None
    ) -> int:
        return await transport._send_file(file, offset, count)


def new_event_loop(
    *,
    virtual_time: bool = False,
    manual_time: bool = False,
    seed: int = 0,
    grace: float | None = None,
) -> EventLoop:
    """Makes an asyncio loop. It serves as a `loop_factory`."""
    return EventLoop(virtual_time=virtual_time, manual_time=manual_time, seed=seed, grace=grace)


def get_running_loop() -> EventLoop:
    """As asyncio.get_running_loop, for code that needs the loop to be gori's."""
    loop = asyncio.get_running_loop()
    core_of(loop)
    return cast("EventLoop", loop)
