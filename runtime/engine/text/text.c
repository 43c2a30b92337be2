#include "text/text.h"

#include "canvas/rect.h"
#include "screen/blend.h"
#include "text/cells.h"
#include "text/shaping.h"
#include "text/smooth.h"

const BBShapedLine *text_shape(Text text, BBDirection direction) {
    static DecodedText decoded;
    return shape_line(font_current(), characters_decode(&decoded, text), direction);
}

int32_t text_width(Text text, BBDirection direction) {
    return text_is_smooth() ? shaped_width(text_shape(text, direction))
                            : cells_width(font_current(), text);
}

void text_draw(BBCanvas *canvas, int32_t x, int32_t y, Point2 offset, Text text,
               BBDirection direction) {
    Font *font = font_current();
    Point2 handle = blend_handle(canvas, x, y);
    if (text_is_smooth()) {
        smooth_draw(canvas, handle, offset, font, text_shape(text, direction));
    } else if (bb_pen.transforms) {
        cells_draw_transformed(canvas, handle, offset, font, text);
    } else {
        cells_draw(canvas, canvas->viewport, (int32_t)(int64_t)(handle.x + offset.x),
                   (int32_t)(int64_t)(handle.y + offset.y), font, text, bb_pen.color);
    }
}

void text_draw_plain(BBCanvas *canvas, int32_t x, int32_t y, Text text, BBPixel color) {
    Font *font = font_current();
    if (!text_is_smooth()) {
        cells_draw(canvas, canvas_bounds(canvas), x, y, font, text, color);
        return;
    }
    const BBShapedLine *line = text_shape(text, BB_DIRECTION_OWN);
    Pen pen = bb_pen;
    BBRect viewport = canvas->viewport;
    pen_reset();
    bb_pen.blend = BLEND_ALPHA;
    bb_pen.color = color;
    canvas->viewport = canvas_bounds(canvas);
    smooth_draw(canvas, (Point2){x, y}, (Point2){0}, font, line);
    canvas->viewport = viewport;
    bb_pen = pen;
}
