// Shapes that the pen turns or scales about `handle`, which is their x, y on the canvas. Outlines
// and lines are one pixel thick before that.
#ifndef ENGINE_DRAW2D_TRANSFORMED_SHAPES_H
#define ENGINE_DRAW2D_TRANSFORMED_SHAPES_H

#include "canvas/quad.h"

// `area` is counted from the handle.
void transformed_rect(BBCanvas *canvas, Point2 handle, BBRect area);
// From the handle's pixel to the one that lies `reach` from it.
void transformed_line(BBCanvas *canvas, Point2 handle, Point2 reach);
void transformed_oval(BBCanvas *canvas, Point2 handle, int32_t width, int32_t height, bool solid);

#endif
