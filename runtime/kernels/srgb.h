// sRGB bytes to linear values and back, in a form that 16-bit vector arithmetic can follow exactly.
//
// Above the straight toe each way is a minimax polynomial, evaluated by Horner's rule with products
// rounded to 15 bits. Every byte survives the round trip, and a mean is within 0.7 of the true one.
#ifndef KERNELS_SRGB_H
#define KERNELS_SRGB_H

#include <stdint.h>

enum {
    PX_LINEAR_LIMIT = 1 << 14, // white lies just below, so four values add up within 16 bits
    PX_TOE_LAST_BYTE = 10,
    PX_TOE_SLOPE = 5,
    PX_TOE_INVERSE_SLOPE = 6554, // 2^15 / PX_TOE_SLOPE
    PX_SRGB_FRACTION_BITS = 5,
};

// Of byte << 7.
static const int16_t px_to_linear[5] = {-1911, 8647, 9245, 460, 17};
// Of sqrt(linear << 16). The result has PX_SRGB_FRACTION_BITS, and a half added for rounding.
static const int16_t px_to_srgb[6] = {4291, -13420, 16731, -11510, 12413, -311};

extern uint16_t px_linear_of_srgb[256];
extern uint8_t px_srgb_of_linear[PX_LINEAR_LIMIT];

void px_srgb_fill_tables(void);

#endif
