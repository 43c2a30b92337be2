"""Finds the main source of the program that a file is part of."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path

from blitzc.diagnostics import BuildError
from blitzc.paths import find_file
from blitzc.project import find_project
from blitzc.source import read_bytes

FOLDERS_UP = 4  # how far above a file its main source is sought
INCLUDE = re.compile(rb'(?i)include[ \t]*"([^"\r\n]*)"')


class Owners:
    """It remembers what it has read, so it is made for one moment's files."""

    def __init__(self, unsaved: Mapping[Path, str], encoding: str | None) -> None:
        self.encoding = encoding
        self.includes_in = cache(partial(Includes, unsaved=unsaved))

    def program_of(self, path: Path) -> tuple[Path, set[Path]]:
        """Return the main source, and all of its files.

        A project's main source comes first, and then the largest program that has the file."""
        best: tuple[Path, set[Path]] = path, set()
        for folder in path.parents[: FOLDERS_UP + 1]:
            project = None
            with suppress(BuildError):  # which is reported if the file turns out to need it
                project = find_project(folder)
            includes = self.includes_in(folder, self.encoding or (project and project.encoding))
            main = project.main.resolve() if project and project.bundles else None
            if main and path in includes.program(main):
                return main, includes.program(main)
            for source in includes.sources:
                if path in (program := includes.program(source)) and len(program) > len(best[1]):
                    best = source, program
            if main:  # a blitz.toml is the top of its project
                break
        return best


def sources_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path.resolve() for path in folder.iterdir() if path.suffix.lower() == ".bb")
    return []


class Includes:
    """Who includes whom, if the main source is in one folder. A glance at the text is enough."""

    def __init__(self, folder: Path, encoding: str | None, unsaved: Mapping[Path, str]) -> None:
        self.folder = folder
        self.unsaved = unsaved
        self.encoding = encoding or ""
        self.sources = sources_in(folder)
        self.direct: dict[Path, list[Path]] = {}
        self.programs: dict[Path, set[Path]] = {}

    def program(self, main: Path) -> set[Path]:
        found, pending = self.programs.setdefault(main, set()), [main]
        while pending:
            if (path := pending.pop()) not in found:
                found.add(path)
                pending += self.of(path)
        return found

    def of(self, path: Path) -> list[Path]:
        if path not in self.direct:
            files = (find_file(self.folder, name, self.encoding) for name in self.names_in(path))
            self.direct[path] = [file.resolve() for file in files if file]
        return self.direct[path]

    def names_in(self, path: Path) -> list[bytes]:
        if path in self.unsaved:
            return list(
                included_names(self.unsaved[path].encode(self.encoding or "utf-8", "replace"))
            )
        with suppress(OSError, BuildError):
            if path.is_file():
                return saved_names(path, path.stat().st_mtime_ns, path.stat().st_size)
        return []


@lru_cache(10_000)
def saved_names(path: Path, _time: int, _size: int) -> list[bytes]:
    return list(included_names(read_bytes(path)))


def included_names(data: bytes) -> Iterator[bytes]:
    for match in INCLUDE.finditer(data):
        before = data[max(0, match.start() - 200) : match.start()]
        if b";" not in re.split(rb"[\r\n]", before)[-1]:
            yield match[1]
