"""The host's end of include/blitz/socket.h."""

from blitzrt.native import CData, ffi
from blitzrt.network.table import Sockets


def read_socket(sockets: Sockets, socket: int, target: CData, count: int, one_line: bool) -> int:
    data = sockets.by_handle[socket].read(count, one_line, sockets.read_seconds)
    ffi.memmove(target, data, len(data))
    return len(data)


def write_socket(sockets: Sockets, socket: int, source: CData, count: int) -> int:
    return sockets.by_handle[socket].write(bytes(ffi.buffer(source, count)))


def socket_available(sockets: Sockets, socket: int) -> int:
    return sockets.by_handle[socket].available()


def socket_eof(sockets: Sockets, socket: int) -> int:
    return sockets.by_handle[socket].eof()
