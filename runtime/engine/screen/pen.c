#include "screen/pen.h"

#include "blitz/commands/drawing.h"
#include "canvas/pixel.h"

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

BBInt bb_ColorRed(void) {
    return bb_pen.color & 0xFF;
}

BBInt bb_ColorGreen(void) {
    return bb_pen.color >> 8 & 0xFF;
}

BBInt bb_ColorBlue(void) {
    return bb_pen.color >> 16 & 0xFF;
}
