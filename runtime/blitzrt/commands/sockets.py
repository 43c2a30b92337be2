"""The commands of include/blitz/commands/sockets.h."""

from blitzrt.errors import BlitzError
from blitzrt.host import Host
from blitzrt.native import slip
from blitzrt.network.sockets import TcpServer, TcpStream, UdpStream, dotted, look_up, undotted


def dotted_ip(_host: Host, ip: int) -> bytes:
    return dotted(ip).encode()


def count_host_ips(host: Host, host_name: bytes) -> int:
    host.sockets.found_addresses = look_up(host_name)
    return len(host.sockets.found_addresses)


def host_ip(host: Host, index: int) -> int:
    addresses = host.sockets.found_addresses
    if not 1 <= index <= len(addresses):
        problem = f"index {index} is out of range: CountHostIPs found {len(addresses)}"
        if not addresses:
            raise BlitzError(problem)
        slip("HostIP", problem)
        return 0
    return undotted(addresses[index - 1])


def create_udp_stream(host: Host, port: int) -> int:
    return host.sockets.open(lambda: UdpStream(port), b"UDP port %d" % port)


def close_udp_stream(host: Host, stream: int) -> None:
    host.sockets.close(stream, UdpStream)


def send_udp_msg(host: Host, stream: int, ip: int, port: int) -> None:
    host.sockets.require(stream, UdpStream).send(ip, port)


def recv_udp_msg(host: Host, stream: int) -> int:
    received = host.sockets.require(stream, UdpStream).receive(host.sockets.udp_seconds)
    return udp_msg_ip(host, stream) if received else 0


def udp_stream_ip(host: Host, stream: int) -> int:
    return undotted(host.sockets.require(stream, UdpStream).address[0])


def udp_stream_port(host: Host, stream: int) -> int:
    return host.sockets.require(stream, UdpStream).address[1]


def udp_msg_ip(host: Host, stream: int) -> int:
    return undotted(host.sockets.require(stream, UdpStream).sender[0])


def udp_msg_port(host: Host, stream: int) -> int:
    return host.sockets.require(stream, UdpStream).sender[1]


def udp_timeouts(host: Host, receive_millis: int) -> None:
    host.sockets.udp_seconds = receive_millis / 1000


def open_tcp_stream(host: Host, server: bytes, port: int, local_port: int) -> int:
    name = b"%s:%d" % (server, port)
    return host.sockets.open(lambda: TcpStream.connect(server, port, local_port), name)


def close_tcp_stream(host: Host, stream: int) -> None:
    host.sockets.close(stream, TcpStream)


def create_tcp_server(host: Host, port: int) -> int:
    return host.sockets.open(lambda: TcpServer(port), b"TCP port %d" % port)


def close_tcp_server(host: Host, server: int) -> None:
    host.sockets.close(server, TcpServer)


def accept_tcp_stream(host: Host, server: int) -> int:
    listener = host.sockets.require(server, TcpServer)
    return host.sockets.open(lambda: listener.accept(host.sockets.accept_seconds))


def tcp_stream_ip(host: Host, stream: int) -> int:
    return undotted(host.sockets.require(stream, TcpStream).peer[0])


def tcp_stream_port(host: Host, stream: int) -> int:
    return host.sockets.require(stream, TcpStream).peer[1]


def tcp_timeouts(host: Host, read_millis: int, accept_millis: int) -> None:
    host.sockets.read_seconds = read_millis / 1000
    host.sockets.accept_seconds = accept_millis / 1000
