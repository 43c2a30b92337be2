// MD2 models
#ifndef BLITZ_COMMANDS_MD2_H
#define BLITZ_COMMANDS_MD2_H

#include "blitz/base.h"

/// Plays a range of frames: 0 stop, 1 loop, 2 to and fro, 3 once; first blends to it.
BB_ENGINE void bb_AnimateMD2(BBEntityHandle md2, BBInt mode BB_DEFAULT(1),
                             BBFloat speed BB_DEFAULT(1), BBInt first_frame BB_DEFAULT(0),
                             BBInt last_frame BB_DEFAULT(9999), BBFloat transition BB_DEFAULT(0));
/// The frame that the model is at, with its fraction.
BB_ENGINE BBFloat bb_MD2AnimTime(BBEntityHandle md2);
/// The number of frames in the file.
BB_ENGINE BBInt bb_MD2AnimLength(BBEntityHandle md2);
/// Whether frames are playing.
BB_ENGINE BBInt bb_MD2Animating(BBEntityHandle md2);

#endif
