"""The frames that the programs of a network game exchange over TCP.

A member is a program. A player's number is its member's number and a serial number, 16 bits each,
so everyone knows whose a player is.
"""

import asyncio
import struct
from enum import IntEnum
from typing import NamedTuple

GREETING = b"blitzc game 1\0"
MAX_DATA = 1 << 16
MAX_MEMBERS = 64
MAX_MEMBER_NUMBER = 0x7FFF
MAX_PLAYERS = 1024
MAX_BACKLOG = 16 << 20  # bytes that a connection may fall behind
PATIENCE_SECONDS = 5  # for joining, leaving, and finding the next host

HEADER = struct.Struct("<BiiiI")
LINK_ERRORS = (OSError, EOFError, ValueError)


class Kind(IntEnum):
    HELLO = 1  # subject: 0, or the member's number under the previous host; data: greeting, name
    WELCOME = 2  # subject: the member's number; target: the host's; data: the game's name
    MEMBER = 3  # subject: a member that is there; data: its address, as the hub sees it
    MEMBER_GONE = 4
    PLAYER = 5  # data: its name
    PLAYER_GONE = 6
    MESSAGE = 7  # subject: from; target: to, or 0 for all
    # These two only go from a member to its own program.
    NOW_HOSTING = 8
    LOST = 9


class Frame(NamedTuple):
    kind: Kind
    subject: int = 0
    target: int = 0
    message_type: int = 0
    data: bytes = b""

    def pack(self) -> bytes:
        return HEADER.pack(*self[:-1], len(self.data)) + self.data


def member_of(player: int) -> int:
    return player >> 16


async def read_frame(reader: asyncio.StreamReader) -> Frame:
    """Raise one of LINK_ERRORS if the other end is gone or speaks something else."""
    kind, subject, target, message_type, size = HEADER.unpack(await reader.readexactly(HEADER.size))
    if size > MAX_DATA:
        raise ValueError("the frame is too long")
    if kind in (Kind.WELCOME, Kind.MEMBER) and not 1 <= subject <= MAX_MEMBER_NUMBER:
        raise ValueError("no member has that number")
    return Frame(Kind(kind), subject, target, message_type, await reader.readexactly(size))
