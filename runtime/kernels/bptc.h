// The facts of BPTC, the family of BC6H and BC7, as the Khronos Data Format Specification gives
// them.
#ifndef KERNELS_BPTC_H
#define KERNELS_BPTC_H

#include "loops.h"

// A partition is a letter for each pixel, row by row, that names its subset. A capital marks the
// subset's anchor, the pixel whose index is stored without its top bit.
#define PX_ONE_SUBSET "Aaaaaaaaaaaaaaaa"
extern const char px_two_subsets[64][17];
extern const char px_three_subsets[64][17];

// The widths of a BC7 block's fields, in the order they are stored after the mode's own bits.
typedef struct PxBc7Mode {
    uint8_t subsets;
    uint8_t partition_bits, rotation_bits, selector_bits;
    uint8_t color_bits, alpha_bits;
    uint8_t low_bits; // extra lowest bits: none, one for each subset or one for each end point
    uint8_t index_bits, second_index_bits;
} PxBc7Mode;

// The mode is the number of zeros that a block starts with. With eight it is see-through black.
static const PxBc7Mode px_bc7_modes[8] = {
    {3, 4, 0, 0, 4, 0, 6, 3, 0}, {2, 6, 0, 0, 6, 0, 2, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 4, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 2, 4, 0}, {2, 6, 0, 0, 5, 5, 4, 2, 0},
};

// Where a stored channel ends up. A rotation has alpha trade places with red, green or blue.
PX_INLINE int px_bc7_place(int channel, int rotation) {
    return rotation && channel == 3 ? rotation - 1 : channel == rotation - 1 ? 3 : channel;
}

typedef struct PxBits {
    unsigned __int128 unread;
} PxBits;

PX_INLINE PxBits px_block_bits(const uint8_t *block) {
    return (PxBits){(unsigned __int128)px_load64(block + 8) << 64 | px_load64(block)};
}

PX_INLINE int px_read_bits(PxBits *bits, int count) {
    int value = (int)bits->unread & ((1 << count) - 1);
    bits->unread >>= count;
    return value;
}

PX_INLINE const char *px_partition(int subsets, int number) {
    return subsets == 1 ? PX_ONE_SUBSET
                        : (subsets == 2 ? px_two_subsets : px_three_subsets)[number];
}

PX_INLINE int px_subset(char letter) {
    return (letter & 3) - 1;
}

PX_INLINE bool px_is_anchor(char letter) {
    return letter < 'a';
}

// How far an index lies from the first end point towards the second, in 64ths.
PX_INLINE int px_weight(int index, int index_bits) {
    int last = (1 << index_bits) - 1;
    return (64 * index + last / 2) / last;
}

PX_INLINE int px_interpolate(int first, int second, int weight) {
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

#endif
