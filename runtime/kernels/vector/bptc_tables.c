#include "bptc_tables.h"

#include "bptc.h"

void px_cut_bits(PxBitCut *cut, int target, int position, int width, int shift) {
    int start = position - shift;
    for (int i = 0; i < 2; i++) {
        int byte = (start >> 3) + i;
        cut->windows[target % 2][target / 2 * 2 + i] =
            byte >= 0 && byte < 16 ? (uint8_t)byte : PX_NO_BYTE;
    }
    cut->factors[target % 2][target / 2] = (uint16_t)(256 >> (start & 7));
    cut->mask[target] = (uint8_t)(((1 << width) - 1) << shift);
}

void px_describe_shape(PxShape *shape, int position, int index_bits, const char *partition) {
    for (int i = 0; i < 16; i++) {
        int width = index_bits - px_is_anchor(partition[i]);
        px_cut_bits(&shape->indices, i, position, width, 0);
        shape->subset_slots[i] = (uint8_t)(4 * px_subset(partition[i]));
        position += width;
    }
}

void px_describe_weights(uint8_t *weights, int index_bits) {
    for (int index = 0; index < 1 << index_bits; index++) {
        weights[index] = (uint8_t)px_weight(index, index_bits);
    }
}
