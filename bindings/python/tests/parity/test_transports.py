import array
import asyncio
import mmap
import os
import socket
import struct
import sys
import tempfile

import pytest

from .story import fail, same, turns

MUCH = 16 << 20
each_family = pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])


def reset(sock):
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    sock.close()


def count_to_the_end(sock):
    return asyncio.to_thread(lambda: sum(map(len, iter(lambda: sock.recv(1 << 20), b""))))


@each_family
@pytest.mark.parametrize("first", ["close", "abort", "write_eof"])
@pytest.mark.parametrize("second", ["close", "abort", "write_eof"])
@same
async def test_ending_twice_and_then_using(story, family, first, second):
    transport, _, _ = await story.connection(family)
    for name in (first, second):
        story.call(getattr(transport, name))
    for _ in range(2):
        for name in ("is_closing", "is_reading", "pause_reading", "resume_reading"):
            story.call(getattr(transport, name))
        story.call(transport.write, b"x")
        story.call(transport.get_write_buffer_size)
        await turns()


@same
async def test_odd_arguments_to_a_transport(story):
    transport, protocol, far = await story.connection()
    for data in ("text", None, 1, array.array("B", b"a"), b"", bytearray(b"b"), memoryview(b"c")):
        story.call(transport.write, data)
    story.call(transport.write, memoryview(array.array("H", [0x6464])))
    story.call(transport.writelines, (piece for piece in [b"e", bytearray(), memoryview(b"f")]))
    for limits in ((1, 2), (-1, None), (None, 5), (0, None), (None, None)):
        story.call(transport.set_write_buffer_limits, *limits)
        story.call(transport.get_write_buffer_limits)
    story.note(transport.get_extra_info("nothing", 7), transport.get_protocol() is protocol)
    story.note(transport.get_extra_info("peername") == far.getsockname(), transport.can_write_eof())
    sock = transport.get_extra_info("socket")
    story.note(type(sock).__name__, sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
    story.call(story.loop.add_reader, sock.fileno(), print)
    transport.close()
    story.note(await count_to_the_end(far), sock.fileno())


@each_family
@pytest.mark.parametrize("keeps_open", [False, True])
@same
async def test_data_and_the_end_arrive_together(story, family, keeps_open):
    def data_received(protocol, data):
        story.loop.call_soon(story.note, "woken by the data")

    methods = {"data_received": data_received, "eof_received": lambda _: keeps_open}
    transport, _, far = await story.connection(family, **methods)
    far.sendall(b"last words")
    far.shutdown(socket.SHUT_WR)
    await turns(10)
    story.call(transport.is_closing)
    story.call(transport.write, b"reply")


@each_family
@same
async def test_writing_after_the_peer_has_gone(story, family):
    transport, protocol, far = await story.connection(family)
    transport.pause_reading()
    reset(far)
    for _ in range(3):
        story.call(transport.write, b"x")
        story.call(transport.is_closing)
    await protocol.lost


@same
async def test_reset_under_a_full_queue(story):
    transport, protocol, far = await story.connection()
    transport.write(bytes(MUCH))
    reset(far)
    await protocol.lost
    story.call(transport.get_write_buffer_size)


@each_family
@pytest.mark.parametrize("ending", ["close", "write_eof"])
@same
async def test_queue_leaves_before_the_end(story, family, ending):
    transport, _, far = await story.connection(family)
    transport.write(bytes(MUCH))
    story.note(transport.get_write_buffer_size() > 0)
    story.call(getattr(transport, ending))
    count = await count_to_the_end(far)
    story.note(count, transport.get_write_buffer_size())


@same
async def test_pausing_holds_back_data_and_the_end(story):
    methods = {"data_received": lambda protocol, _: protocol.transport.pause_reading()}
    transport, protocol, far = await story.connection(**methods)
    far.send(b"one")
    await protocol.hear()
    far.send(b"two")
    far.close()
    for _ in range(2):
        await turns()
        story.call(transport.resume_reading)
        story.call(transport.resume_reading)
    await protocol.lost


@pytest.mark.parametrize(
    "method", ["connection_made", "data_received", "eof_received", "connection_lost"]
)
@same
async def test_protocol_that_raises(story, method):
    _, protocol, far = await story.connection(**{method: fail})
    far.send(b"x")
    far.close()
    await protocol.lost


@pytest.mark.parametrize("method", ["pause_writing", "resume_writing"])
@same
async def test_flow_control_that_raises(story, method):
    transport, _, far = await story.connection(**{method: fail})
    transport.write(bytes(MUCH))
    transport.close()
    story.note(await count_to_the_end(far))


@pytest.mark.parametrize("action", ["close", "abort", "pause_reading"])
@same
async def test_acting_in_connection_made(story, action):
    if action == "pause_reading" and sys.version_info < (3, 11):
        pytest.skip("asyncio's own loop ignored this pause before Python 3.11")
    near, far = story.sockets()
    far.send(b"unread")
    protocol = story.protocol(connection_made=lambda _, transport: getattr(transport, action)())
    transport, _ = await story.loop.create_connection(lambda: protocol, sock=near)
    await turns()
    transport.close()


class Refusing(mmap.mmap):
    """It refuses with a ValueError, as a read-only array of NumPy's does."""

    def __init__(self, *arguments):
        self.close()

    def __len__(self):
        return 1


@pytest.mark.parametrize("buffer", [bytearray(), b"read-only", None, Refusing(-1, 1)])
@same
async def test_buffered_protocol_with_a_bad_buffer(story, buffer):
    lost = story.loop.create_future()
    story.loop.set_exception_handler(lambda _, details: story.note(details["message"]))

    class Protocol(asyncio.BufferedProtocol):
        def get_buffer(self, hint):
            return buffer

        def connection_lost(self, error):
            lost.set_result(type(error).__name__)

    near, far = story.sockets()
    await story.loop.create_connection(Protocol, sock=near)
    far.send(b"x")
    story.note(await lost)


@same
async def test_connecting_and_listening_edges(story):
    loop, factory = story.loop, asyncio.Protocol
    taken = story.listener().getsockname()
    deaf = story.keep(socket.socket())
    deaf.bind(("127.0.0.1", 0))
    datagrams = story.keep(socket.socket(type=socket.SOCK_DGRAM))
    for attempt in (
        loop.create_connection(factory, *deaf.getsockname()),
        loop.create_connection(factory),
        loop.create_connection(factory, *taken, sock=deaf),
        loop.create_connection(factory, sock=datagrams),
        loop.create_connection(factory, *taken, server_hostname="a"),
        loop.create_connection(factory, *taken, local_addr=taken),
        loop.create_server(factory, *taken),
        loop.create_server(factory, "127.0.0.1", 0, ssl=True),
        loop.create_server(factory, sock=datagrams),
        loop.create_unix_connection(factory, "/gori-no-such-socket"),
        loop.create_unix_server(factory, "/gori-no-such-folder/socket"),
        loop.create_unix_server(factory, "x" * 200),
        loop.connect_accepted_socket(factory, datagrams),
        loop.getaddrinfo("no number", 80, flags=socket.AI_NUMERICHOST),
        loop.getnameinfo(("127.0.0.1", 80), socket.NI_NUMERICHOST | socket.NI_NUMERICSERV),
    ):
        await story.wait(attempt)


@same
async def test_server_starts_late_and_closes_twice(story):
    protocol = story.protocol()
    server = await story.loop.create_server(lambda: protocol, "127.0.0.1", 0, start_serving=False)
    address = server.sockets[0].getsockname()
    story.call(server.is_serving)
    await story.wait(server.start_serving())
    client = story.keep(socket.create_connection(address))
    await protocol.hear()
    story.call(server.close)
    story.call(server.close)
    story.note(server.sockets, server.is_serving())
    story.call(socket.create_connection, address)
    client.close()
    await protocol.lost
    await story.wait(server.wait_closed())
    await story.wait(server.serve_forever())


@same
async def test_datagram_edges(story):
    peer = story.keep(socket.socket(type=socket.SOCK_DGRAM))
    peer.bind(("127.0.0.1", 0))
    protocol, address = story.protocol(), peer.getsockname()
    transport, _ = await story.loop.create_datagram_endpoint(lambda: protocol, remote_addr=address)
    for arguments in (("text",), (b"x", ("127.0.0.1", 1)), (bytes(70000),), (b"ping",)):
        story.call(transport.sendto, *arguments)
    data, sender = peer.recvfrom(100)
    for reply in (b"", data):
        peer.sendto(reply, sender)
        await protocol.hear()
    peer.connect(address)  # It keeps its port, and takes datagrams only from itself.
    transport.sendto(b"refused")
    await protocol.hear()
    for name in ("close", "close", "abort", "is_closing", "get_write_buffer_size"):
        story.call(getattr(transport, name))
    story.call(transport.sendto, b"late")
    await protocol.lost


@same
async def test_pipe_edges(story):
    loop = story.loop
    with tempfile.TemporaryFile() as file:
        await story.wait(loop.connect_read_pipe(asyncio.Protocol, file))
        await story.wait(loop.connect_write_pipe(asyncio.Protocol, file))
    ours, theirs = os.pipe()
    protocol = story.protocol()
    transport, _ = await loop.connect_read_pipe(lambda: protocol, open(ours, "rb", 0))  # noqa: SIM115
    os.write(theirs, b"bytes")
    os.close(theirs)
    await protocol.lost
    story.call(transport.close)

    for size in (1, MUCH):
        theirs, ours = os.pipe()
        protocol = story.protocol()
        transport, _ = await loop.connect_write_pipe(lambda p=protocol: p, open(ours, "wb", 0))  # noqa: SIM115
        transport.write(bytes(size))
        os.close(theirs)
        await protocol.lost
        story.call(transport.write, b"late")
        story.call(transport.close)


@same
async def test_reader_and_writer_edges(story):
    loop, (near, far) = story.loop, story.sockets()
    with open(__file__) as file:
        for descriptor in (-1, "x", None, 1 << 20, file):
            story.call(loop.add_reader, descriptor, print)
    story.call(loop.remove_reader, near)
    loop.add_reader(near, story.note, "replaced")
    loop.add_reader(near.fileno(), lambda: story.note(near.recv(1)))
    far.send(b"abc")
    await turns()
    story.call(loop.remove_writer, near)
    story.call(loop.remove_reader, near)
    story.call(loop.remove_reader, near)


@same
async def test_low_level_socket_edges(story):
    loop, (near, far) = story.loop, story.sockets()
    receiving = asyncio.ensure_future(loop.sock_recv(near, 5))
    await turns()
    far.send(b"kept")
    receiving.cancel()
    await story.wait(receiving)
    await story.wait(loop.sock_recv_into(near, bytearray(3)))
    await story.wait(loop.sock_recv(near, 5))
    for attempt in (
        loop.sock_recv(near, -1),
        loop.sock_sendall(near, "text"),
        loop.sock_sendall(near, b""),
        loop.sock_accept(near),
    ):
        await story.wait(attempt)
    sending = asyncio.ensure_future(loop.sock_sendall(near, bytes(MUCH)))
    await turns()
    reset(far)
    await story.wait(sending)
    near.close()
    await story.wait(loop.sock_recv(near, 1))


@same
async def test_sendfile_edges(story):
    transport, _, far = await story.connection()
    file = story.keep(tempfile.TemporaryFile())  # noqa: SIM115
    file.write(bytes(1000))
    file.flush()
    for arguments in ((-1,), (0, 0), (0, "1"), (2000,), (10, 20), (990, 100)):
        await story.wait(story.loop.sendfile(transport, file, *arguments))
        story.note(file.tell())
    transport.close()
    await story.wait(story.loop.sendfile(transport, file))
    story.note(await count_to_the_end(far))
