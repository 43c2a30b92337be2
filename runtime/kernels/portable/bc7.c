// The reference for BC7.
#include "bptc.h"

// Reads the end points, two for each subset, and widens them to 8 bits.
static void read_end_points(PxBits *bits, PxBc7Mode mode, int end_points[6][4]) {
    int count = 2 * mode.subsets, low_bits[6];
    int widths[4] = {mode.color_bits, mode.color_bits, mode.color_bits, mode.alpha_bits};
    for (int channel = 0; channel < 4; channel++) {
        for (int end = 0; end < count; end++) {
            end_points[end][channel] = px_read_bits(bits, widths[channel]);
        }
    }
    for (int end = 0; end < count; end++) {
        bool shared = mode.low_bits == mode.subsets && end % 2 == 1;
        low_bits[end] = shared ? low_bits[end - 1] : px_read_bits(bits, mode.low_bits > 0);
    }
    for (int end = 0; end < count; end++) {
        for (int channel = 0; channel < 4; channel++) {
            int value = end_points[end][channel], width = widths[channel];
            if (mode.low_bits) {
                value = value << 1 | low_bits[end];
                width++;
            }
            value <<= 8 - width;
            end_points[end][channel] = widths[channel] ? value | value >> width : 255;
        }
    }
}

static void read_weights(PxBits *bits, const char *partition, int index_bits, int weights[16]) {
    for (int i = 0; i < 16; i++) {
        int index = px_read_bits(bits, index_bits - px_is_anchor(partition[i]));
        weights[i] = px_weight(index, index_bits);
    }
}

static void decode_mode(int number, const uint8_t *block, uint8_t pixels[16][4]) {
    PxBc7Mode mode = px_bc7_modes[number];
    PxBits bits = px_block_bits(block);
    px_read_bits(&bits, number + 1);
    const char *partition = px_partition(mode.subsets, px_read_bits(&bits, mode.partition_bits));
    int rotation = px_read_bits(&bits, mode.rotation_bits);
    int selector = px_read_bits(&bits, mode.selector_bits);

    int end_points[6][4], weights[2][16];
    read_end_points(&bits, mode, end_points);
    read_weights(&bits, partition, mode.index_bits, weights[0]);
    if (mode.second_index_bits) {
        read_weights(&bits, partition, mode.second_index_bits, weights[1]);
    }
    const int *color_weights = weights[selector];
    const int *alpha_weights = weights[mode.second_index_bits ? !selector : 0];

    for (int i = 0; i < 16; i++) {
        const int *first = end_points[2 * px_subset(partition[i])];
        const int *second = end_points[2 * px_subset(partition[i]) + 1];
        for (int channel = 0; channel < 4; channel++) {
            int weight = channel < 3 ? color_weights[i] : alpha_weights[i];
            pixels[i][px_bc7_place(channel, rotation)] =
                (uint8_t)px_interpolate(first[channel], second[channel], weight);
        }
    }
}

static void decode(PxBlockFormat format, const uint8_t *blocks, size_t count, uint8_t *pixels,
                   size_t pitch) {
    (void)format;
    for (; count; count--, blocks += 16, pixels += 16) {
        uint8_t block[16][4] = {0};
        if (blocks[0]) {
            decode_mode(__builtin_ctz(blocks[0]), blocks, block);
        }
        px_store_block(block, sizeof block / 4, pixels, pitch);
    }
}

void px_portable_bc7(PxLoops *loops) {
    loops->bc7 = decode;
}
