"""The way to Pillow, which programs with only the commonest pictures never have to import."""

from blitzrt.formats.pictures.base import Picture


def open_generally(data: bytes, name: str = "") -> Picture:
    """This also puts up with the slips of real encoders, which the faster readers do not."""
    from blitzrt.formats.pictures.pillow import open_with_pillow

    return open_with_pillow(data, name)
