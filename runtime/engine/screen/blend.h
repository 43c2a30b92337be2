// Drawing under the pen's blend mode, alpha, tint, rotation and scale, within a canvas's viewport.
#ifndef ENGINE_SCREEN_BLEND_H
#define ENGINE_SCREEN_BLEND_H

#include "screen/pen.h"

// The point of the canvas that a command's x, y stands for.
static inline Point2 blend_handle(const BBCanvas *canvas, int32_t x, int32_t y) {
    return (Point2){(double)x + canvas->origin_x, (double)y + canvas->origin_y};
}

// Where a point goes that lies x, y from `handle`, which is a point of the canvas.
static inline Point2 blend_place(Point2 handle, double x, double y) {
    x *= bb_pen.scale_x;
    y *= bb_pen.scale_y;
    return (Point2){handle.x + (x * bb_pen.cosine - y * bb_pen.sine),
                    handle.y + (x * bb_pen.sine + y * bb_pen.cosine)};
}

// The reverse, for a pen whose scale is not 0.
static inline Point2 blend_unplace(Point2 handle, double x, double y) {
    x -= handle.x;
    y -= handle.y;
    return (Point2){(x * bb_pen.cosine + y * bb_pen.sine) / bb_pen.scale_x,
                    (y * bb_pen.cosine - x * bb_pen.sine) / bb_pen.scale_y};
}

// Draws `area`, which lies inside the source, times an opaque colour. Before the pen turns and
// scales it about `handle`, its corner lies `offset` from there. No origin applies.
void blend_picture(BBCanvas *canvas, Point2 handle, Point2 offset, const Source *source,
                   BBRect area, BBPixel color);
// Fills a parallelogram with the pen's colour. Its corners, in a Quad's order, are already placed.
void blend_fill(BBCanvas *canvas, const Point2 corners[4]);
// The same for a rectangle of the canvas, which is neither turned nor scaled.
void blend_fill_rect(BBCanvas *canvas, BBRect area);

#endif
