// Filling and copying rectangles. Coordinates are the canvas's own: no origin or handle applies.
#ifndef ENGINE_CANVAS_PAINT_H
#define ENGINE_CANVAS_PAINT_H

#include "canvas/rect.h"

typedef enum Masking {
    PAINT_ALL,
    PAINT_UNMASKED,
} Masking;

// Fills what lies within `clip`, which lies inside the canvas.
void paint_fill(BBCanvas *canvas, BBRect clip, BBRect area, BBPixel color);
// Copies `area` so that its corner lands on x, y: as much as `source` has and `clip` allows.
void paint_copy(BBCanvas *target, BBRect clip, int32_t x, int32_t y, BBCanvas *source, BBRect area,
                Masking masking);

// Copies as drawing commands do: with the target's origin and viewport, and the source's handle.
static inline void paint_place(BBCanvas *target, int32_t x, int32_t y, BBCanvas *source,
                               BBRect area, Masking masking) {
    paint_copy(target, target->viewport, x + target->origin_x - source->hot_x,
               y + target->origin_y - source->hot_y, source, area, masking);
}

// The same, with `area` stretched over `width` x `height` pixels, each of which takes the nearest.
void paint_stretch(BBCanvas *target, int32_t x, int32_t y, int32_t width, int32_t height,
                   BBCanvas *source, BBRect area, Masking masking);

// The slow part of paint_pixel.
void paint_clean_pixel(BBCanvas *canvas, int32_t x, int32_t y, BBPixel color);

// Sets a pixel that lies inside the canvas.
static inline void paint_pixel(BBCanvas *canvas, int32_t x, int32_t y, BBPixel color) {
    if (__builtin_expect(canvas->pixels && rect_has_point(canvas->dirty, x, y), 1)) {
        canvas->pixels[y * canvas->width + x] = color;
    } else {
        paint_clean_pixel(canvas, x, y, color);
    }
}

#endif
