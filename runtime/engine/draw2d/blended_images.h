// Frames of images, drawn under the pen's effects. x, y is where the handle goes, before the
// origin.
#ifndef ENGINE_DRAW2D_BLENDED_IMAGES_H
#define ENGINE_DRAW2D_BLENDED_IMAGES_H

#include "canvas/paint.h"
#include "canvas/source.h"

// The frame as the pen's blend mode sees it.
Source blended_source(BBCanvas *frame, Masking masking);
void blended_image(BBCanvas *target, int32_t x, int32_t y, BBCanvas *frame, BBRect area,
                   Masking masking);
// The whole pattern turns and scales about x, y.
void blended_tiles(BBCanvas *target, int32_t x, int32_t y, BBCanvas *frame, Masking masking);

#endif
