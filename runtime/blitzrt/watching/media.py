"""The files behind what a program has loaded, and whether they have changed."""

import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from blitzrt.formats import FormatError
from blitzrt.watching.mailbox import Mailbox, tell

FILES_AT_A_LOOK = 100
SETTLING_SECONDS = 0.05  # a program may save in several steps

Stamp = tuple[int, int, int] | None


class CannotReloadError(Exception):
    """Says why, in words that follow the file's name."""


class Medium(Protocol):
    """Something that was loaded from a file."""

    @property
    def is_alive(self) -> bool:
        """Once false, it is not asked again."""

    def reload(self) -> None:
        """Raises FormatError, or CannotReloadError."""


def stamp_of(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


@dataclass
class MediaFile:
    stamp: Stamp
    media: list[Medium] = field(default_factory=list)
    changed_at: float | None = None


class MediaFiles:
    def __init__(self, mailbox: Mailbox) -> None:
        self.mailbox = mailbox
        self.files: dict[Path, MediaFile] = {}
        self.turns: deque[Path] = deque()

    def add(self, path: Path, medium: Medium) -> None:
        if path not in self.files:
            self.files[path] = MediaFile(stamp_of(path))
            self.turns.append(path)
        self.files[path].media.append(medium)

    def look(self) -> None:
        for _ in range(min(len(self.turns), FILES_AT_A_LOOK)):
            path = self.turns.popleft()
            file = self.files[path]
            file.media = [medium for medium in file.media if medium.is_alive]
            if not file.media:
                del self.files[path]
                continue
            self.turns.append(path)
            if (stamp := stamp_of(path)) != file.stamp:
                file.stamp, file.changed_at = stamp, time.monotonic()
            elif file.changed_at and time.monotonic() - file.changed_at > SETTLING_SECONDS:
                file.changed_at = None
                self.reload(path, file.media[:])

    def reload(self, path: Path, media: list[Medium]) -> None:
        try:
            for medium in media:
                medium.reload()
        except FormatError as error:
            tell(f"cannot load {path.name} again: {error}; the program goes on as it was")
        except CannotReloadError as error:
            self.mailbox.ask_for_restart(f"{path.name} {error}")
        else:
            tell(f"updated {path.name}")
