"""What the bytes of a string mean when they are drawn or typed: BLITZLLVM_CODE_PAGE."""

import codecs
import os
from functools import cache

from blitzrt.errors import BlitzError

ASCII = bytes(range(128))
LONGEST_CHARACTER = 4


@cache
def encoding() -> str:
    name = os.environ.get("BLITZLLVM_CODE_PAGE") or "1252"
    codec = f"cp{name}" if name.isdigit() else name
    try:
        # Refuses UTF-16 and the like, and the codecs that are not for text.
        if ASCII.decode(codec).encode("ascii") == ASCII:
            return codecs.lookup(codec).name
    except (LookupError, ValueError):
        pass
    raise BlitzError(f'BLITZLLVM_CODE_PAGE must be like 1251, 932 or utf-8, not "{name}"')


def decode(text: bytes) -> str:
    return text.decode(encoding(), "replace")


def encode(text: str) -> bytes:
    """Leave out what the code page lacks."""
    return text.encode(encoding(), "ignore")


def character_length(first_byte: int) -> int:
    """Return how many bytes a character has that begins with this one."""
    if encoding() == "utf-8":
        leading_ones = 8 - (first_byte ^ 0xFF).bit_length()
        return leading_ones if 2 <= leading_ones <= LONGEST_CHARACTER else 1
    decoder = codecs.getincrementaldecoder(encoding())("replace")
    return 1 if decoder.decode(bytes([first_byte])) else 2
