"""Picture files. `open_picture` checks a header; decoding comes later, on any thread."""

from blitzrt.formats.pictures.base import MAX_SIDE, Bitmap, Picture
from blitzrt.formats.pictures.bmp import is_direct_bmp, open_direct_bmp
from blitzrt.formats.pictures.dds import DDS_MAGIC, open_dds
from blitzrt.formats.pictures.general import open_generally
from blitzrt.formats.pictures.jpeg import open_plain_jpeg
from blitzrt.formats.pictures.png import PlainPngPicture, is_plain_png
from blitzrt.formats.pictures.tga import open_plain_tga
from blitzrt.formats.span import Span, span_of

__all__ = ["HEAD_BYTES", "MAX_SIDE", "Bitmap", "Picture", "open_picture"]

HEAD_BYTES = 4096
"""Enough to tell the format."""


def open_picture(data: bytes | Span, name: str = "", *, hdr: bool = False) -> Picture:
    """Tell the format by content, or TGA by the ending of `name`. Raises FormatError.

    BC6H and float DDS files are refused without `hdr`.
    """
    file = span_of(data)
    head = file.part(0, HEAD_BYTES).to_bytes()
    if head.startswith(DDS_MAGIC):
        return open_dds(head, file, hdr=hdr)
    if is_plain_png(head, file):
        return PlainPngPicture(head, file)
    if is_direct_bmp(head):
        return open_direct_bmp(head, file)
    if name.lower().endswith(".tga") and (plain := open_plain_tga(head, file)):
        return plain
    whole = file.to_bytes()
    return open_plain_jpeg(whole) or open_generally(whole, name)
