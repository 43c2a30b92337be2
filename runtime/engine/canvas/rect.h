// Arithmetic on rectangles of pixels.
#ifndef ENGINE_CANVAS_RECT_H
#define ENGINE_CANVAS_RECT_H

#include "blitz/arithmetic.h"
#include "blitz/canvas.h"

static inline bool rect_is_empty(BBRect rect) {
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

// In pixels, of one that is not empty.
static inline int64_t rect_size(BBRect rect) {
    return (int64_t)(rect.right - rect.left) * (rect.bottom - rect.top);
}

static inline bool rect_contains(BBRect outer, BBRect inner) {
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static inline bool rect_has_point(BBRect rect, int32_t x, int32_t y) {
    return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

static inline BBRect rect_moved(BBRect rect, int32_t x, int32_t y) {
    return (BBRect){rect.left + x, rect.top + y, rect.right + x, rect.bottom + y};
}

// Saturates, so that a huge size does not wrap round to an empty rectangle.
static inline BBRect rect_at(int32_t x, int32_t y, int32_t width, int32_t height) {
    return (BBRect){x, y, (int32_t)MIN((int64_t)x + MAX(width, 0), INT32_MAX),
                    (int32_t)MIN((int64_t)y + MAX(height, 0), INT32_MAX)};
}

static inline BBRect rect_intersection(BBRect a, BBRect b) {
    return (BBRect){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                    MIN(a.bottom, b.bottom)};
}

static inline BBRect rect_union(BBRect a, BBRect b) {
    if (rect_is_empty(a) || rect_is_empty(b)) {
        return rect_is_empty(a) ? b : a;
    }
    return (BBRect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                    MAX(a.bottom, b.bottom)};
}

static inline BBRect canvas_bounds(const BBCanvas *canvas) {
    return (BBRect){0, 0, canvas->width, canvas->height};
}

#endif
