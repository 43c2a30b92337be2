// Taps: how ReadPixelFast and WritePixelFast reach the buffer that they used last without looking
// it up or keeping its books. Whatever could make that wrong closes them. Release builds inline
// the way through an open tap, so the compiler's prelude knows this layout.
#ifndef BLITZ_TAP_H
#define BLITZ_TAP_H

#include "blitz/canvas.h"

typedef struct BBTap {
    BBBufferHandle buffer;  // as the program wrote it
    uint32_t width, height; // a closed tap has no width
    BBPixel fixed_alpha;
    BBPixel *pixels;
} BBTap;

extern BBTap bb_tap_for_reading, bb_tap_for_writing;

// For Plot: a part of the current buffer that is in its viewport and is already dirty.
typedef struct BBPlotTap {
    int32_t left, top; // counted from the origin
    uint32_t width, height;
    uint32_t pitch;
    BBPixel *corner;
} BBPlotTap;

extern BBPlotTap bb_tap_for_plotting;

void bb_taps_close(void);

#endif
