// The colours and the font that drawing commands use, whichever buffer is current.
#ifndef ENGINE_DRAW2D_PEN_H
#define ENGINE_DRAW2D_PEN_H

#include "blitz/canvas.h"

typedef struct Pen {
    BBPixel color, cls_color; // both opaque
    struct Font *font;        // NULL for the default one
} Pen;

extern Pen bb_pen;

void pen_reset(void);

#endif
