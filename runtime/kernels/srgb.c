#include "srgb.h"

#include <math.h>

uint16_t px_linear_of_srgb[256];
uint8_t px_srgb_of_linear[PX_LINEAR_LIMIT];

static int multiply(int a, int b) {
    return (a * b + (1 << 14)) >> 15;
}

static int polynomial(const int16_t *terms, int count, int x) {
    int value = terms[0];
    for (int i = 1; i < count; i++) {
        value = multiply(value, x) + terms[i];
    }
    return value;
}

void px_srgb_fill_tables(void) {
    for (int byte = 0; byte < 256; byte++) {
        int curve = polynomial(px_to_linear, 5, byte << 7);
        px_linear_of_srgb[byte] =
            (uint16_t)(byte <= PX_TOE_LAST_BYTE ? byte * PX_TOE_SLOPE : curve);
    }
    for (int linear = 0; linear < PX_LINEAR_LIMIT; linear++) {
        int root = (int)sqrtf((float)(linear << 16));
        int curve = polynomial(px_to_srgb, 6, root) >> PX_SRGB_FRACTION_BITS;
        int toe = multiply(linear, PX_TOE_INVERSE_SLOPE);
        px_srgb_of_linear[linear] =
            (uint8_t)(linear <= PX_TOE_LAST_BYTE * PX_TOE_SLOPE ? toe : curve);
    }
}
