"""The commands of include/blitz/commands/sockets.h."""

from blitzrt.errors import BlitzError
from blitzrt.native import slip
from blitzrt.network.sockets import TcpServer, TcpStream, UdpStream, dotted, look_up, undotted
from blitzrt.network.table import Sockets


def dotted_ip(ip: int) -> bytes:
    return dotted(ip).encode()


def count_host_ips(sockets: Sockets, host_name: bytes) -> int:
    sockets.found_addresses = look_up(host_name)
    return len(sockets.found_addresses)


def host_ip(sockets: Sockets, index: int) -> int:
    addresses = sockets.found_addresses
    if not 1 <= index <= len(addresses):
        problem = f"index {index} is out of range: CountHostIPs found {len(addresses)}"
        if not addresses:
            raise BlitzError(problem)
        slip("HostIP", problem)
        return 0
    return undotted(addresses[index - 1])


def create_udp_stream(sockets: Sockets, port: int) -> int:
    return sockets.open(lambda: UdpStream(port), b"UDP port %d" % port)


def close_udp_stream(sockets: Sockets, stream: int) -> None:
    sockets.close(stream, UdpStream)


def send_udp_msg(sockets: Sockets, stream: int, ip: int, port: int) -> None:
    sockets.require(stream, UdpStream).send(ip, port)


def recv_udp_msg(sockets: Sockets, stream: int) -> int:
    received = sockets.require(stream, UdpStream).receive(sockets.udp_seconds)
    return udp_msg_ip(sockets, stream) if received else 0


def udp_stream_ip(sockets: Sockets, stream: int) -> int:
    return undotted(sockets.require(stream, UdpStream).address[0])


def udp_stream_port(sockets: Sockets, stream: int) -> int:
    return sockets.require(stream, UdpStream).address[1]


def udp_msg_ip(sockets: Sockets, stream: int) -> int:
    return undotted(sockets.require(stream, UdpStream).sender[0])


def udp_msg_port(sockets: Sockets, stream: int) -> int:
    return sockets.require(stream, UdpStream).sender[1]


def udp_timeouts(sockets: Sockets, receive_millis: int) -> None:
    sockets.udp_seconds = receive_millis / 1000


def open_tcp_stream(sockets: Sockets, server: bytes, port: int, local_port: int) -> int:
    name = b"%s:%d" % (server, port)
    return sockets.open(lambda: TcpStream.connect(server, port, local_port), name)


def close_tcp_stream(sockets: Sockets, stream: int) -> None:
    sockets.close(stream, TcpStream)


def create_tcp_server(sockets: Sockets, port: int) -> int:
    return sockets.open(lambda: TcpServer(port), b"TCP port %d" % port)


def close_tcp_server(sockets: Sockets, server: int) -> None:
    sockets.close(server, TcpServer)


def accept_tcp_stream(sockets: Sockets, server: int) -> int:
    listener = sockets.require(server, TcpServer)
    return sockets.open(lambda: listener.accept(sockets.accept_seconds))


def tcp_stream_ip(sockets: Sockets, stream: int) -> int:
    return undotted(sockets.require(stream, TcpStream).peer[0])


def tcp_stream_port(sockets: Sockets, stream: int) -> int:
    return sockets.require(stream, TcpStream).peer[1]


def tcp_timeouts(sockets: Sockets, read_millis: int, accept_millis: int) -> None:
    sockets.read_seconds = read_millis / 1000
    sockets.accept_seconds = accept_millis / 1000
