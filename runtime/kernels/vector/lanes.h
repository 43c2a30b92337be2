// The vector loops are written once, for a vector of LANES lanes of 16 bytes, and compiled for each
// instruction set. That set's source file defines LANES and TARGET, includes this header, gives the
// operations declared here, and then includes all.h. Plain arithmetic is the compiler's.
#ifndef KERNELS_VECTOR_LANES_H
#define KERNELS_VECTOR_LANES_H

#include "loops.h"

#define INLINE PX_INLINE TARGET
#define UNROLLED _Pragma("GCC unroll 8")

enum {
    VECTOR_BYTES = 16 * LANES,
    VECTOR_PIXELS = 4 * LANES,
    ZERO = 0x80, // as a shuffle's index, with anything below 64 added
};

typedef uint8_t U8 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t U16 __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t I16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t U32 __attribute__((vector_size(VECTOR_BYTES)));

// Fills each lane with the 16 bytes at its own address plus `offset`.
INLINE U8 load_lanes(const void *const addresses[LANES], size_t offset);
// Stores the lanes `stride` bytes apart.
INLINE void store_lanes(uint8_t *bytes, size_t stride, U8 vector);
// Fills every lane with the same 16 bytes.
INLINE U8 repeat(const uint8_t bytes[16]);

// These work within each lane.
INLINE U8 shuffle(U8 table, U8 indices);
INLINE U8 zip8_low(U8 a, U8 b);
INLINE U8 zip8_high(U8 a, U8 b);
INLINE U16 zip16_low(U16 a, U16 b);
INLINE U16 zip16_high(U16 a, U16 b);
INLINE U32 zip32_low(U32 a, U32 b);
INLINE U32 zip32_high(U32 a, U32 b);
INLINE U32 even32(U32 a, U32 b); // a0 a2 b0 b2
INLINE U32 odd32(U32 a, U32 b);  // a1 a3 b1 b3

// These work within each 32-bit slot. An instruction set with nothing better takes slots.h.
// Gives a byte each to the four fields of `width` bits that start at bit `first`.
INLINE U8 spread(U32 fields, int first, int width);
// Looks up field 4 * half and the three after it, of eight fields of 3 bits. 0 to 3 pick the bytes
// of `low`, and 4 to 7 those of `high`.
INLINE U8 pick_of_eight(U8 low, U8 high, U32 fields, int half);

// Turns a result of even32 or odd32 into all of a's, followed by all of b's.
INLINE U32 untangle(U32 picked);
// Deals elements out like cards: element i goes to lane i % LANES.
INLINE U32 deal(U32 elements);

INLINE U8 smaller(U8 a, U8 b);
INLINE U8 average(U8 a, U8 b);             // (a + b + 1) >> 1
INLINE U16 multiply_high(U16 a, U16 b);    // (a * b) >> 16
INLINE I16 multiply_rounded(I16 a, I16 b); // (a * b + 2^14) >> 15
INLINE U16 multiply_add_pairs(U8 a, U8 b); // a0 * b0 + a1 * b1, for b < 128 and sums below 2^15
INLINE U16 subtract_to_zero(U16 a, U16 b); // max(a - b, 0)
INLINE U32 root(U32 value);                // (int)sqrtf(value), for values below 2^30
INLINE U32 rough_root(U32 value);          // root(value) or 1 more in the low 16 bits, below 2^14
INLINE bool any(U32 bits);

INLINE U8 load(const uint8_t *bytes) {
    U8 vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

INLINE void store(uint8_t *bytes, U8 vector) {
    memcpy(bytes, &vector, sizeof vector);
}

// Stores at an aligned address without reading it into the cache first. That only pays where a
// vector is a whole cache line.
#if LANES == 4
INLINE void stream(uint8_t *bytes, U8 vector);
#else
#define stream store
#endif

// Working on several rows at once defeats the processor's own prefetching, so loops name the rows
// that they will come to next. The address may lie beyond the picture.
INLINE void prefetch(const uint8_t *bytes, size_t ahead, size_t size) {
    UNROLLED for (size_t line = 0; line < size; line += PX_CACHE_LINE) {
        __builtin_prefetch((const void *)((uintptr_t)bytes + ahead + line), 0, 2);
    }
}

INLINE U16 all16(uint16_t value) {
    return (U16){0} + value;
}

INLINE U32 all32(uint32_t value) {
    return (U32){0} + value;
}

// Every 32 bits hold these two 16-bit values.
INLINE U16 pairs(int low, int high) {
    return (U16)all32((uint32_t)low | (uint32_t)high << 16);
}

INLINE U16 choose(U16 mask, U16 set, U16 clear) {
    return (mask & set) | (~mask & clear);
}

#define PATTERN(...) repeat((const uint8_t[16]){__VA_ARGS__})

// For each byte, where its 32-bit slot starts in the lane.
INLINE U8 slot_starts(void) {
    return PATTERN(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
}

#endif
