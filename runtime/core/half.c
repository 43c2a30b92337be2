// Half: a sign, five bits of exponent and ten of fraction. Not every C compiler has the type.
#include "blitz/number.h"

#include <math.h>
#include <string.h>

enum {
    SIGN = 0x8000,
    INFINITE = 0x7C00,
    NOT_A_NUMBER = 0x7E00,
    LOWEST_NORMAL = 0x0400,
    FRACTION_BITS = 10,
    BIAS = 15,
};

BBFloat bb_half_to_float(BBUInt bits) {
    uint32_t size = bits & (SIGN - 1);
    float value;
    if (size < LOWEST_NORMAL) {
        value = (float)size * 0x1p-24f;
    } else if (size < INFINITE) {
        uint32_t wide = (size + ((127 - BIAS) << FRACTION_BITS)) << (23 - FRACTION_BITS);
        memcpy(&value, &wide, sizeof value);
    } else {
        value = size == INFINITE ? INFINITY : NAN;
    }
    return bits & SIGN ? -value : value;
}

BBUInt bb_double_to_half(BBDouble value) {
    uint32_t sign = signbit(value) ? SIGN : 0;
    double size = fabs(value);
    if (!(size < 65520)) { // halfway from the largest to the next power of two
        return sign | (isnan(size) ? NOT_A_NUMBER : INFINITE);
    }
    if (size < 0x1p-14) {
        return sign | (uint32_t)rint(size * 0x1p24);
    }
    uint64_t wide;
    memcpy(&wide, &size, sizeof wide);
    int dropped = 52 - FRACTION_BITS;
    wide += (1ULL << (dropped - 1)) - 1 + (wide >> dropped & 1); // to the nearest, ties to even
    return sign | (uint32_t)((wide >> dropped) - ((1023 - BIAS) << FRACTION_BITS));
}
