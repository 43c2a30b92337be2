// Scaling and turning canvases.
#ifndef ENGINE_DRAW2D_IMAGE_TRANSFORMS_H
#define ENGINE_DRAW2D_IMAGE_TRANSFORMS_H

#include "blitz/canvas.h"

// Scales an image's frame to about this size, as ResizeImage does.
void transform_resize(BBCanvas *frame, float width, float height, const char *command);

#endif
