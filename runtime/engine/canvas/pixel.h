// Arithmetic on single pixels.
#ifndef ENGINE_CANVAS_PIXEL_H
#define ENGINE_CANVAS_PIXEL_H

#include "blitz/canvas.h"
#include "blitz/platform/processor.h"

#define PIXEL_OPAQUE 0xFF000000u
#define PIXEL_COLOR 0x00FFFFFFu
#define PIXEL_WHITE 0xFFFFFFFFu

enum {
    LANES = 8,
};
typedef BBPixel Lanes __attribute__((vector_size(LANES * sizeof(BBPixel)), aligned(4), may_alias));

// Programs write 0xAARRGGBB.
static inline BBPixel pixel_from_argb(BBInt argb) {
    uint32_t bgra = __builtin_bswap32((uint32_t)argb);
    return bgra >> 8 | bgra << 24;
}

static inline BBInt pixel_to_argb(BBPixel pixel) {
    return (BBInt)pixel_from_argb((BBInt)pixel);
}

// As in Blitz3D, a level outside 0 to 255 spills into its neighbours.
static inline BBPixel pixel_from_levels(BBInt red, BBInt green, BBInt blue) {
    return pixel_from_argb((BBInt)((uint32_t)red << 16 | (uint32_t)green << 8 | (uint32_t)blue)) |
           PIXEL_OPAQUE;
}

// Whether the stored alpha means anything, which it may even where pixel commands hide it.
static inline bool canvas_keeps_alpha(const BBCanvas *canvas) {
    return canvas->has_alpha || canvas->translucent;
}

// What to add to a pixel on its way into or out of a canvas.
static inline BBPixel canvas_fixed_alpha(const BBCanvas *canvas) {
    return canvas->has_alpha ? 0 : PIXEL_OPAQUE;
}

#endif
