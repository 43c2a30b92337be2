"""One program's connection to a network game, which outlives the host if it can."""

import asyncio
import socket
from collections import deque
from contextlib import suppress
from ipaddress import IPv4Address

from blitzrt.network.hub import Hub
from blitzrt.network.protocol import (
    GREETING,
    LINK_ERRORS,
    MAX_BACKLOG,
    PATIENCE_SECONDS,
    Frame,
    Kind,
    read_frame,
)

LOOPBACK = "127.0.0.1"
MAX_UNREAD = 1024  # frames; then the rest wait at the hub
RETRY_SECONDS = 0.02


class Member:
    """Runs on the network's thread. The program's thread reads `number` and empties `inbox`."""

    def __init__(self, name: bytes, port: int) -> None:
        self.name, self.port = name, port
        self.number = self.host = 0
        self.inbox: deque[Frame] = deque()
        self.addresses: dict[int, str] = {}  # of all members
        self.own_players: dict[int, Frame] = {}
        self.hub: Hub | None = None
        self.leaving = False

    async def enter(self, address: str | None) -> None:
        """Join the game at an address, or given none, host it."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            if address is None:
                self.number = 1
                await self.open_hub({self.number})
            await self.connect(address or LOOPBACK)
        self.listening = asyncio.create_task(self.listen())

    async def leave(self) -> None:
        self.leaving = True
        with suppress(OSError):
            self.link.write_eof()
            await asyncio.wait_for(self.listening, PATIENCE_SECONDS)
        self.link.close()
        if self.hub:
            await self.hub.close()

    async def send(self, frame: Frame) -> bool:
        if frame.kind == Kind.PLAYER:
            self.own_players[frame.subject] = frame
        elif frame.kind == Kind.PLAYER_GONE:
            del self.own_players[frame.subject]
        if self.link.is_closing() or self.link.transport.get_write_buffer_size() > MAX_BACKLOG:
            return False
        self.link.write(frame.pack())
        return True

    async def open_hub(self, members: set[int]) -> None:
        hub = Hub(self.name, self.number, members)
        await hub.open(self.port)
        self.hub = hub

    async def connect(self, address: str) -> None:
        reader, link = await asyncio.open_connection(address, self.port, family=socket.AF_INET)
        link.write(Frame(Kind.HELLO, self.number, data=GREETING + self.name).pack())
        welcome = await read_frame(reader)
        if welcome.kind != Kind.WELCOME:
            raise ValueError("this is no game")
        self.reader, self.link = reader, link
        self.number, self.host, self.name = welcome.subject, welcome.target, welcome.data

    async def listen(self) -> None:
        while True:
            with suppress(*LINK_ERRORS):
                while True:
                    self.take(await read_frame(self.reader))
                    while len(self.inbox) > MAX_UNREAD and not self.leaving:
                        await asyncio.sleep(RETRY_SECONDS)
            self.link.close()
            if self.leaving:
                return
            self.take(Frame(Kind.MEMBER_GONE, self.host))
            try:
                await asyncio.wait_for(self.find_next_host(), PATIENCE_SECONDS)
            except TimeoutError:
                self.inbox.append(Frame(Kind.LOST))
                return

    def take(self, frame: Frame) -> None:
        if frame.kind == Kind.MEMBER:
            address = IPv4Address(frame.data.decode())
            hub_address, _port = self.link.get_extra_info("peername")
            self.addresses[frame.subject] = hub_address if address.is_loopback else str(address)
            # The newcomer has yet to hear of them; the others ignore what they know.
            if not self.leaving:
                self.link.write(b"".join(player.pack() for player in self.own_players.values()))
            return
        if frame.kind == Kind.MEMBER_GONE:
            self.addresses.pop(frame.subject, None)
        if not self.leaving:
            self.inbox.append(frame)

    async def find_next_host(self) -> None:
        """The longest-standing member takes over, and the others call it until it answers."""
        successor = min(self.addresses, default=self.number)
        while not self.leaving:
            with suppress(*LINK_ERRORS):
                if successor != self.number:
                    return await self.connect(self.addresses[successor])
                if not self.hub:
                    await self.open_hub({self.number, *self.addresses})
                await self.connect(LOOPBACK)
                return self.inbox.append(Frame(Kind.NOW_HOSTING))
            await asyncio.sleep(RETRY_SECONDS)
        return None
