"""A movie that is playing: it keeps to the clock, however often it is drawn.

That clock is perf_counter. On Windows before Python 3.13, time.monotonic moves in steps of 16 ms.
"""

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
        self.frame = next(film.frames, None)
        if self.frame is None:
            raise FormatError("the movie has no frames")
        self._picture: Image.Image | None = None
        self._start: float | None = None
        self._paused_at: float | None = None
        self.channel = 0

    def start(self, channel: int) -> None:
        """Start the clock, as the sound starts on its channel; 0 if there is none."""
        self._start, self.channel = time.perf_counter(), channel

    @property
    def has_started(self) -> bool:
        return self._start is not None

    @property
    def is_running(self) -> bool:
        return self.has_started and self._paused_at is None

    def pause(self) -> None:
        if self.is_running:
            self._paused_at = time.perf_counter()
            lib.bb_PauseChannel(self.channel)

    def resume(self) -> None:
        if self._start is not None and self._paused_at is not None:
            self._start += time.perf_counter() - self._paused_at
            self._paused_at = None
            lib.bb_ResumeChannel(self.channel)

    def advance(self) -> bool:
        """Go on to the frame that is due, and tell whether there is one."""
        now = time.perf_counter()
        while (
            self.frame
            and self._start is not None
            and self.frame.end <= now - self._start
            and time.perf_counter() - now < MAX_CATCH_UP_SECONDS
        ):
            self.frame, self._picture = next(self.film.frames, None), None
        return self.frame is not None

    def draw(self, canvas: CData, x: int, y: int, width: int, height: int) -> None:
        """Stretch the frame over a rectangle. As in Blitz3D, Origin and Viewport have no say."""
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + width, canvas.width), min(y + height, canvas.height)
        if self.frame is None or left >= right or top >= bottom:
            return
        self._picture = picture = self._picture or self.frame.picture()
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
        lib.bb_StopChannel(self.channel)
        self.film.frames.close()
        if self.film.sound and not self.has_started:  # or else the mixer's thread has it
            self.film.sound.close()
