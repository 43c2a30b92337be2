"""Finds the main source of the program that a file is part of."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from blitzc.diagnostics import BuildError
from blitzc.lsp.documents import Document
from blitzc.project import find_project
from blitzc.source import find_file, read_bytes

FOLDERS_UP = 4  # how far above a file its main source is sought
INCLUDE = re.compile(rb'(?i)include[ \t]*"([^"\r\n]*)"')


def main_source_of(path: Path, documents: Mapping[Path, Document], encoding: str | None) -> Path:
    """A project's main source comes first, and then the largest program that includes the file."""
    best, most = path, 0
    for folder in path.parents[: FOLDERS_UP + 1]:
        project = None
        with suppress(BuildError):  # which is reported if the file turns out to need it
            project = find_project(folder)
        includes = Includes(folder, documents, encoding or (project and project.encoding) or "")
        if project and project.bundles and path in includes.program(project.main.resolve()):
            return project.main.resolve()
        for source in sources_in(folder):
            if path in (program := includes.program(source)) and len(program) > most:
                best, most = source, len(program)
        if project and project.bundles:  # a blitz.toml is the top of its project
            break
    return best


def sources_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path.resolve() for path in folder.iterdir() if path.suffix.lower() == ".bb")
    return []


class Includes:
    """Who includes whom, if the main source is in one folder. A glance at the text is enough."""

    def __init__(self, folder: Path, documents: Mapping[Path, Document], encoding: str) -> None:
        self.folder = folder
        self.documents = documents
        self.encoding = encoding
        self.direct: dict[Path, list[Path]] = {}

    def program(self, main: Path) -> set[Path]:
        found, pending = set(), [main]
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
        if document := self.documents.get(path):
            return list(included_names(document.text.encode(self.encoding or "utf-8", "replace")))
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
