// The colours, font and effects that drawing commands use, whichever buffer is current.
#ifndef ENGINE_SCREEN_PEN_H
#define ENGINE_SCREEN_PEN_H

#include "canvas/quad.h"

typedef struct Pen {
    BBPixel color, cls_color; // both opaque
    uint8_t cls_alpha;
    struct Font *font; // NULL for the default one
    BlendMode blend;
    float alpha;
    BBPixel tint;
    float rotation, scale_x, scale_y;
    bool sharp; // TFormFilter is off
    // The rest follows from those.
    float sine, cosine;
    bool transforms;  // it turns or scales
    bool has_effects; // it blends or transforms, so drawing must go through screen/blend.h
} Pen;

extern Pen bb_pen;

void pen_reset(void);

#endif
