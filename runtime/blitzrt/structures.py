"""C's structures and strings in a program's banks, for the stand-ins of DLLs."""

import struct

from blitzrt.errors import BlitzError


def require_room(memory: memoryview, size: int) -> memoryview:
    """Return its first bytes. A DLL would have run over the end of what is too small."""
    if not 0 <= size <= len(memory):
        raise BlitzError(f"it needs a bank or object of {size} bytes, and was given {len(memory)}")
    return memory[:size]


def read_ints(memory: memoryview, count: int) -> tuple[int, ...]:
    return struct.unpack(f"<{count}i", require_room(memory, 4 * count))


def write_ints(memory: memoryview, *values: int) -> None:
    packed = struct.pack(f"<{len(values)}I", *(value % 2**32 for value in values))
    require_room(memory, len(packed))[:] = packed


def write_text(memory: memoryview, room: int, text: bytes) -> int:
    """Write what fits, and a zero byte if that fits too. Return the length without it."""
    written = (text + b"\0")[: max(min(room, len(memory)), 0)]
    memory[: len(written)] = written
    return min(len(written), len(text))
