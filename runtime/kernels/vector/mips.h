// Halving two rows into one.
#include "lanes.h"
#include "srgb.h"

// The four pixels of each square of 2 x 2, in the order that `untangle` puts right.
typedef struct Squares {
    U8 corners[4];
} Squares;

INLINE Squares load_squares(const uint8_t *upper, const uint8_t *lower) {
    prefetch(upper, 2 * (size_t)(lower - upper), 2 * VECTOR_BYTES);
    prefetch(lower, 2 * (size_t)(lower - upper), 2 * VECTOR_BYTES);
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

INLINE U16 green_pair(U8 left, U8 right) {
    return choose(pairs(0xFFFF, 0), (U16)left, (U16)((U32)right << 16)) >> 8;
}

TARGET static void halve(const uint8_t *upper, const uint8_t *lower, size_t count, uint8_t *half) {
    for (size_t x = 0; x < count; x += VECTOR_PIXELS) {
        prefetch(half + 4 * x, 4 * count, VECTOR_BYTES);
        store(half + 4 * x, (U8)untangle((U32)mean(load_squares(upper + 8 * x, lower + 8 * x))));
    }
}

// Works in stages over a batch, because the processor cannot overlap one long chain with the next.
TARGET static void halve_srgb(const uint8_t *upper, const uint8_t *lower, size_t count,
                              uint8_t *half) {
    enum {
        BATCH = 8
    };
    for (size_t start = 0; start < count; start += BATCH * VECTOR_PIXELS) {
        size_t vectors = px_min(BATCH, (count - start) / VECTOR_PIXELS);
        U16 red_blue[BATCH], greens[BATCH + 1], alpha[BATCH];
        greens[vectors] = all16(0);
        for (size_t i = 0; i < vectors; i++) {
            size_t x = start + i * VECTOR_PIXELS;
            Squares squares = load_squares(upper + 8 * x, lower + 8 * x);
            const U8 *corner = squares.corners;
            U16 sum = all16(2);
            UNROLLED for (int n = 0; n < 4; n++) {
                sum += to_linear((U16)corner[n] & 255);
            }
            red_blue[i] = sum >> 2;
            U32 columns = (U32)(to_linear(green_pair(corner[0], corner[1])) +
                                to_linear(green_pair(corner[2], corner[3])));
            greens[i] = (U16)(((columns & 0xFFFF) + (columns >> 16) + 2) >> 2);
            alpha[i] = (U16)((U32)mean(squares) & PX_OPAQUE);
        }
        for (size_t i = 0; i < vectors; i++) {
            red_blue[i] = to_srgb(red_blue[i]);
        }
        for (size_t i = 0; i < vectors; i += 2) {
            U32 both = (U32)to_srgb((U16)((U32)greens[i] | (U32)greens[i + 1] << 16));
            greens[i] = (U16)((both & 255) << 8);
            greens[i + 1] = (U16)(both >> 16 << 8);
        }
        for (size_t i = 0; i < vectors; i++) {
            store(half + 4 * (start + i * VECTOR_PIXELS),
                  (U8)untangle((U32)(red_blue[i] | greens[i] | alpha[i])));
        }
    }
}
