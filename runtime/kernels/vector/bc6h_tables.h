// BC6H's modes, as the vector decoder takes them. See bptc_tables.h.
#ifndef KERNELS_VECTOR_BC6H_TABLES_H
#define KERNELS_VECTOR_BC6H_TABLES_H

#include "bptc_tables.h"

enum {
    PX_MOST_PIECES = 8, // which only the modes that store bits backwards need
    PX_USUAL_FIRST_PIECES = 3,
    PX_SECOND_PIECES = 6,
};

// Some of the scattered bits of eight channels. Each channel's 16 bits take two bytes of the block,
// and are rotated left by the power of two in its factor.
typedef struct PxPiece {
    _Alignas(16) uint8_t windows[16];
    uint16_t factors[8], mask[8];
} PxPiece;

// One end point of each subset: red, green, blue and an unused channel.
typedef struct PxBc6hEnds {
    PxPiece pieces[PX_MOST_PIECES];
    uint16_t delta_signs[8]; // the top bit of a channel that is a difference
    uint8_t bases[16];       // shuffles the first end point to those channels
} PxBc6hEnds;

typedef struct PxBc6hLayout {
    PxBc6hEnds ends[2];
    uint16_t steps[8];      // the lowest bit of an end point, once that is at the top of 16
    uint16_t largest[2][8]; // from there on, it stands for the extreme: unsigned, and signed
    uint8_t weights[16];
    const PxShape *shapes;
    uint8_t partition_mask, first_piece_count;
} PxBc6hLayout;

// By a block's first five bits.
extern const PxBc6hLayout *px_bc6h_layouts[32];

void px_bc6h_fill_tables(void);

#endif
