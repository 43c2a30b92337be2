"""Plays the other end of a network game to a hub and to a member, without any socket."""

import asyncio
from contextlib import suppress
from functools import cache
from typing import Any
from unittest.mock import patch

from blitzrt.network import member as member_module
from blitzrt.network.game import Message, NetGame
from blitzrt.network.hub import Hub
from blitzrt.network.member import Member
from blitzrt.network.protocol import GREETING, LINK_ERRORS, Frame, Kind


class Link:
    """Stands in for a StreamWriter, its transport and a server."""

    def __init__(self) -> None:
        self.transport = self

    def get_extra_info(self, _name: str) -> tuple[str, int]:
        return "127.0.0.1", 1

    def get_write_buffer_size(self) -> int:
        return 0

    def is_serving(self) -> bool:
        return True

    def writelines(self, lines: Any) -> None:
        list(lines)

    def ignore(self, *_: object) -> None:
        pass

    write = write_eof = close = abort = is_closing = ignore


def connection(data: bytes) -> tuple[asyncio.StreamReader, Any]:
    reader = asyncio.StreamReader()
    reader.feed_data(data)
    reader.feed_eof()
    return reader, Link()


async def visit(hub: Hub, data: bytes) -> None:
    hub.server, hub.links[hub.host] = Link(), Link()  # type: ignore[assignment]
    await hub.serve(*connection(data))


async def join(member: Member, data: bytes) -> None:
    """When the data ends the host is gone, and a successor is never reached."""

    async def open_connection(*_: object, **__: object) -> Any:
        return connection(data)

    async def find_next_host() -> None:
        numbers = {member.number, *member.addresses}
        await visit(Hub(member.name, member.number, numbers), conversations()[0])
        raise TimeoutError

    with patch("asyncio.open_connection", open_connection):
        await member.connect("")
    with (
        patch.object(member, "find_next_host", find_next_host),
        patch.object(member_module, "MAX_UNREAD", len(data)),
    ):
        await member.listen()


@cache
def net_game() -> NetGame:
    return NetGame()


def converse(data: bytes) -> bool:
    game, hub = net_game(), Hub(b"game", 1, {1, 2})
    game.call(visit(hub, data))
    member = Member(b"", 0)
    with suppress(*LINK_ERRORS):
        game.call(join(member, data))
    if not member.inbox:
        return hub.last_number > 2
    game.member = member
    player = game.create_player(b"me")
    while game.receive():
        game.send(Message(1, player, game.message.sender, game.message.data))
    game.delete_player(player)
    game.member = None
    game.stop()
    return True


def conversations() -> list[bytes]:
    player = 3 << 16 | 1
    playing = [
        Frame(Kind.PLAYER, player, data=b"name"),
        Frame(Kind.MESSAGE, player, 0, 7, b"text"),
        Frame(Kind.MESSAGE, player, 1 << 16 | 1, 7),
        Frame(Kind.PLAYER_GONE, player),
        Frame(Kind.PLAYER, player + 1),
    ]
    to_hub = [Frame(Kind.HELLO, data=GREETING + b"game"), *playing]
    to_member = [
        Frame(Kind.WELCOME, 2, 1, data=b"game"),
        Frame(Kind.MEMBER, 1, data=b"127.0.0.1"),
        Frame(Kind.MEMBER, 3, data=b"192.0.2.1"),
        *playing,
        Frame(Kind.MEMBER_GONE, 3),
    ]
    return [b"".join(map(Frame.pack, frames)) for frames in (to_hub, to_member)]
