// A picture as blended drawing reads it: with premultiplied alpha, and without its mask colour.
#ifndef ENGINE_CANVAS_SOURCE_H
#define ENGINE_CANVAS_SOURCE_H

#include "canvas/pixel.h"

// It has either `pixels` or `coverage`, in rows without padding.
typedef struct Source {
    const BBPixel *pixels;   // not premultiplied
    const uint8_t *coverage; // the alpha of a white picture, such as a glyph
    int32_t width, height;
    bool has_alpha; // whether that of `pixels` counts
    bool masked;
    BBPixel mask;
    BBAtlasSlot *slot; // kept by the picture's owner, who sets `stale` when it changes
} Source;

static inline BBPixel pixel_premultiplied(BBPixel pixel) {
    uint32_t alpha = pixel >> 24;
    uint32_t red_blue = (pixel & 0xFF00FF) * alpha + 0x800080;
    uint32_t green = (pixel >> 8 & 0xFF) * alpha + 0x80;
    return ((red_blue + (red_blue >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF) |
           ((green + (green >> 8)) & 0xFF00) | alpha << 24;
}

static inline BBPixel source_pixel(const Source *source, size_t index) {
    if (source->coverage) {
        return source->coverage[index] * 0x01010101u;
    }
    BBPixel pixel = source->pixels[index];
    BBPixel seen = source->has_alpha ? pixel_premultiplied(pixel) : pixel | PIXEL_OPAQUE;
    return source->masked && (pixel & PIXEL_COLOR) == source->mask ? 0 : seen;
}

// Reads `count` pixels from x, y rightwards.
void source_read_row(const Source *source, int32_t x, int32_t y, int32_t count, BBPixel *row);

#endif
