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

void bb_taps_close(void);

#endif
