"""Reads the line table that LLVM writes for one section of code, in version 4 of DWARF.

pyelftools reads these too, but only from ELF, and with a parser object for every byte.
"""

import struct
from typing import NamedTuple

# From the length of the table up to the first special opcode.
HEADER = struct.Struct("<IHIBBBbBB")
EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, CONST_ADD_PC = 0, 1, 2, 3, 4, 8
SET_ADDRESS = 2  # an extended opcode


class LineTable(NamedTuple):
    files: list[str]
    rows: list[tuple[int, int, int]]  # an offset into the code, an index into `files`, and a line


def read_line_table(section: bytes) -> LineTable:
    _, version, _, step, _, _, line_base, line_range, first_special = HEADER.unpack_from(section)
    assert version == 4, version
    stream = iter(section[HEADER.size :])

    def number(*, signed: bool = False) -> int:
        value = shift = 0
        for byte in stream:
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                break
        return value - (1 << shift) if signed and value >> (shift - 1) else value

    def text() -> str:
        return bytes(iter(stream.__next__, 0)).decode()

    operand_counts = [0, *(next(stream) for _ in range(1, first_special))]
    while text():  # folders
        pass
    files = []
    while name := text():
        files.append(name)
        number(), number(), number()  # its folder, time and size

    rows: list[tuple[int, int, int]] = []
    offset, file, line = 0, 0, 1
    for opcode in stream:
        if opcode >= first_special:
            advance, change = divmod(opcode - first_special, line_range)
            offset += advance * step
            line += line_base + change
            rows.append((offset, file, line))
        elif opcode == COPY:
            rows.append((offset, file, line))
        elif opcode == ADVANCE_PC:
            offset += number() * step
        elif opcode == ADVANCE_LINE:
            line += number(signed=True)
        elif opcode == SET_FILE:
            file = number() - 1
        elif opcode == CONST_ADD_PC:
            offset += (255 - first_special) // line_range * step
        elif opcode == EXTENDED:
            extended, *_ = (next(stream) for _ in range(number()))
            # An address is a relocation. Only the first is known: the start of the section.
            assert extended != SET_ADDRESS or not rows
        else:
            for _ in range(operand_counts[opcode]):
                number()
    return LineTable(files, rows)
