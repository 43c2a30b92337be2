"""The commands of include/blitz/commands/movies.h."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from blitzrt.formats.movies import open_film
from blitzrt.media_files import noting_failure, require_file
from blitzrt.movie import Movie
from blitzrt.native import KEPT_BY_THE_HOST, bad_handle, lib, resolve_path

if TYPE_CHECKING:
    from blitzrt.audio.output import Output


def open_movie(movies: dict[int, Movie], get_audio: Callable[[], "Output"], file: bytes) -> int:
    with noting_failure(file, "play", kind=lib.BB_KIND_MOVIE):
        path = require_file(resolve_path(file))
        movie = Movie(open_film(path))
        movie.start(get_audio().play(path.resolve(), movie.film.sound) if movie.film.sound else 0)
        handle: int = lib.bb_handle_new(lib.BB_KIND_MOVIE, KEPT_BY_THE_HOST)
        movies[handle] = movie
        return handle
    return 0


def require_movie(movies: dict[int, Movie], handle: int) -> Movie:
    if handle not in movies:
        raise bad_handle(handle, lib.BB_KIND_MOVIE)
    return movies[handle]


def draw_movie(
    movies: dict[int, Movie], handle: int, x: int, y: int, width: int, height: int
) -> bool:
    movie = require_movie(movies, handle)
    is_playing = movie.advance()
    width = movie.film.width if width < 0 else width
    height = movie.film.height if height < 0 else height
    movie.draw(lib.bb_current_buffer(), x, y, width, height)
    if lib.bb_window_hooks.idle:  # a loop may do nothing else, on the front buffer
        lib.bb_window_hooks.idle()
    return is_playing


def movie_width(movies: dict[int, Movie], handle: int) -> int:
    return require_movie(movies, handle).film.width


def movie_height(movies: dict[int, Movie], handle: int) -> int:
    return require_movie(movies, handle).film.height


def movie_playing(movies: dict[int, Movie], handle: int) -> bool:
    return require_movie(movies, handle).advance()


def close_movie(movies: dict[int, Movie], handle: int) -> None:
    if lib.bb_handle_to_free(handle, lib.BB_KIND_MOVIE, b"CloseMovie"):
        movies.pop(handle).close()
        lib.bb_handle_free(handle)
