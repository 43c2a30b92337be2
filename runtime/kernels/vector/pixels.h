// The alpha rules and unpacking.
#include "lanes.h"

TARGET static void make_opaque(uint8_t *pixels, size_t count) {
    for (; count; count -= VECTOR_PIXELS, pixels += VECTOR_BYTES) {
        store(pixels, (U8)((U32)load(pixels) | PX_OPAQUE));
    }
}

TARGET static void mask_black(uint8_t *pixels, size_t count) {
    for (; count; count -= VECTOR_PIXELS, pixels += VECTOR_BYTES) {
        U32 colors = (U32)load(pixels) & ~PX_OPAQUE;
        // Negating any colour but black borrows from all of alpha's bits.
        store(pixels, (U8)(colors | (-colors & PX_OPAQUE)));
    }
}

TARGET static void alpha_from_brightness(uint8_t *pixels, size_t count) {
    for (; count; count -= VECTOR_PIXELS, pixels += VECTOR_BYTES) {
        U32 colors = (U32)load(pixels) & ~PX_OPAQUE;
        U32 sums = (colors & 255) + (colors >> 8 & 255) + (colors >> 16);
        U32 means = (U32)multiply_high((U16)sums, all16(65536 / 3 + 1));
        store(pixels, (U8)(colors | means << 24));
    }
}

TARGET static bool see_through(const uint8_t *pixels, size_t count) {
    for (; count; count -= PX_GROUP) {
        U32 common = all32(PX_OPAQUE);
        UNROLLED for (int i = 0; i < PX_GROUP / VECTOR_PIXELS; i++, pixels += VECTOR_BYTES) {
            common &= (U32)load(pixels);
        }
        if (any(common ^ PX_OPAQUE)) {
            return true;
        }
    }
    return false;
}

// Four packed pixels to a lane.
INLINE U8 load_packed(const uint8_t *packed, size_t pixel_bytes) {
    const void *addresses[LANES];
    UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
        addresses[lane] = packed + 4 * lane * pixel_bytes;
    }
    return load_lanes(addresses, 0);
}

// The shuffle that gives each pixel 32 bits; with whole bytes, it sorts the channels as well.
INLINE U8 unpacking_order(PxPacking packing) {
    uint8_t order[16];
    for (size_t i = 0; i < 16; i++) {
        size_t byte = packing.whole_bytes ? packing.shift[i % 4] / 8 : i % 4;
        bool absent = packing.whole_bytes && packing.mask[i % 4] == 0;
        order[i] = absent ? ZERO : (uint8_t)(i / 4 * packing.pixel_bytes + byte);
    }
    return repeat(order);
}

INLINE U32 scale_channels(U32 bits, PxPacking packing) {
    U32 pixels = {0};
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        U32 values = bits >> packing.shift[channel] & packing.mask[channel];
        pixels |= (values * packing.scale[channel] + (1u << 23)) >> 24 << 8 * channel;
    }
    return pixels;
}

TARGET static void unpack(const uint8_t *packed, size_t count, const PxPacking *description,
                          uint8_t *pixels) {
    PxPacking packing = *description; // a copy that the stores cannot alias
    U8 order = unpacking_order(packing);
    for (size_t x = 0; x < count; x += VECTOR_PIXELS) {
        U32 bits =
            (U32)shuffle(load_packed(packed + x * packing.pixel_bytes, packing.pixel_bytes), order);
        bits = packing.whole_bytes ? bits : scale_channels(bits, packing);
        store(pixels + 4 * x, (U8)(bits | packing.constant));
    }
}
