"""Plays one movie at a time, and can keep an image or a texture showing it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from blitzrt.formats.movies import open_film
from blitzrt.media_files import noting_failure, require_file
from blitzrt.movie import Movie
from blitzrt.native import CData, ffi, lib

if TYPE_CHECKING:
    from blitzrt.audio.output import Output


def canvas_of(handle: int) -> CData:
    """Return that of an image, a texture or a buffer; NULL once it has been freed."""
    if lib.bb_handle_find(handle, lib.BB_KIND_IMAGE):
        return lib.bb_image_frame(handle, 0, b"BlitzMovie")
    if lib.bb_handle_find(handle, lib.BB_KIND_TEXTURE):
        handle = lib.bb_TextureBuffer(handle, 0)
    if lib.bb_handle_find(handle, lib.BB_KIND_BUFFER):
        return lib.bb_buffer_require(handle, b"BlitzMovie")
    return ffi.NULL


class MoviePlayer:
    def __init__(self, get_audio: Callable[[], Output]) -> None:
        self._get_audio = get_audio
        self.movie: Movie | None = None
        self._path = Path()
        self._target = 0
        self._loops = False
        self._volume = 1.0
        self._shown: object = None

    def open(self, path: Path, target: int = 0, loops: bool = False) -> bool:
        self.close()
        if target:
            lib.bb_play_movie_at_flips()
        self._path, self._target, self._loops, self._volume = path.absolute(), target, loops, 1
        return self.rewind()

    def rewind(self) -> bool:
        self.close()
        with noting_failure(str(self._path), "play"):
            self.movie = Movie(open_film(require_file(self._path)))
        return self.movie is not None

    def close(self) -> None:
        if self.movie:
            self.movie.close()
        self.movie = None

    def play(self) -> None:
        if self.movie and not self.movie.frame:
            self.rewind()
        if not (movie := self.movie):
            return
        if movie.has_started:
            movie.resume()
        else:
            sound = movie.film.sound
            movie.start(self._get_audio().play(MoviePlayer, sound) if sound else 0)
            self.set_volume(self._volume)
        self.advance()

    def set_volume(self, volume: float) -> None:
        self._volume = volume
        if self.movie:
            lib.bb_ChannelVolume(self.movie.channel, volume)

    def advance(self) -> bool:
        """Go on to the frame that is due, and tell whether the movie is running."""
        if not (self.movie and self.movie.is_running):
            return False
        if not self.movie.advance():
            if self._loops:
                self.play()
            return self._loops
        if self.movie.frame is not self._shown and (canvas := canvas_of(self._target)):
            self._shown, film = self.movie.frame, self.movie.film
            self.movie.draw(canvas, 0, 0, film.width, film.height)
        return True
