// The innermost loops, of which each instruction set may have its own. They never see an edge: the
// drivers hand vector loops whole groups only, and deal with what is left over.
#ifndef KERNELS_LOOPS_H
#define KERNELS_LOOPS_H

#include <string.h>

#include "kernels/kernels.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are read as 0xAABBGGRR");

#define PX_OPAQUE 0xFF000000u
#define PX_INLINE static inline __attribute__((always_inline))

// Counts of blocks or pixels are multiples of this, except for the portable loops.
enum {
    PX_GROUP = 16
};

enum {
    PX_CACHE_LINE = 64
};

// A normal's blue is 128 + sqrt(red * (255 - red) + green * (255 - green) - PX_NORMAL_BIAS).
enum {
    PX_NORMAL_BIAS = 16257
};

// How many bytes after its last pixel a vector loop may read when it unpacks.
enum {
    PX_UNPACK_OVERREAD = 12
};

// A packed pixel's channel is (((pixel >> shift) & mask) * scale + 2^23) >> 24.
typedef struct PxPacking {
    size_t pixel_bytes;
    uint32_t shift[4], mask[4], scale[4];
    uint32_t constant; // the bits that every result has: alpha, where there is none
    bool whole_bytes;  // each channel is absent or one of the pixel's bytes
} PxPacking;

// Decodes blocks that lie side by side into four rows, `pitch` bytes apart.
typedef void PxDecodeLoop(PxBlockFormat format, const uint8_t *blocks, size_t count,
                          uint8_t *pixels, size_t pitch);
// Makes `count` pixels from two rows of twice as many.
typedef void PxHalveLoop(const uint8_t *upper, const uint8_t *lower, size_t count, uint8_t *half);
typedef void PxAlphaLoop(uint8_t *pixels, size_t count);

typedef struct PxLoops {
    PxDecodeLoop *s3tc, *bc6h, *bc7; // S3TC stands for BC1 to BC5
    PxDecodeLoop *s3tc_streaming;    // may bypass the cache; rows start on cache lines
    PxHalveLoop *halve, *halve_srgb;
    PxAlphaLoop *make_opaque, *mask_black, *alpha_from_brightness;
    bool (*see_through)(const uint8_t *pixels, size_t count);
    void (*unpack)(const uint8_t *packed, size_t count, const PxPacking *packing, uint8_t *pixels);
} PxLoops;

extern PxLoops px_loops;    // those in use
extern PxLoops px_portable; // the reference

// Each puts the loops of one source file into the table.
void px_portable_s3tc(PxLoops *loops);
void px_portable_bc6h(PxLoops *loops);
void px_portable_bc7(PxLoops *loops);
void px_portable_pixels(PxLoops *loops);
void px_neon(PxLoops *loops);
void px_avx2(PxLoops *loops);
void px_avx512(PxLoops *loops);

// Makes one row from two of `width` pixels.
void px_halve_row(const uint8_t *upper, const uint8_t *lower, size_t width, bool srgb,
                  uint8_t *half);
// Turns the RGBA of a PNG file's row into that of the next. False if that names no filter.
bool px_unfilter_row(const uint8_t *filtered, size_t pixel_bytes, size_t width, uint8_t *row);

PX_INLINE size_t px_whole_groups(size_t count) {
    return count - count % PX_GROUP;
}

PX_INLINE size_t px_min(size_t a, size_t b) {
    return a < b ? a : b;
}

PX_INLINE uint32_t px_load32(const void *bytes) {
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

PX_INLINE uint64_t px_load64(const void *bytes) {
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

PX_INLINE void px_store32(void *bytes, uint32_t value) {
    memcpy(bytes, &value, sizeof value);
}

PX_INLINE void px_store_block(const void *block, size_t row_bytes, uint8_t *pixels, size_t pitch) {
    for (size_t row = 0; row < 4; row++) {
        memcpy(pixels + row * pitch, (const uint8_t *)block + row * row_bytes, row_bytes);
    }
}

#endif
