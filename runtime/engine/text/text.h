// Measuring and drawing a line in the pen's font: in cells, or from blend mode 1 up, shaped.
#ifndef ENGINE_TEXT_TEXT_H
#define ENGINE_TEXT_TEXT_H

#include "blitz/shaping.h"
#include "screen/pen.h"
#include "text/characters.h"

static inline bool text_is_smooth(void) {
    return bb_pen.blend != BLEND_SOLID;
}

// The result lasts until the next line is shaped.
const BBShapedLine *text_shape(Text text, BBDirection direction);
int32_t text_width(Text text, BBDirection direction);
// x, y is the handle, to which the canvas's origin applies. Before the pen turns and scales the
// text about it, its corner lies `offset` from there.
void text_draw(BBCanvas *canvas, int32_t x, int32_t y, Point2 offset, Text text,
               BBDirection direction);
// The same for the console, which heeds no origin, viewport or effect but smoothing.
void text_draw_plain(BBCanvas *canvas, int32_t x, int32_t y, Text text, BBPixel color);

#endif
