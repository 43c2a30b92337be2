"""The files that a program is built from, and whether they have changed."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from blitzc.diagnostics import BuildError
from blitzc.paths import find_file
from blitzc.project import FILE
from blitzc.source import read_bytes
from blitzc.userlibs import decls_in, userlib_folders

SETTLING_SECONDS = 0.03  # an editor may save in several steps

Stamp = tuple[int, int, int] | None


def stamp_of(path: Path) -> Stamp:
    with suppress(OSError):
        stat = path.stat()
        return stat.st_mtime_ns, stat.st_size, stat.st_ino
    return None


class WatchedFiles:
    def __init__(self) -> None:
        self.stamps: dict[Path, Stamp] = {}
        self.held_text: set[Path] = set()

    def add(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self.stamps.setdefault(path, stamp_of(path))

    def add_settings(self, home: Path, userlibs: list[Path]) -> None:
        self.add([find_file(home, FILE.encode()) or home / FILE])
        for folder in userlib_folders(home, userlibs):
            self.add([folder, *decls_in(folder)])

    def add_folders(self) -> None:
        """What mends an error may be a new file."""
        self.add({path.parent for path in self.stamps if not path.is_dir()})

    def drop_folders(self) -> None:
        self.stamps = {path: stamp for path, stamp in self.stamps.items() if not path.is_dir()}

    def read(self, path: Path) -> bytes:
        self.add([path])  # first, so that a change during the reading counts
        if content := read_bytes(path):
            self.held_text.add(path)
        elif path in self.held_text:
            raise BuildError(f"{path} is empty; is it still being written?")
        return content

    def take_changes(self) -> bool:
        """Return whether any has changed since the last call, once they have come to rest."""
        has_changed = False
        while (stamps := {path: stamp_of(path) for path in self.stamps}) != self.stamps:
            self.stamps, has_changed = stamps, True
            time.sleep(SETTLING_SECONDS)
        return has_changed
