"""UDP streams, TCP streams and TCP servers, with the end-of-file rules of Blitz3D."""

import errno
import math
import socket
import time
from contextlib import suppress
from ipaddress import IPv4Address
from weakref import WeakSet

from blitzrt.errors import BlitzError
from blitzrt.native import lib, slip
from blitzrt.platform import system

OPEN, ENDED, FAILED = 0, 1, -1  # what Eof gives
MAX_DATAGRAM = 65507
READ_AHEAD = 1 << 16
CONNECT_SECONDS = 21  # as on Windows
IDLE_SECONDS = 0.01


def dotted(ip: int) -> str:
    return str(IPv4Address(ip & 0xFFFFFFFF))


def undotted(address: str) -> int:
    return int.from_bytes(IPv4Address(address).packed, signed=True)


def look_up(name: bytes) -> list[str]:
    try:
        found = socket.getaddrinfo(name or socket.gethostname(), None, socket.AF_INET)
    except OSError:
        return []
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


class Socket:
    """Never blocks in the system, so that the window stays alive while a program waits."""

    description = "socket"

    def __init__(self, native: socket.socket) -> None:
        native.setblocking(False)
        self.native = native
        self.state = OPEN
        self.received = bytearray()

    def bind(self, port: int) -> None:
        self.native.bind(("", port & 0xFFFF))

    def wait(self, seconds: float, *, for_writing: bool = False) -> bool:
        deadline = time.perf_counter() + seconds
        while True:
            nap = max(0, min(deadline - time.perf_counter(), IDLE_SECONDS))
            if system.socket_is_ready(self.native, nap, for_writing=for_writing):
                return True
            lib.bb_idle()
            if time.perf_counter() >= deadline:
                return False

    def read(self, count: int, one_line: bool, seconds: float) -> bytearray:
        """Take what has come, to a line's end if `one_line`, and wait for the rest of `count`."""
        deadline = time.perf_counter() + seconds
        while True:
            line_length = self.received.find(b"\n", 0, count) + 1 if one_line else 0
            if line_length or len(self.received) >= count or not self.receive_more(deadline):
                break
        taken = self.received[: line_length or count]
        del self.received[: len(taken)]
        return taken

    def receive_more(self, deadline: float) -> bool:
        """Return whether more may have come."""
        return False

    def write(self, data: bytes) -> int:
        raise BlitzError(f"a {self.description} cannot be written to")

    def available(self) -> int:
        return len(self.received)

    def eof(self) -> int:
        return OPEN if self.available() else self.state or ENDED

    def close(self) -> None:
        self.native.close()
        self.state = ENDED


class UdpStream(Socket):
    description = "UDP stream"

    def __init__(self, port: int) -> None:
        super().__init__(socket.socket(type=socket.SOCK_DGRAM))
        system.ignore_refusals(self.native)
        self.bind(port)
        self.address: tuple[str, int] = self.native.getsockname()
        self.sender: tuple[str, int] = self.address
        self.message = bytearray()

    def write(self, data: bytes) -> int:
        # One byte past the limit is enough to make the sending fail.
        self.message += data[: MAX_DATAGRAM + 1 - len(self.message)]
        return len(data)

    def send(self, ip: int, port: int) -> None:
        self.state = OPEN
        if len(self.message) > MAX_DATAGRAM:
            slip("SendUDPMsg", f"the message is past the limit of {MAX_DATAGRAM:,} bytes, and lost")
        try:
            self.native.sendto(self.message, (dotted(ip), port & 0xFFFF or self.address[1]))
        except OSError:
            self.state = FAILED
        self.message.clear()

    def receive(self, seconds: float) -> bool:
        if self.wait(seconds):
            with suppress(OSError):
                self.received[:], self.sender = self.native.recvfrom(MAX_DATAGRAM)
                return True
        return False


class TcpStream(Socket):
    description = "TCP stream"

    def __init__(self, native: socket.socket, peer: tuple[str, int]) -> None:
        super().__init__(native)
        self.peer = peer
        # A line is written in pieces, and none should wait for the last to be acknowledged.
        native.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    @classmethod
    def connect(cls, name: bytes, port: int, local_port: int) -> "TcpStream":
        addresses = look_up(name)
        if not addresses:
            raise OSError(errno.EHOSTUNREACH, "no such host")
        stream = cls(socket.socket(), (addresses[0], port & 0xFFFF))
        if local_port:
            system.allow_port_reuse(stream.native)
            stream.bind(local_port)
        with suppress(BlockingIOError):
            stream.native.connect(stream.peer)
        if not stream.wait(CONNECT_SECONDS, for_writing=True):
            raise OSError(errno.ETIMEDOUT, "there is no answer")
        if code := stream.native.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            raise system.socket_error(code)
        return stream

    def receive_waiting(self) -> None:
        try:
            data = self.native.recv(READ_AHEAD)
        except BlockingIOError:
            return
        except OSError:
            self.state = FAILED
        else:
            self.received += data
            self.state = OPEN if data else ENDED

    def receive_more(self, deadline: float) -> bool:
        if self.state != OPEN:
            return False
        if self.wait(deadline - time.perf_counter()):
            self.receive_waiting()
        else:
            self.state = FAILED
        return True

    def write(self, data: bytes) -> int:
        sent = 0
        # A peer that has only stopped sending may still be listening.
        while sent < len(data) and self.state != FAILED:
            try:
                sent += system.send(self.native, memoryview(data)[sent:])
            except BlockingIOError:
                self.wait(math.inf, for_writing=True)
            except OSError:
                self.state = FAILED
        return sent

    def available(self) -> int:
        # Programs wait for a whole record to be available, so the limit is far above one read.
        while self.state == OPEN and len(self.received) < 256 * READ_AHEAD:
            count = len(self.received)
            self.receive_waiting()
            if len(self.received) == count:
                break
        return len(self.received)

    def eof(self) -> int:
        if self.state == FAILED:
            return FAILED
        return OPEN if self.received or self.available() else self.state


class TcpServer(Socket):
    description = "TCP server"

    def __init__(self, port: int) -> None:
        super().__init__(socket.create_server(("", port & 0xFFFF)))
        self.accepted: WeakSet[TcpStream] = WeakSet()

    def accept(self, seconds: float) -> TcpStream:
        self.wait(seconds)
        stream = TcpStream(*self.native.accept())
        self.accepted.add(stream)
        return stream

    def close(self) -> None:
        for stream in self.accepted:
            stream.close()
        super().close()
