// Halving two rows into one.
#include "lanes.h"
#include "srgb.h"

// The four pixels of each square of 2 x 2, in the order that `untangle` puts right.
typedef struct Squares {
    U8 corners[4];
} Squares;

INLINE Squares load_squares(const uint8_t *upper, const uint8_t *lower) {
    U32 a = (U32)load(upper), b = (U32)load(upper + VECTOR_BYTES);
    U32 c = (U32)load(lower), d = (U32)load(lower + VECTOR_BYTES);
    return (Squares){{(U8)even32(a, b), (U8)odd32(a, b), (U8)even32(c, d), (U8)odd32(c, d)}};
}

// (a + b + c + d + 2) / 4 within bytes: a mean of means, less 1 where it was rounded up twice.
INLINE U8 mean(Squares squares) {
    const U8 *corner = squares.corners;
    U8 upper = average(corner[0], corner[1]), lower = average(corner[2], corner[3]);
    U8 rounded_before = (corner[0] ^ corner[1]) | (corner[2] ^ corner[3]);
    return average(upper, lower) - (rounded_before & (upper ^ lower) & 1);
}

INLINE U16 polynomial(const int16_t *terms, int count, U16 x) {
    I16 value = (I16){0} + terms[0];
    UNROLLED for (int i = 1; i < count; i++) {
        value = multiply_rounded(value, (I16)x) + terms[i];
    }
    return (U16)value;
}

INLINE U16 to_linear(U16 bytes) {
    U16 curve = polynomial(px_to_linear, 5, bytes << 7);
    return choose((U16)((I16)bytes > PX_TOE_LAST_BYTE), curve, bytes * PX_TOE_SLOPE);
}

INLINE U16 to_srgb(U16 linear) {
    U16 roots = (U16)(root((U32)linear << 16) | root((U32)linear & 0xFFFF0000) << 16);
    U16 curve = polynomial(px_to_srgb, 6, roots) >> PX_SRGB_FRACTION_BITS;
    U16 toe = (U16)multiply_rounded((I16)linear, (I16)all16(PX_TOE_INVERSE_SLOPE));
    return choose((U16)((I16)linear > PX_TOE_LAST_BYTE * PX_TOE_SLOPE), curve, toe);
}

INLINE U16 linear_mean(U16 a, U16 b, U16 c, U16 d) {
    return to_srgb((to_linear(a) + to_linear(b) + to_linear(c) + to_linear(d) + 2) >> 2);
}

TARGET static void halve(const uint8_t *upper, const uint8_t *lower, size_t count, uint8_t *half) {
    for (size_t x = 0; x < count; x += VECTOR_PIXELS) {
        store(half + 4 * x, (U8)untangle((U32)mean(load_squares(upper + 8 * x, lower + 8 * x))));
    }
}

TARGET static void halve_srgb(const uint8_t *upper, const uint8_t *lower, size_t count,
                              uint8_t *half) {
    for (size_t x = 0; x < count; x += VECTOR_PIXELS) {
        Squares squares = load_squares(upper + 8 * x, lower + 8 * x);
        U16 a = (U16)squares.corners[0], b = (U16)squares.corners[1];
        U16 c = (U16)squares.corners[2], d = (U16)squares.corners[3];
        U16 red_blue = linear_mean(a & 255, b & 255, c & 255, d & 255);
        U16 green = linear_mean(a >> 8, b >> 8, c >> 8, d >> 8);
        U16 pixels = choose(pairs(0, 0xFF00), (U16)mean(squares), red_blue | green << 8);
        store(half + 4 * x, (U8)untangle((U32)pixels));
    }
}
