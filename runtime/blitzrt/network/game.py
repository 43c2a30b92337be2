"""A network game as the program sees it: players, and one message at a time."""

import asyncio
import threading
from collections import deque
from collections.abc import Coroutine
from concurrent.futures import wait
from typing import Any, NamedTuple, TypeVar

from blitzrt.errors import BlitzError
from blitzrt.native import lib
from blitzrt.network.member import Member
from blitzrt.network.protocol import (
    GREETING,
    LINK_ERRORS,
    MAX_DATA,
    MAX_PLAYERS,
    Frame,
    Kind,
    member_of,
)
from blitzrt.network.sockets import IDLE_SECONDS

Result = TypeVar("Result")

JOINED, LEFT, NOW_HOSTING, LOST = 100, 101, 102, 200
MAX_SERIAL = 0xFFFF


class Message(NamedTuple):
    type: int = 0
    sender: int = -1
    receiver: int = 0
    data: bytes = b""


def require_short(what: str, data: bytes, limit: int = MAX_DATA) -> None:
    if len(data) > limit:
        raise BlitzError(f"the {what} has {len(data):,} bytes, past the limit of {limit:,}")


class NetGame:
    def __init__(self) -> None:
        self.member: Member | None = None
        self.players: dict[int, bytes] = {}
        self.last_serial = 0
        self.unread: deque[Message] = deque()
        self.message = Message()
        # The default loop on Windows closes a server for good if a caller hangs up too early.
        self.loop = asyncio.SelectorEventLoop()
        threading.Thread(target=self.loop.run_forever, name="network", daemon=True).start()

    def call(self, work: Coroutine[Any, Any, Result]) -> Result:
        future = asyncio.run_coroutine_threadsafe(work, self.loop)
        while wait([future], IDLE_SECONDS).not_done:
            lib.bb_idle()
        return future.result()

    def require_stopped(self) -> None:
        if self.member:
            raise BlitzError("a network game has already been started")

    def require_member(self) -> Member:
        if not self.member:
            raise BlitzError("no network game has been started")
        return self.member

    def start(self, name: bytes, address: str | None) -> bool:
        """Join the game at an address, or given none, host it."""
        self.require_stopped()
        require_short("name", name, MAX_DATA - len(GREETING))
        member = Member(name, lib.bb_settings.net_port)
        try:
            self.call(member.enter(address))
        except LINK_ERRORS:
            return False
        self.member = member
        return True

    def stop(self) -> None:
        member, self.member = self.member, None
        if member:
            # Without `call`: the program may be ending, and its window gone.
            asyncio.run_coroutine_threadsafe(member.leave(), self.loop).result()
        self.players.clear()
        self.unread.clear()
        self.last_serial = 0

    def is_local(self, player: int) -> bool:
        return player in self.players and member_of(player) == self.require_member().number

    def create_player(self, name: bytes) -> int:
        member = self.require_member()
        require_short("name", name)
        if len(self.players) >= MAX_PLAYERS or self.last_serial == MAX_SERIAL:
            return 0
        self.last_serial += 1
        player = member.number << 16 | self.last_serial
        self.players[player] = name
        self.call(member.send(Frame(Kind.PLAYER, player, data=name)))
        return player

    def delete_player(self, player: int) -> None:
        member = self.require_member()
        if self.is_local(player):
            del self.players[player]
            self.call(member.send(Frame(Kind.PLAYER_GONE, player)))

    def send(self, message: Message) -> bool:
        member = self.require_member()
        require_short("message", message.data)
        if not self.is_local(message.sender) or message.receiver not in (0, *self.players):
            return False
        frame = Frame(Kind.MESSAGE, message.sender, message.receiver, message.type, message.data)
        return self.call(member.send(frame))

    def receive(self) -> bool:
        inbox = self.require_member().inbox
        while inbox and not self.unread:
            self.interpret(inbox.popleft())
        self.message = self.unread.popleft() if self.unread else Message()
        if not self.message.type:
            lib.bb_idle()
        return self.message.type != 0

    def interpret(self, frame: Frame) -> None:
        known = frame.subject in self.players
        match frame.kind:
            case Kind.MESSAGE if known and frame.message_type:
                self.unread.append(
                    Message(frame.message_type, frame.subject, frame.target, frame.data)
                )
            case Kind.PLAYER if not known and len(self.players) < MAX_PLAYERS:
                self.players[frame.subject] = frame.data
                self.unread.append(Message(JOINED, frame.subject))
            case Kind.PLAYER_GONE if known:
                self.remove([frame.subject])
            case Kind.MEMBER_GONE:
                self.remove([each for each in self.players if member_of(each) == frame.subject])
            case Kind.NOW_HOSTING:
                self.unread.append(Message(NOW_HOSTING))
            case Kind.LOST:
                self.unread.append(Message(LOST))

    def remove(self, players: list[int]) -> None:
        for player in players:
            del self.players[player]
            self.unread.append(Message(LEFT, player))
