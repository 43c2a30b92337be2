"""The ZIP archives that a program has open, each with its current entry."""

import itertools
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from blitzrt.formats.zip_writer import Entry, ZipWriter


@dataclass
class Reading:
    archive: zipfile.ZipFile
    index: int = 0
    file: IO[bytes] | None = None
    is_damaged: bool = False
    """What has been read of that file."""

    @property
    def entry(self) -> zipfile.ZipInfo | None:
        entries = self.archive.infolist()
        return entries[self.index] if self.index < len(entries) else None


@dataclass
class Writing:
    path: Path
    writer: ZipWriter
    entry: Entry | None = None


@dataclass
class OpenArchives:
    reading: dict[int, Reading] = field(default_factory=dict)
    writing: dict[int, Writing] = field(default_factory=dict)
    handles: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))
