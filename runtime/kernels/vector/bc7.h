// BC7, one block to a lane, each steered by its own tables. Channels are worked on in 16 bits: red
// and blue in one vector, green and alpha in another.
#include "bc7_tables.h"
#include "cutting.h"

#define OF_LAYOUT(member) load_lanes(layouts, offsetof(PxBc7Layout, member))

typedef struct Channels {
    U16 red_blue, green_alpha;
} Channels;

// One end point of each subset, at the top of its bytes.
INLINE U8 read_end_points(U8 blocks, const void *const layouts[LANES], size_t offset) {
    U8 stored = cut(blocks, layouts, offset);
    U8 low_bits = shuffle(stored, PATTERN(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2));
    return stored | low_bits | OF_LAYOUT(constants);
}

INLINE Channels widen(U8 tops, const void *const layouts[LANES]) {
    return (Channels){multiply_high((U16)tops << 8, (U16)OF_LAYOUT(widenings[0])),
                      multiply_high((U16)tops & 0xFF00, (U16)OF_LAYOUT(widenings[1]))};
}

// (distance * weight + 32) >> 6, from the distance backwards and -2 * weight in the upper byte.
INLINE U16 advance(U8 distances, U8 weights) {
    return (U16)multiply_rounded((I16)distances, (I16)weights);
}

INLINE void decode_bc7_lanes(const uint8_t *bytes, uint8_t *pixels, size_t pitch) {
    const void *layouts[LANES], *shapes[LANES];
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        uint32_t head = px_load32(bytes + 16 * lane);
        const PxBc7Layout *layout = px_bc7_layouts[head & 255];
        layouts[lane] = layout;
        shapes[lane] = &layout->shapes[head >> layout->partition_shift & layout->partition_mask];
    }
    U8 blocks = load(bytes);
    U8 firsts = read_end_points(blocks, layouts, offsetof(PxBc7Layout, end_points[0]));
    U8 seconds = read_end_points(blocks, layouts, offsetof(PxBc7Layout, end_points[1]));
    Channels from = widen(firsts, layouts), to = widen(seconds, layouts);
    U8 starts = (U8)(from.red_blue | from.green_alpha << 8);
    U8 red_blue_distances = (U8)(from.red_blue - to.red_blue);
    U8 green_alpha_distances = (U8)(from.green_alpha - to.green_alpha);

    U8 first = shuffle(OF_LAYOUT(weights), cut(blocks, shapes, offsetof(PxShape, indices)));
    U8 second = shuffle(OF_LAYOUT(weights), (U8)zip32_high((U32)firsts, (U32)seconds));
    U8 subset_slots = load_lanes(shapes, offsetof(PxShape, subset_slots));
    U8 red_blue_weight_of = OF_LAYOUT(weight_of[0]),
       green_alpha_weight_of = OF_LAYOUT(weight_of[1]);

    UNROLLED for (uint8_t y = 0; y < 4; y++) {
        U8 row = PATTERN(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3) + (uint8_t)(4 * y);
        U8 slots = shuffle(subset_slots, row) + (U8)all32(0x07060504);
        U8 weights = y < 2 ? zip8_low(first, second) : zip8_high(first, second);
        uint8_t skip = y % 2 * 8;
        U16 red_blue = advance(shuffle(red_blue_distances, slots),
                               shuffle(weights, red_blue_weight_of + skip));
        U16 green_alpha = advance(shuffle(green_alpha_distances, slots),
                                  shuffle(weights, green_alpha_weight_of + skip));
        // Every channel ends within 0..255, so the borrows of negative steps cancel out.
        store(pixels + y * pitch,
              (U8)((U16)shuffle(starts, slots) + red_blue + (green_alpha << 8)));
    }
}

TARGET static void decode_bc7(PxBlockFormat format, const uint8_t *blocks, size_t count,
                              uint8_t *pixels, size_t pitch) {
    (void)format;
    for (size_t done = 0; done < count; done += LANES) {
        decode_bc7_lanes(blocks + 16 * done, pixels + 16 * done, pitch);
    }
}
