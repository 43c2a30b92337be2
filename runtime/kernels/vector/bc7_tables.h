// BC7's modes and partitions, restated as operands for shuffles and multiplications. With these the
// vector decoder treats every block alike and never branches on a mode, which real files mix
// freely.
#ifndef KERNELS_VECTOR_BC7_TABLES_H
#define KERNELS_VECTOR_BC7_TABLES_H

#include <stdint.h>

// Cuts 16 bytes out of a block, each starting at any bit. For the even ones and for the odd: the
// two bytes of the block that each lies in, and the factor that shifts it into the upper of them.
typedef struct PxBitCut {
    _Alignas(16) uint8_t windows[2][16];
    uint16_t factors[2][8];
    uint8_t mask[16];
} PxBitCut;

// What depends on a block's mode and partition.
typedef struct PxBc7Shape {
    PxBitCut indices;
    uint8_t subset_slots[16]; // for each pixel, four times its subset
} PxBc7Shape;

// What depends on a block's mode, rotation and selector. Channels are in their final order.
typedef struct PxBc7Layout {
    // The subsets' first end points, then their second: RGBA each, at the top of their bytes.
    // Byte 12 + subset has the extra lowest bit.
    PxBitCut end_points[2];
    uint8_t opaque[16]; // 255 for a channel that is not stored
    uint16_t widenings[2]
                      [8]; // factors that repeat the top bits below: red and blue, green and alpha
    PxBitCut second_indices;
    uint8_t weights[2][16]; // by first index and by second
    uint8_t weight_of[2]
                     [16]; // shuffles a row's pairs of weights to the channels, as in `widenings`
    const PxBc7Shape *shapes;
    uint8_t partition_shift, partition_mask;
} PxBc7Layout;

// By a block's first byte.
extern const PxBc7Layout *px_bc7_layouts[256];

void px_bc7_fill_tables(void);

#endif
