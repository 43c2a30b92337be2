// What the tables of BC6H and BC7 share. They restate modes and partitions as operands for shuffles
// and multiplications, so that the vector decoders treat every block alike and never branch on a
// mode, which real files mix freely.
#ifndef KERNELS_VECTOR_BPTC_TABLES_H
#define KERNELS_VECTOR_BPTC_TABLES_H

#include <stdint.h>

enum {
    PX_NO_BYTE = 0x80
};

// Cuts 16 bytes out of a block, each starting at any bit. For the even ones and for the odd: the
// two bytes of the block that each lies in, and the factor that shifts it into the upper of them.
typedef struct PxBitCut {
    _Alignas(16) uint8_t windows[2][16];
    uint16_t factors[2][8];
    uint8_t mask[16];
} PxBitCut;

// What depends on a block's mode and partition.
typedef struct PxShape {
    PxBitCut indices;
    uint8_t subset_slots[16]; // for each pixel, four times its subset
} PxShape;

// Has byte `target` take the `width` bits from `position` on, moved up by `shift`.
void px_cut_bits(PxBitCut *cut, int target, int position, int width, int shift);
// The indices start at bit `position`.
void px_describe_shape(PxShape *shape, int position, int index_bits, const char *partition);
void px_describe_weights(uint8_t *weights, int index_bits);

#endif
