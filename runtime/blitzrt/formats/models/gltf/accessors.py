"""The typed arrays of a glTF file."""

from typing import Any

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import Container, whole_number
from blitzrt.formats.limits import Tally
from blitzrt.formats.models.description import Floats
from blitzrt.formats.models.surfaces import Array

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
MAX_NUMBERS = 1 << 29
"""In all that is read: a small file can name one array, or one of zeros, any number of times."""


class Accessors:
    def __init__(self, container: Container) -> None:
        self.container = container
        self.numbers_read = Tally(MAX_NUMBERS, "numbers")

    def count(self, index: int) -> int:
        return whole_number(self.container.entry("accessors", index), "count")

    def stored(self, index: int, *widths: int) -> Array:
        """Return rows of one of the given widths, in the file's own type."""
        entry = self.container.entry("accessors", index)
        kind, width = COMPONENTS[entry["componentType"]], WIDTHS[entry["type"]]
        count = self.count(index)
        if width not in widths:
            raise FormatError(f"accessor {index} has the wrong type for its use")
        self.numbers_read.add(count * width)
        if "bufferView" in entry:
            rows = self.rows(entry, kind, count, width)
        elif count > self.container.bytes_read.total:
            raise FormatError(f"accessor {index} has more rows than the file has bytes")
        else:
            rows = np.zeros((count, width), kind)
        if sparse := entry.get("sparse"):
            changes, places = whole_number(sparse, "count"), sparse["indices"]
            indices = self.rows(places, COMPONENTS[places["componentType"]], changes, 1)
            rows = rows.copy()
            rows[indices[:, 0]] = self.rows(sparse["values"], kind, changes, width)
        return rows

    def floats(self, index: int, *widths: int) -> Floats:
        rows = self.stored(index, *widths)
        if rows.dtype.kind != "f" and self.container.entry("accessors", index).get("normalized"):
            scaled: Array = rows / np.float32(np.iinfo(rows.dtype).max)
            return np.maximum(scaled, -1, dtype=np.float32)
        return rows.astype(np.float32, copy=False)

    def rows(self, entry: dict[str, Any], kind: str, count: int, width: int) -> Array:
        index, start = whole_number(entry, "bufferView"), whole_number(entry, "byteOffset", 0)
        view, size = self.container.view(index), np.dtype(kind).itemsize
        stride = whole_number(self.container.entry("bufferViews", index), "byteStride", 0)
        stride = stride or size * width
        if count and start + (count - 1) * stride + size * width > len(view):
            raise FormatError("an accessor lies outside its view")
        return np.ndarray((count, width), kind, view, start, (stride, size))
