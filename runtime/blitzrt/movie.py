"""A movie that is playing: it keeps to the clock, however often it is drawn."""

import time

import numpy as np
from PIL import Image

from blitzrt.formats import FormatError
from blitzrt.formats.movies.base import Film
from blitzrt.native import CData, ffi, lib

# A movie that has fallen behind catches up over several calls, rather than stall the game.
MAX_CATCH_UP_SECONDS = 0.1


class Movie:
    def __init__(self, film: Film) -> None:
        self.film = film
        self._frame = next(film.frames, None)
        if self._frame is None:
            raise FormatError("the movie has no frames")
        self._picture: Image.Image | None = None
        self._start = 0.0
        self._channel = 0

    def start(self, channel: int) -> None:
        """Start the clock, as the sound starts on its channel; 0 if there is none."""
        self._start, self._channel = time.monotonic(), channel

    def advance(self) -> bool:
        """Go on to the frame that is due, and tell whether there is one."""
        now = time.monotonic()
        while (
            self._frame
            and self._frame.end <= now - self._start
            and time.monotonic() - now < MAX_CATCH_UP_SECONDS
        ):
            self._frame, self._picture = next(self.film.frames, None), None
        return self._frame is not None

    def draw(self, canvas: CData, x: int, y: int, width: int, height: int) -> None:
        """Stretch the frame over a rectangle. As in Blitz3D, Origin and Viewport have no say."""
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + width, canvas.width), min(y + height, canvas.height)
        if self._frame is None or left >= right or top >= bottom:
            return
        self._picture = picture = self._picture or self._frame.picture()
        visible = (
            (left - x) * picture.width / width,
            (top - y) * picture.height / height,
            (right - x) * picture.width / width,
            (bottom - y) * picture.height / height,
        )
        stretched = picture.resize((right - left, bottom - top), Image.Resampling.BILINEAR, visible)
        pixels = lib.bb_canvas_write(canvas, (left, top, right, bottom))
        memory = np.frombuffer(ffi.buffer(pixels, 4 * canvas.width * canvas.height), np.uint8)
        rows = memory.reshape(canvas.height, canvas.width, 4)
        rows[top:bottom, left:right] = np.asarray(stretched.convert("RGBA"))

    def close(self) -> None:
        lib.bb_StopChannel(self._channel)
        self.film.frames.close()
