"""Reads colour and grey JPEG files with libjpeg-turbo, without the copy that Pillow makes."""

import simplejpeg

from blitzrt import kernels
from blitzrt.formats.pictures.base import Bitmap, Picture, Scan, scan_of_pixels
from blitzrt.formats.pictures.general import open_generally

JPEG_MAGIC = b"\xff\xd8\xff"
END_MARKER = b"\xff\xd9"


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
        return self if self._data.endswith(END_MARKER) else None


def open_plain_jpeg(data: bytes) -> Picture | None:
    """None for a file of another kind, or with a fault in its header."""
    if not data.startswith(JPEG_MAGIC):
        return None
    try:
        height, width, colors, _ = simplejpeg.decode_jpeg_header(data)
    except (ValueError, KeyError):
        return None
    return PlainJpegPicture(data, width, height) if colors in ("YCbCr", "Gray") else None
