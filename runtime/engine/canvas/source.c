#include "canvas/source.h"

#include <string.h>

static inline BBPixel premultiplied(BBPixel pixel) {
    uint32_t alpha = pixel >> 24;
    uint32_t red_blue = (pixel & 0xFF00FF) * alpha + 0x800080;
    uint32_t green = (pixel >> 8 & 0xFF) * alpha + 0x80;
    return ((red_blue + (red_blue >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF) |
           ((green + (green >> 8)) & 0xFF00) | alpha << 24;
}

BB_VECTOR_CLONES static void resolve(BBPixel *pixels, int32_t count, BBPixel fixed_alpha,
                                     BBPixel mask) {
    for (int32_t i = 0; i < count; i++) {
        BBPixel shown = (pixels[i] & PIXEL_COLOR) == mask ? 0 : PIXEL_WHITE;
        pixels[i] = premultiplied(pixels[i] | fixed_alpha) & shown;
    }
}

void source_resolve(const Source *source, BBPixel *pixels, int32_t count) {
    const BBPixel no_color = PIXEL_OPAQUE;
    resolve(pixels, count, source->has_alpha || source->coverage ? 0 : PIXEL_OPAQUE,
            source->masked ? source->mask : no_color);
}

void source_read_row(const Source *source, int32_t x, int32_t y, int32_t count, BBPixel *row) {
    size_t first = (size_t)y * source->width + x;
    if (source->coverage) {
        for (int32_t i = 0; i < count; i++) {
            row[i] = source->coverage[first + i] * 0x01010101u;
        }
    } else {
        memcpy(row, source->pixels + first, count * sizeof *row);
        source_resolve(source, row, count);
    }
}
