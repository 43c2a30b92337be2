"""Changes that keep most of a file's structure, which changes to single bytes seldom do."""

import json
import math
import re
import struct
from contextlib import suppress
from random import Random
from typing import Any

INTEGERS = [0, 1, 2, 3, 4, 8, 33, 255, 256, 16384, 65535, 65536, 2**31 - 1, -1, -2, -(2**31)]
FLOATS = [0.0, -1.0, 0.5, 1e-45, 1e-20, 1e10, 1e20, 3e38, -3e38, math.inf, -math.inf, math.nan]
FIELDS = [struct.pack("<i", n) for n in INTEGERS] + [struct.pack("<f", x) for x in FLOATS]
WORDS = [str(number).encode() for number in INTEGERS + FLOATS] + [b"", b"9e999", b"9" * 50]
ODDITIES: list[object] = [2**64, 10**400, None, True, "", "\0", "\ud800", "data:", [], {}]
VALUES = [*INTEGERS, *FLOATS, *ODDITIES]
PIECE = re.compile(rb"[\w.]+|\W")


def change_field(data: bytes, chance: Random) -> bytes:
    field = chance.choice([*FIELDS, chance.randbytes(1)])[: chance.choice((2, 4, 4, 4))]
    at = chance.randrange(len(data) + 1)
    return data[:at] + field + data[at + len(field) :]


def change_word(data: bytes, chance: Random) -> bytes:
    pieces = PIECE.findall(data) if chance.randrange(3) else data.splitlines(True)
    at = chance.randrange(len(pieces) + 1)
    pieces[at : at + chance.randrange(2)] = [chance.choice(chance.choice((WORDS, pieces or WORDS)))]
    return b"".join(pieces)


def change_value(document: Any, chance: Random) -> None:
    places: list[tuple[Any, Any]] = []
    holders = [document]
    for holder in holders:  # which grow meanwhile
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            if isinstance(holder[key], dict | list):
                holders.append(holder[key])
    (holder, key), (other, other_key) = chance.choices(places, k=2)
    if chance.randrange(5):
        value = chance.choice([chance.choice(VALUES), chance.randrange(9), other[other_key]])
        holder[key] = json.loads(json.dumps(value))
    else:
        del holder[key]


def mutate(data: bytes, chance: Random) -> bytes:
    if data.startswith((b"{", b"[")):
        with suppress(ValueError, IndexError, RecursionError):
            change_value(document := json.loads(data), chance)
            return json.dumps(document).encode()
    return change_field(data, chance) if b"\0" in data else change_word(data, chance)


def splice(data: bytes, other: bytes, chance: Random) -> bytes:
    """Put in a few words of another text, or any one byte."""
    pieces, words = PIECE.findall(data), PIECE.findall(other)
    at, start = chance.randrange(len(pieces) + 1), chance.randrange(len(words))
    taken = words[start : start + chance.choice((1, 1, 1, 2, 3, 8))]
    pieces[at : at + chance.randrange(2)] = taken if chance.randrange(8) else [chance.randbytes(1)]
    return b"".join(pieces)
