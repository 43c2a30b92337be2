"""Tells the programs under a folder from the files that they include."""

import re
from collections.abc import Iterator
from pathlib import Path

from blitzc.source import find_file

INCLUDE = re.compile(rb'^[^;"\n]*\binclude\s*"([^"\n]+)"', re.IGNORECASE | re.MULTILINE)


def find_programs(folder: Path) -> list[Path]:
    """Return, relative to the folder, each source that no other one includes."""
    sources = [path for path in folder.rglob("*.[bB][bB]") if path.is_file()]
    included = {part for source in sources for part in parts_of(source)}
    return sorted(path.relative_to(folder) for path in sources if path.resolve() not in included)


def parts_of(main: Path) -> Iterator[Path]:
    """Yield the files that a main file includes, directly or not."""
    seen = {main.resolve()}
    unread = [main]
    while unread:
        for name in INCLUDE.findall(unread.pop().read_bytes()):
            path = find_file(main.parent, name)
            if path and path.resolve() not in seen:
                seen.add(path.resolve())
                unread.append(path)
                yield path.resolve()
