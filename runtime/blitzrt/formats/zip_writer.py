"""Writes ZIP archives. Python's zipfile cannot do that with a password, or from a raw name."""

import os
import struct
import zlib
from dataclasses import dataclass, field

from blitzrt.formats import FormatError

STORED, DEFLATED = 0, 8
IS_ENCRYPTED = 1
VERSION = 20
COMMON = struct.Struct("<HHHIIIIH")  # what the two headers of an entry share
END = struct.Struct("<4sHHHHIIH")
END_MARK = b"PK\5\6"


def crc_step(crc: int, byte: int) -> int:
    return zlib.crc32(bytes([byte]), crc ^ 0xFFFFFFFF) ^ 0xFFFFFFFF


def encrypted(data: bytes, password: bytes, crc: int) -> bytes:
    """The format's traditional cipher, which is weak."""
    low, middle, high = 0x12345678, 0x23456789, 0x34567890
    result = bytearray()
    for byte in password + os.urandom(10) + (crc >> 16).to_bytes(2, "little") + data:
        seed = high & 0xFFFF | 2
        result.append(byte ^ (seed * (seed ^ 1)) >> 8 & 0xFF)
        low = crc_step(low, byte)
        middle = ((middle + (low & 0xFF)) * 134775813 + 1) & 0xFFFFFFFF
        high = crc_step(high, middle >> 24)
    return bytes(result[len(password) :])


@dataclass
class Entry:
    name: bytes
    dos_time: int
    method: int = DEFLATED
    level: int = -1
    password: bytes = b""
    comment: bytes = b""
    local_extra: bytes = b""
    extra: bytes = b""
    attributes: tuple[int, int] = 0, 0
    """The internal and the external ones."""
    data: bytearray = field(default_factory=bytearray)


class ZipWriter:
    def __init__(self, start: bytes = b"") -> None:
        """The archive follows `start`, which may be a program that unpacks it."""
        self._body, self._directory = bytearray(start), bytearray()
        self._count = 0
        self._base = 0  # what offsets count from
        self.comment = b""

    @classmethod
    def continuing(cls, archive: bytes) -> "ZipWriter":
        end = archive.rfind(END_MARK, -END.size - 0xFFFF)
        if not 0 <= end <= len(archive) - END.size:
            raise FormatError("it is not a ZIP archive")
        *_, count, size, offset, comment_length = END.unpack_from(archive, end)
        if size + offset > end or archive[end - size : end][:4] not in (b"", b"PK\1\2"):
            raise FormatError("the archive is damaged, or in the ZIP64 format")
        writer = cls(archive[: end - size])
        writer._directory += archive[end - size : end]
        writer._count, writer._base = count, end - size - offset
        writer.comment = archive[end + END.size :][:comment_length]
        return writer

    def add(self, entry: Entry) -> None:
        data, crc = bytes(entry.data), zlib.crc32(entry.data)
        if entry.method == DEFLATED:
            data = zlib.compress(data, entry.level, -zlib.MAX_WBITS)
        if entry.password:
            data = encrypted(data, entry.password, crc)
        flags, sizes = IS_ENCRYPTED * bool(entry.password), (len(data), len(entry.data))
        try:
            common = COMMON.pack(
                VERSION, flags, entry.method, entry.dos_time, crc, *sizes, len(entry.name)
            )
            local = b"PK\3\4" + common + struct.pack("<H", len(entry.local_extra))
            lengths, offset = (len(entry.extra), len(entry.comment)), len(self._body) - self._base
            rest = struct.pack("<HHHHII", *lengths, 0, *entry.attributes, offset)
        except struct.error as error:
            raise FormatError("it is too large for a ZIP archive") from error
        self._body += local + entry.name + entry.local_extra + data
        self._directory += b"PK\1\2\0\0" + common + rest + entry.name + entry.extra + entry.comment
        self._count += 1

    def finish(self) -> bytes:
        place = len(self._directory), len(self._body) - self._base
        try:
            end = END.pack(END_MARK, 0, 0, self._count, self._count, *place, len(self.comment))
        except struct.error as error:
            raise FormatError("it is too large for a ZIP archive") from error
        return bytes(self._body + self._directory + end + self.comment)
