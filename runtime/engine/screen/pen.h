// The colours and the font that drawing commands use, whichever buffer is current.
#ifndef ENGINE_SCREEN_PEN_H
#define ENGINE_SCREEN_PEN_H

#include "blitz/canvas.h"

typedef struct Pen {
    BBPixel color, cls_color; // both opaque
    struct Font *font;        // NULL for the default one
} Pen;

extern Pen bb_pen;

void pen_reset(void);

#endif
