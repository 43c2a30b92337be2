#include "draw2d/pen.h"

#include "blitz/commands/buffers.h"
#include "blitz/commands/drawing.h"
#include "blitz/screen.h"
#include "blitz/tap.h"
#include "pixel.h"
#include "rect.h"

#define FIRST_PEN {.color = PIXEL_OPAQUE | PIXEL_COLOR, .cls_color = PIXEL_OPAQUE}

Pen bb_pen = FIRST_PEN;

void pen_reset(void) {
    bb_pen = (Pen)FIRST_PEN;
}

void bb_Color(BBInt red, BBInt green, BBInt blue) {
    bb_pen.color = pixel_from_levels(red, green, blue);
}

void bb_ClsColor(BBInt red, BBInt green, BBInt blue) {
    bb_pen.cls_color = pixel_from_levels(red, green, blue);
}

void bb_GetColor(BBInt x, BBInt y) {
    bb_pen.color = pixel_from_argb(bb_ReadPixel(x, y, 0)) | PIXEL_OPAQUE;
}

BBInt bb_ColorRed(void) {
    return bb_pen.color & 0xFF;
}

BBInt bb_ColorGreen(void) {
    return bb_pen.color >> 8 & 0xFF;
}

BBInt bb_ColorBlue(void) {
    return bb_pen.color >> 16 & 0xFF;
}

void bb_Origin(BBInt x, BBInt y) {
    BBCanvas *canvas = bb_buffer_require(0, __func__);
    canvas->origin_x = x;
    canvas->origin_y = y;
    bb_taps_close();
}

void bb_Viewport(BBInt x, BBInt y, BBInt width, BBInt height) {
    BBCanvas *canvas = bb_buffer_require(0, __func__);
    BBRect viewport = rect_intersection(rect_at(x, y, width, height), canvas_bounds(canvas));
    canvas->viewport = rect_is_empty(viewport) ? (BBRect){0} : viewport;
    bb_taps_close();
}
