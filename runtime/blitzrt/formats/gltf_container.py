"""The outer layer of a glTF file: its JSON, and the bytes of its buffers, views and images."""

import base64
import json
import math
import re
import struct
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from blitzrt.formats import FormatError
from blitzrt.formats.limits import MAX_FILE_BYTES, Tally

GLB_MAGIC = b"glTF"
GLB_HEADER_SIZE = 12
CHUNK_HEADER = struct.Struct("<I4s")
JSON_START = re.compile(rb"(\xef\xbb\xbf)?\s*\{")

ReadNeighbour = Callable[[str], bytes]
"""Returns the file that a glTF file names by a relative path, or raises FormatError."""


def starts_like_gltf(head: bytes) -> bool:
    return head.startswith(GLB_MAGIC) or bool(JSON_START.match(head))


def is_gltf(data: bytes) -> bool:
    return data.startswith(GLB_MAGIC) or (bool(JSON_START.match(data)) and b'"asset"' in data)


def split_glb(data: bytes) -> dict[bytes, memoryview]:
    """Return the first chunk of each type."""
    chunks: dict[bytes, memoryview] = {}
    end = min(len(data), int.from_bytes(data[8:GLB_HEADER_SIZE], "little"))
    offset = GLB_HEADER_SIZE
    while offset + CHUNK_HEADER.size <= end:
        length, kind = CHUNK_HEADER.unpack_from(data, offset)
        offset += CHUNK_HEADER.size
        if offset + length > len(data):
            raise FormatError("the glTF file is cut short")
        chunks.setdefault(kind, memoryview(data)[offset : offset + length])
        offset += length
    return chunks


def read_number(text: str) -> float:
    """glTF lets an index or a count be written as 1.0 or 1e3, and allows no NaN or infinity."""
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text} is no finite number")
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def encoded(name: Any) -> bytes:
    return str(name).encode(errors="replace")


def name_of(entry: dict[str, Any]) -> bytes:
    return encoded(entry.get("name", ""))


def whole_number(entry: dict[str, Any], key: str, default: int | None = None) -> int:
    value = entry.get(key, default)
    if not isinstance(value, int) or value < 0:
        raise FormatError(f"the glTF file has a bad {key}")
    return value


def extension(entry: dict[str, Any], name: str) -> Any:
    return entry.get("extensions", {}).get(name)


class Container:
    def __init__(self, data: bytes, read_neighbour: ReadNeighbour) -> None:
        chunks = split_glb(data) if data.startswith(GLB_MAGIC) else {b"JSON": memoryview(data)}
        try:
            text = bytes(chunks.get(b"JSON", b""))
            document = json.loads(text, parse_float=read_number, parse_constant=read_number)
        except (ValueError, RecursionError) as error:
            raise FormatError(f"the glTF file's JSON cannot be read: {error}") from error
        asset = document.get("asset") if isinstance(document, dict) else None
        if not isinstance(asset, dict) or not str(asset.get("version")).startswith("2"):
            raise FormatError("only version 2 of glTF is read")
        self.json: dict[str, Any] = document
        self._read_neighbour = read_neighbour
        self._binary = chunks.get(b"BIN\0")
        self._buffers: dict[int, memoryview] = {}
        self.bytes_read = Tally(MAX_FILE_BYTES, "bytes, with its buffers and pictures")
        self.bytes_read.add(len(data))

    def entry(self, array: str, index: object) -> dict[str, Any]:
        """Return an object of one of the top-level arrays, such as "images"."""
        entries = self.json.get(array)
        if isinstance(entries, list) and isinstance(index, int) and 0 <= index < len(entries):
            found = entries[index]
            if isinstance(found, dict):
                return found
        raise FormatError(f"the glTF file has no entry {index!r} in its {array}")

    def buffer(self, index: int) -> memoryview:
        entry = self.entry("buffers", index)
        if index not in self._buffers:
            if "uri" in entry:
                self._buffers[index] = memoryview(self._read_uri(entry["uri"]))
            elif self._binary is not None:
                self._buffers[index] = self._binary
            else:
                raise FormatError(f"buffer {index} of the glTF file has no data")
        return self._buffers[index]

    def view(self, index: int) -> memoryview:
        entry = self.entry("bufferViews", index)
        buffer = self.buffer(whole_number(entry, "buffer"))
        start = whole_number(entry, "byteOffset", 0)
        end = start + whole_number(entry, "byteLength")
        if end > len(buffer):
            raise FormatError(f"view {index} of the glTF file lies outside its buffer")
        return buffer[start:end]

    def image(self, index: int) -> tuple[bytes, str]:
        """Return the bytes of a picture file, and its name if it lies beside the model."""
        entry = self.entry("images", index)
        if "uri" not in entry:
            view = self.view(whole_number(entry, "bufferView"))
            self.bytes_read.add(len(view))
            return bytes(view), ""
        uri = entry["uri"]
        return self._read_uri(uri), "" if uri.startswith("data:") else unquote(uri)

    def _read_uri(self, uri: object) -> bytes:
        if not isinstance(uri, str):
            raise FormatError("the glTF file has a bad uri")
        if not uri.startswith("data:"):
            data = self._read_neighbour(unquote(uri))
            self.bytes_read.add(len(data))
            return data
        kind, _, payload = uri.partition(",")
        try:
            if kind.endswith(";base64"):
                return base64.b64decode(payload)
            return unquote_to_bytes(payload)
        except ValueError as error:
            raise FormatError("the glTF file has a damaged data URI") from error
