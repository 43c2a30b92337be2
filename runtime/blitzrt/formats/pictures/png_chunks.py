"""The chunks of a PNG file of any kind."""

import struct
from collections.abc import Iterator

from isal import isal_zlib

from blitzrt.formats.span import Span, span_of

FIRST_CHUNK = 8
CHUNK_HEADER = struct.Struct(">I4s")
CHECKSUM_SIZE = 4


def chunks(file: Span) -> Iterator[tuple[bytes, Span]]:
    offset = FIRST_CHUNK
    while offset + CHUNK_HEADER.size <= file.size:
        length, kind = CHUNK_HEADER.unpack(file.part(offset, CHUNK_HEADER.size).read())
        offset += CHUNK_HEADER.size
        yield kind, file.part(offset, length)
        offset += length + CHECKSUM_SIZE


def is_intact(data: bytes) -> bool:
    """Whether it is all there, and every checksum is right."""
    kind, view = b"", memoryview(data)
    for kind, chunk in chunks(span_of(data)):
        end = chunk.start + chunk.size
        checksum = isal_zlib.crc32(view[chunk.start - len(kind) : end])
        if checksum.to_bytes(CHECKSUM_SIZE) != data[end : end + CHECKSUM_SIZE]:
            return False
    return kind == b"IEND"
