"""File formats: bytes in, arrays out. Nothing here knows of wgpu, handles or a running program."""

from blitzrt.errors import BlitzError


class FormatError(BlitzError):
    """The bytes are not a file that can be read; the message says why."""


class MissingLibraryError(FormatError):
    """The file may be in order, but what reads it is not installed. Every build says so."""
