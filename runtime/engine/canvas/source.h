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

// The pixel as it is stored.
static inline BBPixel source_fetch(const Source *source, size_t index) {
    return source->coverage ? (BBPixel)source->coverage[index] << 24 | PIXEL_COLOR
                            : source->pixels[index];
}

// Turns fetched pixels into those that are drawn.
void source_resolve(const Source *source, BBPixel *pixels, int32_t count);
// Fetches and resolves `count` pixels from x, y rightwards.
void source_read_row(const Source *source, int32_t x, int32_t y, int32_t count, BBPixel *row);

#endif
