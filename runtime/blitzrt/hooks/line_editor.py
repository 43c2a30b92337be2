"""The host's end of include/blitz/line_editor.h."""

import re

from blitzrt.encoding import character_starts
from blitzrt.native import CData, lib

LONGEST_AFTER_PASTING = 4096  # bytes


def edit_line(line: bytes, caret: CData, key: int) -> bytes:
    at, starts = caret[0], character_starts(line)
    left = max((start for start in starts if start < at), default=0)
    right = min((start for start in starts if start > at), default=len(line))
    # What then lies before the caret, and after it.
    before, after = {
        lib.BB_KEY_BACKSPACE: (line[:left], line[at:]),
        lib.BB_KEY_DELETE: (line[:at], line[right:]),
        lib.BB_KEY_ESCAPE: (b"", b""),
        lib.BB_KEY_HOME: (b"", line),
        lib.BB_KEY_END: (line, b""),
        lib.BB_KEY_LEFT: (line[:left], line[left:]),
        lib.BB_KEY_RIGHT: (line[:right], line[right:]),
    }.get(key, (line[:at], line[at:]))
    if key >= ord(" "):
        before += bytes([key])
    caret[0] = len(before)
    return before + after


def paste_into_line(line: bytes, caret: CData, pasted: bytes) -> bytes:
    """The pasted lines are joined by spaces, and cut between characters where they are too long."""
    pasted = re.sub(rb"[\0-\x1f]+", b" ", pasted.strip(b"\r\n"))
    room = max(LONGEST_AFTER_PASTING - len(line), 0)
    if len(pasted) > room:
        starts = character_starts(pasted[: room + lib.BB_LONGEST_CHARACTER])
        pasted = pasted[: max(start for start in starts if start <= room)]
    at = caret[0]
    caret[0] += len(pasted)
    return line[:at] + pasted + line[at:]
