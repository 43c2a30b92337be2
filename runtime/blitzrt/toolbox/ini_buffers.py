"""The copies of INI files that a program has asked to keep in memory."""

from collections.abc import Callable
from functools import lru_cache

from blitzrt.formats import ini
from blitzrt.formats.ini import Sections
from blitzrt.toolbox.files import read_whole, write_whole
from blitzrt.toolbox.table import Table


class IniBuffers(dict[bytes, Sections]):
    def __init__(self) -> None:
        self.lent = Table[Sections]("INI buffer")

    def of(self, file: bytes) -> Sections:
        return self.setdefault(file.lower().replace(b"\\", b"/"), {})

    def find(self, file: bytes, section: bytes, key: bytes) -> bytes | None:
        return find(self.of(file), section, key)

    def look_up(self, file: bytes, section: bytes, key: bytes, use_buffer: bool) -> bytes | None:
        value = self.find(file, section, key) if use_buffer else None
        return find(on_disk(file), section, key) if value is None else value


def find(sections: Sections, section: bytes, key: bytes) -> bytes | None:
    return sections[section].get(key) if section in sections else None


def on_disk(file: bytes) -> Sections:
    """The result is not to be changed."""
    return parse_once(read_whole(file) or b"")


@lru_cache(maxsize=16)
def parse_once(content: bytes) -> Sections:
    return ini.parse(content, last_wins=False)


def change_file(file: bytes, change: Callable[[bytes], bytes]) -> None:
    old = read_whole(file) or b""
    if (new := change(old)) != old:
        write_whole(file, new)
