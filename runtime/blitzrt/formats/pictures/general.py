"""The way to Pillow, which programs with only the commonest pictures never have to import."""

from blitzrt.formats import FormatError
from blitzrt.formats.pictures.base import Picture


def open_generally(data: bytes, name: str = "") -> Picture:
    """This also puts up with the slips of real encoders, which the faster readers do not."""
    from blitzrt.formats.pictures.pillow import open_with_pillow

    return open_with_pillow(data, name)


def is_readable_jpeg(data: bytes) -> bool:
    """simplejpeg cannot tell, since it overlooks an error that follows a warning."""
    from blitzrt.formats.pictures.pillow import decode_jpeg_coarsely

    try:
        decode_jpeg_coarsely(data)
    except FormatError:
        return False
    return True
