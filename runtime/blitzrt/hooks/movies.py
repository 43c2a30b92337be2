"""What Flip does for a movie that plays into an image or a texture."""

from blitzrt.movie_player import MoviePlayer


def advance_movie(movie_player: MoviePlayer) -> None:
    movie_player.advance()
