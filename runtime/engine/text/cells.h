// Unsmoothed text, whose characters lie side by side in cells, as Blitz3D draws it.
#ifndef ENGINE_TEXT_CELLS_H
#define ENGINE_TEXT_CELLS_H

#include "canvas/quad.h"
#include "text/characters.h"
#include "text/fonts.h"

int32_t cells_width(Font *font, Text text);
// Coordinates are the canvas's own, and `clip` lies inside it.
void cells_draw(BBCanvas *canvas, BBRect clip, int32_t x, int32_t y, Font *font, Text text,
                BBPixel color);
// Before the pen turns and scales it about `handle`, the text's corner lies `offset` from there.
void cells_draw_transformed(BBCanvas *canvas, Point2 handle, Point2 offset, Font *font, Text text);

#endif
