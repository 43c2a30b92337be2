// Draws shaped lines under the pen's settings.
#ifndef ENGINE_TEXT_SMOOTH_H
#define ENGINE_TEXT_SMOOTH_H

#include "canvas/quad.h"
#include "text/fonts.h"

// Before the pen turns and scales it about `handle`, the line's corner lies `offset` from there.
void smooth_draw(BBCanvas *canvas, Point2 handle, Point2 offset, const Font *font,
                 const BBShapedLine *line);

#endif
