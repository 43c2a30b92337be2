// Movies
#ifndef BLITZ_COMMANDS_MOVIES_H
#define BLITZ_COMMANDS_MOVIES_H

#include "blitz/string.h"

/// Starts a GIF or, with the `movies` extra, an AVI or MPEG file; 0 if it cannot be read.
BB_PYTHON BBMovieHandle bb_OpenMovie(BBString *file);
/// Draws the frame that is due, at the movie's own size by default; false once it has ended.
BB_PYTHON BBInt bb_DrawMovie(BBMovieHandle movie, BBInt x BB_DEFAULT(0), BBInt y BB_DEFAULT(0),
                             BBInt w BB_DEFAULT(-1), BBInt h BB_DEFAULT(-1));
/// Gives a movie's width in pixels.
BB_PYTHON BBInt bb_MovieWidth(BBMovieHandle movie);
/// Gives a movie's height in pixels.
BB_PYTHON BBInt bb_MovieHeight(BBMovieHandle movie);
/// Tells whether a movie has yet to end.
BB_PYTHON BBInt bb_MoviePlaying(BBMovieHandle movie);
/// Stops a movie and frees it.
BB_PYTHON void bb_CloseMovie(BBMovieHandle movie);

#endif
