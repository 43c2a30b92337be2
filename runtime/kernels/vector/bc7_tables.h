// BC7's modes, as the vector decoder takes them. See bptc_tables.h.
#ifndef KERNELS_VECTOR_BC7_TABLES_H
#define KERNELS_VECTOR_BC7_TABLES_H

#include "bptc_tables.h"

// What depends on a block's mode, rotation and selector. Channels are in their final order.
typedef struct PxBc7Layout {
    // The subsets' first end points, then their second: RGBA each from byte 4 on, at the top of
    // their bytes. Byte `subset` has the extra lowest bit. A mode with second indices has only one
    // subset, so they take the place of the others: rows 0 and 2 in the first cut, 1 and 3 in the
    // second.
    PxBitCut end_points[2];
    uint8_t constants[16]; // 255 for a channel that is not stored, and 8 for a second index
    // Factors that repeat the top bits below: for red and blue, and for green and alpha.
    uint16_t widenings[2][8];
    uint8_t weights[16]; // times -2, which just fits a byte
    // Shuffles a row's pairs of weights to the channels, as in `widenings`.
    uint8_t weight_of[2][16];
    const PxShape *shapes;
    uint8_t partition_shift, partition_mask;
} PxBc7Layout;

// By a block's first byte.
extern const PxBc7Layout *px_bc7_layouts[256];

void px_bc7_fill_tables(void);

#endif
