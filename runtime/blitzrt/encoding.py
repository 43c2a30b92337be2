"""What the bytes of a string mean. The core knows: see include/blitz/encoding.h."""

import os

from blitzrt.native import CData, ffi, lib, new_string, string_bytes


def take(string: CData) -> bytes:
    return string_bytes(ffi.gc(string, lib.bb_string_release))


def decode(text: bytes) -> str:
    return take(lib.bb_string_to_utf8(ffi.gc(new_string(text), lib.bb_string_release))).decode()


def encode(text: str) -> bytes:
    """Leave out what the encoding lacks."""
    if text.isascii():
        return text.encode()
    room = ffi.new("char[]", lib.BB_LONGEST_CHARACTER)
    return b"".join(ffi.unpack(room, lib.bb_character_bytes(ord(c), room)) for c in text)


def character_starts(text: bytes) -> list[int]:
    starts, start = [], 0
    while start < len(text):
        starts.append(start)
        start += lib.bb_character_at(text[start:], len(text) - start).length
    return starts


def to_system(text: bytes) -> str:
    """Return a program's file name or argument as the system would spell it."""
    return os.fsdecode(take(lib.bb_string_to_system(text, len(text))))


def path_for_program(path: str) -> bytes:
    """Return a string that leads a program to this file again."""
    return take(lib.bb_path_for_program(b".", os.fsencode(path.replace(os.sep, "/"))))


def with_slashes(path: bytes) -> bytes:
    """Turn backslashes into slashes, but not that byte where it is half of a character."""
    if path.isascii():
        return path.replace(b"\\", b"/")
    parts = []
    while (length := lib.bb_path_part_length(path, len(path))) < len(path):
        parts.append(path[:length])
        path = path[length + 1 :]
    return b"/".join([*parts, path])
