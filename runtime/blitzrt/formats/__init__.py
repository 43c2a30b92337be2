"""File formats: bytes in, arrays out. Nothing here knows of wgpu, handles or a running program."""

from blitzrt.errors import BlitzError


class FormatError(BlitzError):
    """The bytes are not a file that can be read; the message says why."""
