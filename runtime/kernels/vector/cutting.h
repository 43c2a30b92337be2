// Cutting fields out of blocks of BC6H and BC7, one block to a lane.
#ifndef KERNELS_VECTOR_CUTTING_H
#define KERNELS_VECTOR_CUTTING_H

#include "bptc_tables.h"
#include "lanes.h"

// Applies the PxBitCut that lies at `offset` in each lane's table.
INLINE U8 cut(U8 blocks, const void *const tables[LANES], size_t offset) {
    U16 even = (U16)shuffle(blocks, load_lanes(tables, offset + offsetof(PxBitCut, windows[0])));
    U16 odd = (U16)shuffle(blocks, load_lanes(tables, offset + offsetof(PxBitCut, windows[1])));
    even *= (U16)load_lanes(tables, offset + offsetof(PxBitCut, factors[0]));
    odd *= (U16)load_lanes(tables, offset + offsetof(PxBitCut, factors[1]));
    return (U8)(even >> 8 | (odd & 0xFF00)) & load_lanes(tables, offset + offsetof(PxBitCut, mask));
}

#endif
