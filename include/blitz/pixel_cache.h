// How ReadPixelFast, WritePixelFast and Plot reach the buffer that they used last without looking
// it up or keeping its books. Release builds inline the hits of the first two.
//
// Each function of canvas.h that could make a cache wrong invalidates it.
#ifndef BLITZ_PIXEL_CACHE_H
#define BLITZ_PIXEL_CACHE_H

#include "blitz/canvas.h"

typedef struct BBPixelCache {
    BBBufferHandle buffer;  // as the program wrote it
    uint32_t width, height; // an invalid cache has no width
    BBPixel fixed_alpha;
    BBPixel *pixels;
} BBPixelCache;

extern BBPixelCache bb_read_cache, bb_write_cache;

// A part of the current buffer that is in its viewport and is already dirty.
typedef struct BBPlotCache {
    int32_t left, top; // counted from the origin
    uint32_t width, height;
    uint32_t pitch;
    BBPixel *corner;
} BBPlotCache;

extern BBPlotCache bb_plot_cache;

#endif
