// Taps: how ReadPixelFast and WritePixelFast reach the buffer that they used last without looking
// it up or keeping its books. Whatever could make that wrong closes them.
#ifndef ENGINE_TAP_H
#define ENGINE_TAP_H

#include "blitz/canvas.h"

typedef struct Tap {
    BBBufferHandle buffer;  // as the program wrote it
    uint32_t width, height; // a closed tap has no width
    BBPixel fixed_alpha;
    BBPixel *pixels;
} Tap;

extern Tap tap_for_reading, tap_for_writing;

static inline void taps_close(void) {
    tap_for_reading.width = tap_for_writing.width = 0;
}

#endif
