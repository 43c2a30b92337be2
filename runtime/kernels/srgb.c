#include "srgb.h"

#include <math.h>

uint32_t px_linear_of_srgb[256];
uint8_t px_srgb_of_linear[PX_LINEAR_WHITE + 1 + 3];

static double linear(double byte) {
    double value = byte / 255;
    return PX_LINEAR_WHITE * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

void px_srgb_fill_tables(void) {
    int next = 0;
    for (int byte = 0; byte < 256; byte++) {
        px_linear_of_srgb[byte] = (uint32_t)lround(linear(byte));
        for (double end = linear(byte + 0.5); next < end && next <= PX_LINEAR_WHITE; next++) {
            px_srgb_of_linear[next] = (uint8_t)byte;
        }
    }
}
