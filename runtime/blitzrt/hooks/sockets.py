"""The host's end of include/blitz/socket.h."""

from blitzrt.host import Host
from blitzrt.native import CData, ffi


def read_socket(host: Host, socket: int, target: CData, count: int, one_line: bool) -> int:
    data = host.sockets.by_handle[socket].read(count, one_line, host.sockets.read_seconds)
    ffi.memmove(target, data, len(data))
    return len(data)


def write_socket(host: Host, socket: int, source: CData, count: int) -> int:
    return host.sockets.by_handle[socket].write(bytes(ffi.buffer(source, count)))


def socket_available(host: Host, socket: int) -> int:
    return host.sockets.by_handle[socket].available()


def socket_eof(host: Host, socket: int) -> int:
    return host.sockets.by_handle[socket].eof()
