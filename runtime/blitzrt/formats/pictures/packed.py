"""Pictures that are stored as they are, each pixel as one little-endian number."""

from collections.abc import Iterator

from blitzrt.formats import FormatError
from blitzrt.formats.pictures.base import Bitmap, Picture, Scan, read_whole
from blitzrt.formats.span import Span
from blitzrt.kernels import Packing, Rows


class PackedPicture(Picture):
    def __init__(self, kind: str, width: int, height: int, body: Span, packing: Packing) -> None:
        super().__init__(width, height)
        self._kind = kind
        self._body = body
        self._packing = packing

    def decode(self) -> Bitmap:
        return read_whole(self.scan())

    def scan(self) -> Scan:
        pixel_bytes, masks, pitch, _ = self._packing
        if self._body.size < pitch * (self.height - 1) + self.width * pixel_bytes:
            raise FormatError(f"the {self._kind} file is cut short")
        return Scan(self.width, self.height, masks[3] != 0, self._strips)

    def _strips(self, most_rows: int) -> Iterator[Rows]:
        packing = self._packing
        for top in range(0, self.height, most_rows):
            count = min(most_rows, self.height - top)
            first = self.height - top - count if packing.bottom_up else top
            stored = self._body.part(first * packing.pitch, count * packing.pitch)
            yield Rows(stored.read(), self.width, count, packing)
