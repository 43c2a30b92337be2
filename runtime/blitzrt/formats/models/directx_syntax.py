"""The objects of a DirectX file (.x), whether it is text, binary or compressed."""

import re
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blitzrt.formats import FormatError
from blitzrt.formats.limits import check_count
from blitzrt.formats.models.chunks import Chunk
from blitzrt.formats.models.description import MAX_DEPTH
from blitzrt.formats.models.kernels import ffi, lib, pointer
from blitzrt.formats.models.transforms import check_depth

HEADER = re.compile(rb"(?:\xef\xbb\xbf)?xof \d{4}(txt |bin |tzip|bzip)(0032|0064)")
MAX_SIZE = 1 << 30
MAX_OBJECTS = 1_000_000
BLOCK_SIZE = 32768
# Real models pack to about a fifth, whereas Deflate can reach a thousandth.
MAX_RATIO, ANY_RATIO_UP_TO = 100, 16 << 20


class DataObject(NamedTuple):
    kind: bytes
    """In lower case; empty for a reference to the object called `name`."""
    name: bytes
    string: bytes
    numbers: NDArray[np.float64]
    children: list["DataObject"]


def inflate(body: Chunk) -> bytes:
    """MSZIP is blocks of Deflate, each of which may refer back to the one before."""
    (size,) = body.unpack("<I")
    check_length(size)
    if size > max(ANY_RATIO_UP_TO, MAX_RATIO * body.left):
        raise FormatError(f"it would unpack to more than {MAX_RATIO} times its size")
    blocks, total = [b""], 16  # the size counts the header
    while total < size:
        length, packed, signature = body.unpack("<2H2s")
        stream = body.data[body.skip(packed - 2) : body.at]
        block = zlib.decompressobj(-15, zdict=blocks[-1]).decompress(stream, BLOCK_SIZE)
        if signature != b"CK" or not 0 < len(block) == length:
            raise FormatError("its compressed data is damaged")
        blocks.append(block)
        total += length
    return b"".join(blocks)


def check_length(size: int) -> None:
    if size > MAX_SIZE:
        raise FormatError("it is larger than 1 GiB")


def scan(data: bytes, start: int, binary: bool, doubles: bool) -> list[DataObject]:
    body = ffi.from_buffer(data) + start
    size = len(data) - start
    check_length(size)
    numbers = np.empty(size // 2 + 1)
    room = 1024 + size // 256
    while True:
        rows = np.empty((room, ffi.sizeof("XFileObject") // 4), np.int32)
        contents = ffi.new("XFileContents *", (pointer(rows), room, 0, pointer(numbers), 0))
        if binary:
            status = lib.xfile_scan_binary(body, size, doubles, contents)
        else:
            status = lib.xfile_scan_text(body, size, contents)
        if status == lib.XFILE_TOO_DEEP:
            check_depth(MAX_DEPTH + 1)
        if status != lib.XFILE_OK:
            raise FormatError("it is cut short, or its braces do not match")
        check_count(contents.object_count, MAX_OBJECTS, "data objects")
        if contents.object_count <= room:
            break
        room = contents.object_count

    rows = rows[: contents.object_count]
    rows[:, 1:7] += start
    top: list[DataObject] = []
    objects: list[DataObject] = []
    for parent, kind, kind_end, name, name_end, text, text_end, first, last in rows.tolist():
        words = data[kind:kind_end].lower(), data[name:name_end], data[text:text_end]
        objects.append(DataObject(*words, numbers[first:last], []))
        (objects[parent].children if parent >= 0 else top).append(objects[-1])
    return top


def read_objects(data: bytes) -> list[DataObject]:
    """Return the outermost objects."""
    header = HEADER.match(data)
    if not header:
        raise FormatError("its header names an unknown encoding")
    start = header.end()
    if header[1].endswith(b"zip"):
        data, start = inflate(Chunk(data, start, len(data))), 0
    return scan(data, start, binary=header[1].startswith(b"b"), doubles=header[2] == b"0064")
