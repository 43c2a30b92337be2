"""Turns movie files into timed frames."""

from importlib.util import find_spec
from pathlib import Path

from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.movies.base import Film
from blitzrt.formats.movies.gif import open_gif


def open_film(path: Path) -> Film:
    """Tell the format by the contents of a regular file. Raises FormatError."""
    try:
        with path.open("rb") as file:
            if file.read(4) == b"GIF8":
                return open_gif(path.read_bytes())
        if not find_spec("av"):
            raise MissingLibraryError(
                "all but GIF movies need the extra blitzc[movies]: pip install av"
            )
        from blitzrt.formats.movies.video import open_video

        return open_video(path)
    except OSError as error:
        raise FormatError(error.strerror) from error
