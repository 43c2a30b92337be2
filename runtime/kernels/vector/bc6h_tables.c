#include "bc6h_tables.h"

#include "bc6h_modes.h"
#include "bptc.h"

enum {
    MODES = 32,
    PARTITIONS = 32,
    INDICES_OF_ONE_SUBSET = 65,
    INDICES_OF_TWO_SUBSETS = 82,
};

const PxBc6hLayout *px_bc6h_layouts[MODES];

static PxBc6hLayout layouts[MODES];
static PxShape one_subset, two_subsets[PARTITIONS];

// Has the first piece that can do so move the block's bit `position` to a `bit` of a channel.
// Returns how many pieces that takes.
static int route_bit(PxPiece *pieces, int slot, int bit, int position) {
    int rotation = (bit - position) & 7, half = ((bit - rotation) & 15) / 8;
    uint16_t factor = (uint16_t)(1 << rotation);
    for (int count = 1;; count++, pieces++) {
        uint8_t *window = &pieces->windows[2 * slot + half];
        if (!pieces->mask[slot]) {
            pieces->factors[slot] = factor;
            memset(&pieces->windows[2 * slot], PX_NO_BYTE, 2);
        }
        if (pieces->factors[slot] == factor && (*window == PX_NO_BYTE || *window == position / 8)) {
            *window = (uint8_t)(position / 8);
            pieces->mask[slot] |= (uint16_t)(1 << bit);
            return count;
        }
    }
}

static void describe_fields(PxBc6hLayout *layout, const PxBc6hField *field, int position) {
    for (; field->channel; field++) {
        int end = (field->channel - 1) / 3, slot = end / 2 * 4 + (field->channel - 1) % 3;
        int step = field->first <= field->last ? 1 : -1;
        for (int bit = field->first; bit != field->last + step; bit += step) {
            int count = route_bit(layout->ends[end % 2].pieces, slot, bit, position++);
            if (end % 2 == 0 && count > layout->first_piece_count) {
                layout->first_piece_count = (uint8_t)count;
            }
        }
    }
}

static void describe_differences(PxBc6hEnds ends[2], const PxBc6hMode *mode) {
    for (int end = 0; end < 4; end++) {
        for (int channel = 0; channel < 4; channel++) {
            int slot = end / 2 * 4 + channel,
                bits = end && channel < 3 ? mode->delta_bits[channel] : 0;
            ends[end % 2].delta_signs[slot] = (uint16_t)((1 << bits) / 2);
            for (int byte = 0; byte < 2; byte++) {
                ends[end % 2].bases[2 * slot + byte] =
                    bits ? (uint8_t)(2 * channel + byte) : PX_NO_BYTE;
            }
        }
    }
}

static void describe_layout(PxBc6hLayout *layout, int number) {
    const PxBc6hMode *mode = &px_bc6h_modes[number];
    describe_fields(layout, mode->fields, px_bc6h_mode_bits(number));
    describe_differences(layout->ends, mode);
    int step = 0x10000 >> mode->precision;
    for (int slot = 0; slot < 8; slot++) {
        layout->steps[slot] = (uint16_t)step;
        layout->largest[0][slot] = (uint16_t)(0x10000 - step);
        layout->largest[1][slot] = (uint16_t)(step == 1 ? 0xFFFF : 0x8000 - step);
    }
    bool is_split = mode->subsets == 2;
    px_describe_weights(layout->weights, is_split ? 3 : 4);
    layout->shapes = is_split ? two_subsets : &one_subset;
    layout->partition_mask = is_split ? PARTITIONS - 1 : 0;
}

void px_bc6h_fill_tables(void) {
    px_describe_shape(&one_subset, INDICES_OF_ONE_SUBSET, 4, PX_ONE_SUBSET);
    for (int partition = 0; partition < PARTITIONS; partition++) {
        px_describe_shape(&two_subsets[partition], INDICES_OF_TWO_SUBSETS, 3,
                          px_partition(2, partition));
    }
    for (int start = 0; start < MODES; start++) {
        int number = start & ((1 << px_bc6h_mode_bits(start)) - 1);
        if (number == start) {
            describe_layout(&layouts[number], number);
        }
        px_bc6h_layouts[start] = &layouts[number];
    }
}
