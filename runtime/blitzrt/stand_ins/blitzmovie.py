"""BlitzMovie, which plays one movie at a time. A failure gives 0."""

from blitzrt.movie_player import MoviePlayer
from blitzrt.native import lib, resolve_path
from blitzrt.stand_ins import exported


@exported("BLITZMOVIE_Open", "BLITZMOVIE_OpenD3D")
def open_movie(movie_player: MoviePlayer, file: bytes) -> int:
    """Opens any file that `OpenMovie` plays, in place of the one before."""
    return movie_player.open(resolve_path(file))


@exported("BLITZMOVIE_OpenDecodeToImage", "BLITZMOVIE_OpenDecodeToTexture")
def open_into(movie_player: MoviePlayer, file: bytes, target: int, loops: bool) -> int:
    """Opens a movie whose frames arrive in an image, a texture or a buffer, at each `Flip`."""
    return movie_player.open(resolve_path(file), target, loops)


@exported("BLITZMOVIE_Close")
def close(movie_player: MoviePlayer) -> None:
    """Stops and frees the movie."""
    movie_player.close()


@exported("BLITZMOVIE_GetWidth")
def get_width(movie_player: MoviePlayer) -> int:
    """Gives the movie's width."""
    return movie_player.movie.film.width if movie_player.movie else 0


@exported("BLITZMOVIE_GetHeight")
def get_height(movie_player: MoviePlayer) -> int:
    """Gives the movie's height."""
    return movie_player.movie.film.height if movie_player.movie else 0


@exported("BLITZMOVIE_Play")
def play(movie_player: MoviePlayer) -> int:
    """Starts the movie and its sound, or lets them go on."""
    movie_player.play()
    return bool(movie_player.movie)


@exported("BLITZMOVIE_Pause", "BLITZMOVIE_Stop")
def pause(movie_player: MoviePlayer) -> int:
    """Holds the movie where it is."""
    if movie_player.movie:
        movie_player.movie.pause()
    return bool(movie_player.movie)


@exported("BLITZMOVIE_IsPlaying")
def is_playing(movie_player: MoviePlayer) -> int:
    """Tells whether the movie is running."""
    return movie_player.advance()


@exported("BLITZMOVIE_DrawD3D")
def draw(movie_player: MoviePlayer, x: int, y: int, width: int, height: int) -> int:
    """Stretches the present frame over a rectangle of the back buffer."""
    movie_player.advance()
    if movie_player.movie:
        lib.bb_BackBuffer()  # so that Flip shows it
        movie_player.movie.draw(lib.bb_back_buffer(), x, y, width, height)
    return bool(movie_player.movie)


@exported("BLITZMOVIE_MuteAudio")
def mute_audio(movie_player: MoviePlayer) -> int:
    """Silences the movie's sound."""
    movie_player.set_volume(0)
    return bool(movie_player.movie)
