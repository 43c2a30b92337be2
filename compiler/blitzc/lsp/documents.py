"""Text as an editor has it, in characters, and as the compiler has it, in bytes."""

import codecs
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from blitzc.encoding import DEFAULT, is_utf8
from blitzc.source import read_bytes


class Units(NamedTuple):
    """What an editor counts columns in."""

    codec: str = "utf-16-le"
    size: int = 2  # in bytes

    @staticmethod
    def named(position_encoding: str) -> "Units":
        others = {"utf-8": Units("utf-8", 1), "utf-32": Units("utf-32-le", 4)}
        return others.get(position_encoding, Units())

    def length(self, text: str) -> int:
        return len(text.encode(self.codec, "replace")) // self.size

    def head(self, line: str, column: int) -> str:
        """Return what lies before a column."""
        data = line.encode(self.codec, "replace")[: column * self.size]
        return line[: len(data.decode(self.codec, "ignore"))]


class Document:
    """One version of a file that is open in the editor."""

    def __init__(self, uri: str, path: Path, text: str, version: int | None = None) -> None:
        self.uri = uri
        self.path = path
        self.text = text
        self.version = version

    @cached_property
    def lines(self) -> list[str]:
        return self.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


class Contents(NamedTuple):
    """A file's bytes, with a line feed wherever an editor would end a line."""

    data: bytes
    codec: str
    document: Document | None = None

    @staticmethod
    def of(path: Path, document: Document | None, encoding: str | None) -> "Contents":
        """Unsaved text is encoded as its file is, so that it means what it will once saved."""
        if not document:
            data = read_bytes(path).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            return Contents(data, codec_of(data, encoding))
        saved = read_bytes(path) if path.is_file() else b""
        mark = codecs.BOM_UTF8 if saved.startswith(codecs.BOM_UTF8) else b""
        return Contents(mark, codec_of(saved, encoding)).edited(document)

    def edited(self, document: Document) -> "Contents":
        mark = codecs.BOM_UTF8 if self.data.startswith(codecs.BOM_UTF8) else b""
        data = "\n".join(document.lines).encode(self.codec, "replace")
        return Contents(mark + data, self.codec, document)


def codec_of(data: bytes, declared: str | None) -> str:
    """This only decides columns, so it may follow an editor's guess where nothing is declared."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    return declared or ("utf-8" if is_utf8(data) else DEFAULT)
