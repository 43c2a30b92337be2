"""Picture files. `open_picture` checks a header; decoding comes later, on any thread."""

from blitzrt.formats.pictures.base import MAX_SIDE, Bitmap, Picture
from blitzrt.formats.pictures.bmp import DirectBmpPicture, is_direct_bmp
from blitzrt.formats.pictures.dds import DDS_MAGIC, open_dds
from blitzrt.formats.pictures.general import open_generally
from blitzrt.formats.pictures.jpeg import open_plain_jpeg
from blitzrt.formats.pictures.png import PlainPngPicture, is_plain_png

__all__ = ["MAX_SIDE", "Bitmap", "Picture", "open_picture"]


def open_picture(data: bytes, name: str = "", *, hdr: bool = False) -> Picture:
    """Tell the format by content, or TGA by the ending of `name`. Raises FormatError.

    BC6H and float DDS files are refused without `hdr`.
    """
    if data.startswith(DDS_MAGIC):
        return open_dds(data, hdr=hdr)
    if is_plain_png(data):
        return PlainPngPicture(data)
    if is_direct_bmp(data):
        return DirectBmpPicture(data)
    return open_plain_jpeg(data) or open_generally(data, name)
