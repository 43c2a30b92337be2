// BC7's modes, as the vector decoder takes them. See bptc_tables.h.
#ifndef KERNELS_VECTOR_BC7_TABLES_H
#define KERNELS_VECTOR_BC7_TABLES_H

#include "bptc_tables.h"

// What depends on a block's mode, rotation and selector. Channels are in their final order.
typedef struct PxBc7Layout {
    // The subsets' first end points, then their second: RGBA each, at the top of their bytes.
    // Byte 12 + subset has the extra lowest bit.
    PxBitCut end_points[2];
    uint8_t opaque[16]; // 255 for a channel that is not stored
    uint16_t widenings[2]
                      [8]; // factors that repeat the top bits below: red and blue, green and alpha
    PxShape second_indices;
    uint8_t weights[2][16]; // by first index and by second
    uint8_t weight_of[2]
                     [16]; // shuffles a row's pairs of weights to the channels, as in `widenings`
    const PxShape *shapes;
    uint8_t partition_shift, partition_mask;
} PxBc7Layout;

// By a block's first byte.
extern const PxBc7Layout *px_bc7_layouts[256];

void px_bc7_fill_tables(void);

#endif
