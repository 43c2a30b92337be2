// The one thing that blended drawing draws: a parallelogram of a picture, or of a colour.
#ifndef ENGINE_CANVAS_QUAD_H
#define ENGINE_CANVAS_QUAD_H

#include "canvas/source.h"

// As SetBlend numbers them.
typedef enum BlendMode {
    BLEND_SOLID,
    BLEND_ALPHA,
    BLEND_MULTIPLY,
    BLEND_ADD,
} BlendMode;

typedef struct Point2 {
    double x, y;
} Point2;

// It covers the pixels whose centres lie inside it, or on a top or left edge.
typedef struct Quad {
    Point2 corners[4];    // where the area's top left, top right, bottom left and bottom right go
    const Source *source; // NULL for white
    BBRect area;          // inside the source, and not empty; filtering reads nothing outside it
    BBPixel color;        // multiplies the source
    float alpha;
    BlendMode blend; // a quad is drawn in the same way with BLEND_SOLID as with BLEND_ALPHA
    bool smooth;     // bilinear filtering
} Quad;

// Without filtering, a pixel's centre often falls just between two of the source's pixels. This
// nudge, in those pixels, makes every device choose the later one.
#define SHARP_BIAS (1.0 / 256)

// The first pixel from `least` to `most` whose centre is not before `edge`. NaN gives `least`.
static inline int32_t first_centre(double edge, int32_t least, int32_t most) {
    edge = edge - 0.5 > least ? edge - 0.5 : least;
    int32_t whole = (int32_t)(edge < most ? edge : most);
    return whole + (whole < edge && whole < most);
}

#endif
