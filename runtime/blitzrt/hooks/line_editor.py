"""The host's end of include/blitz/line_editor.h."""

from blitzrt.encoding import character_starts
from blitzrt.native import CData, lib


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
