"""The relay at the centre of a network game."""

import asyncio
from contextlib import suppress

from blitzrt.network.protocol import (
    GREETING,
    LINK_ERRORS,
    MAX_BACKLOG,
    MAX_MEMBER_NUMBER,
    MAX_MEMBERS,
    PATIENCE_SECONDS,
    Frame,
    Kind,
    member_of,
    read_frame,
)

RELAYED = {Kind.PLAYER, Kind.PLAYER_GONE, Kind.MESSAGE}


class Hub:
    def __init__(self, name: bytes, host: int, expected: set[int]) -> None:
        """`expected` are the members that have a number already, the host among them."""
        self.name = name
        self.host = host
        self.expected = expected
        self.last_number = max(expected)
        self.links: dict[int, asyncio.StreamWriter] = {}

    async def open(self, port: int) -> None:
        self.server = await asyncio.start_server(self.serve, "0.0.0.0", port)
        asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.give_up_on_absent)

    async def close(self) -> None:
        """Let the members hang up first, so that each gets all that was sent to it."""
        self.server.close()
        for link in self.links.values():
            with suppress(OSError):
                link.write_eof()
        links, self.links = self.links, {}
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                closings = (link.wait_closed() for link in links.values())
                await asyncio.gather(*closings, return_exceptions=True)

    def give_up_on_absent(self) -> None:
        while self.expected:
            self.send(Frame(Kind.MEMBER_GONE, self.expected.pop()))

    def send(self, frame: Frame, *, sender: int = 0, receiver: int = 0) -> None:
        packed = frame.pack()
        for number, link in self.links.items():
            if number != sender and receiver in (0, number) and not link.is_closing():
                link.write(packed)
                if link.transport.get_write_buffer_size() > MAX_BACKLOG:
                    link.transport.abort()

    def number_for(self, hello: Frame) -> int:
        """Return 0 to turn the caller away."""
        right_game = hello.kind == Kind.HELLO and hello.data in (GREETING, GREETING + self.name)
        if not right_game or not self.server.is_serving():
            return 0
        if hello.subject in self.expected:
            self.expected.remove(hello.subject)
            return hello.subject
        if hello.subject or len(self.links) >= MAX_MEMBERS or self.last_number == MAX_MEMBER_NUMBER:
            return 0
        self.last_number += 1
        return self.last_number

    def admit(self, number: int, link: asyncio.StreamWriter) -> None:
        link.write(Frame(Kind.WELCOME, number, self.host, data=self.name).pack())
        for other, other_link in self.links.items():
            link.write(introduction(other, other_link).pack())
        self.links[number] = link
        self.send(introduction(number, link))

    async def serve(self, reader: asyncio.StreamReader, link: asyncio.StreamWriter) -> None:
        number = 0
        with suppress(*LINK_ERRORS, asyncio.CancelledError):
            hello = await asyncio.wait_for(read_frame(reader), PATIENCE_SECONDS)
            if link.get_extra_info("peername") and (number := self.number_for(hello)):
                self.admit(number, link)
                while (frame := await read_frame(reader)).kind in RELAYED:
                    if member_of(frame.subject) == number:
                        self.send(frame, sender=number, receiver=member_of(frame.target))
        link.transport.abort()
        if self.links.pop(number, None):
            self.send(Frame(Kind.MEMBER_GONE, number))


def introduction(number: int, link: asyncio.StreamWriter) -> Frame:
    address, _port = link.get_extra_info("peername")
    return Frame(Kind.MEMBER, number, data=address.encode())
