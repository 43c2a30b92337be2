"""Sockets, over loopback: against Python's, and against themselves."""

import socket
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest


def test_a_tcp_client_speaks_the_bytes_of_files(blitz):
    def serve(server):
        connection, _ = server.accept()
        with connection, connection.makefile("rb") as incoming:
            request = incoming.read(18)
            connection.sendall(b"first\r\nsec")
            incoming.read(1)
            connection.sendall(b"ond\n" + struct.pack("<f", 1.5) + bytes(range(250)) * 1000)
            return request

    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        server.settimeout(60)
        request = pool.submit(serve, server)
        port = server.getsockname()[1]
        lines = blitz.lines(f"""
            s = OpenTCPStream("127.0.0.1", {port})
            Print DottedIP(TCPStreamIP(s)) + ":" + TCPStreamPort(s) + " " + Eof(s) + ReadAvail(s)
            WriteInt s, -2 : WriteString s, "abc" : WriteLine s, "hello"
            Print ReadLine(s)
            Print ReadAvail(s)
            WriteByte s, 0
            Print ReadLine(s) : Print ReadFloat(s)
            bank = CreateBank(300000)
            Print ReadBytes(bank, s, 0, 300000) : Print PeekByte(bank, 249999) : Print Eof(s)
            CloseTCPStream s : CloseTCPStream 0
        """)
    assert request.result() == struct.pack("<ii", -2, 3) + b"abchello\r\n"
    assert lines == [f"127.0.0.1:{port} 00", "first", "3", "second", "1.5", "250000", "249", "1"]


def test_a_tcp_server_and_its_timeouts(blitz, port):
    lines = blitz.lines(f"""
        Print OpenTCPStream("127.0.0.1", {port})
        server = CreateTCPServer({port})
        Print CreateTCPServer({port}) + " " + AcceptTCPStream(server)
        TCPTimeouts 50, 5000
        one = OpenTCPStream("127.0.0.1", {port}) : served = AcceptTCPStream(server)
        start = MilliSecs()
        Write ReadInt(one) : Print " " + Eof(one) + " " + (MilliSecs() - start >= 50)
        CloseTCPStream one
        For i = 1 To 100 : WriteLine served, "to nobody" : Delay 1 : Next
        Print Eof(served)
        TCPTimeouts 5000, 5000
        two = OpenTCPStream("127.0.0.1", {port}) : served = AcceptTCPStream(server)
        WriteLine served, "bye" : CloseTCPServer server
        Print ReadLine(two) : Write ReadByte(two) : Print Eof(two) + " " + Eof(served)
        CloseTCPStream served
    """)
    assert lines == ["0", "0 0", "0 -1 1", "-1", "bye", "01 1"]


def test_udp_keeps_messages_apart(blitz):
    def answer(peer):
        message, sender = peer.recvfrom(100)
        peer.sendto(b"\x07\x00rest", sender)
        peer.sendto(b"line\r\n", sender)
        return message, sender[1]

    with socket.socket(type=socket.SOCK_DGRAM) as peer, ThreadPoolExecutor() as pool:
        peer.bind(("127.0.0.1", 0))
        peer.settimeout(60)
        exchange = pool.submit(answer, peer)
        peer_port = peer.getsockname()[1]
        lines = blitz.lines(f"""
            Print CountHostIPs("127.0.0.1") + " " + DottedIP($C0A800FF)
            s = CreateUDPStream()
            Print UDPStreamPort(s)
            Print UDPStreamIP(s) + " " + RecvUDPMsg(s) + Eof(s) + CreateUDPStream(UDPStreamPort(s))
            WriteShort s, 258 : WriteLine s, "hi" : SendUDPMsg s, HostIP(1), {peer_port}
            UDPTimeouts 10000
            Print Hex(RecvUDPMsg(s))
            Print DottedIP(UDPMsgIP(s)) + ":" + UDPMsgPort(s) + " " + ReadAvail(s) + " " + Eof(s)
            Print ReadShort(s)
            RecvUDPMsg s : Write ReadLine(s) : Print Eof(s) + " " + ReadInt(s)
            WriteString s, "to itself" : SendUDPMsg s, HostIP(1)
            RecvUDPMsg s : Print ReadString(s)
            CloseUDPStream s
        """)
    message, port = exchange.result()
    assert message == b"\x02\x01hi\r\n"
    assert lines[:4] == ["1 192.168.0.255", str(port), "0 010", "7F000001"]
    assert lines[4:] == [f"127.0.0.1:{peer_port} 6 0", "7", "line1 0", "to itself"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Print HostIP(1)", "HostIP: index 1 is out of range"),
        ("TCPStreamIP CreateUDPStream()", "TCP stream does not exist: the handle is that of a UDP"),
        ("s = CreateUDPStream() : CloseUDPStream s : ReadByte s", "it has been freed"),
        ("FilePos CreateUDPStream()", "FilePos: the stream is not a file"),
    ],
)
def test_misuse_is_named(blitz, source, message):
    assert message in blitz.error(source)
