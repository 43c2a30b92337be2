"""Finds files by paths that were written for Windows."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from blitzc.encoding import DEFAULT


def find_file(
    folder: Path,
    windows_path: bytes,
    encoding: str = "",
    is_wanted: Callable[[Path], bool] = Path.is_file,
) -> Path | None:
    """Return the file that a path means when both slashes separate and case is ignored.

    As when the program runs, the very bytes of each part come before its characters."""
    as_written, as_text = (
        Path(windows_path.decode(each, "surrogateescape").replace("\\", "/")).parts
        for each in (sys.getfilesystemencoding(), encoding or DEFAULT)
    )
    # They differ in number where a character's second byte is that of the backslash.
    if len(as_written) == len(as_text):
        ways: list[list[tuple[str, ...]]] = [list(zip(as_written, as_text, strict=True))]
    else:
        ways = [list(zip(as_written)), list(zip(as_text))]
    found = (find_parts(folder, parts) for parts in ways)
    return next((path for path in found if path and is_wanted(path)), None)


def find_parts(path: Path, parts: Iterable[tuple[str, ...]]) -> Path | None:
    try:
        for spellings in parts:
            exact = [path / name for name in spellings if os.path.exists(path / name)]  # noqa: PTH110
            names = {name.lower() for name in spellings}
            path = exact[0] if exact else min(e for e in path.iterdir() if e.name.lower() in names)
        return path
    except (OSError, ValueError):
        return None
