"""Reads colour and grey JPEG files with libjpeg-turbo, without the copy that Pillow makes."""

import re

import simplejpeg

from blitzrt import kernels
from blitzrt.formats.pictures.base import Bitmap, Picture, Scan, scan_of_pixels
from blitzrt.formats.pictures.general import is_readable_jpeg, open_generally

JPEG_MAGIC = b"\xff\xd8\xff"
START_MARKER, END_MARKER = b"\xff\xd8", b"\xff\xd9"
# Any but those that lie within the coded pixels.
MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def without_pixels(data: bytes) -> bytes | None:
    """Return a file of only the headers and tables, or None if it has no end."""
    segments, end = [START_MARKER], len(START_MARKER)
    while marker := MARKER.search(data, end):
        if marker[0] == END_MARKER:
            return b"".join([*segments, END_MARKER])
        end = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        segments.append(data[marker.start() : end])
    return None


class PlainJpegPicture(Picture):
    def __init__(self, data: bytes, width: int, height: int) -> None:
        super().__init__(width, height)
        self._data = data

    def decode(self) -> Bitmap:
        pixels = kernels.empty_picture(self.width, self.height)
        try:
            simplejpeg.decode_jpeg(self._data, "RGBA", buffer=pixels)
        except ValueError:
            return open_generally(self._data).decode()
        return Bitmap(pixels, False)

    def scan(self) -> Scan:
        try:
            return scan_of_pixels(simplejpeg.decode_jpeg(self._data, "RGB"), False)
        except ValueError:
            return super().scan()

    def for_later(self) -> Picture | None:
        """The decoder passes over damage to the coded pixels, so only the rest can stop it."""
        outline = without_pixels(self._data)
        return self if outline and is_readable_jpeg(outline) else None


def open_plain_jpeg(data: bytes) -> Picture | None:
    """None for a file of another kind, or with a fault in its header."""
    if not data.startswith(JPEG_MAGIC):
        return None
    try:
        height, width, colors, _ = simplejpeg.decode_jpeg_header(data)
    except (ValueError, KeyError):
        return None
    return PlainJpegPicture(data, width, height) if colors in ("YCbCr", "Gray") else None
