// The reference for BC6H, which decodes to half floats.
#include "bc6h_modes.h"
#include "bptc.h"

static int sign_extend(int value, int width) {
    int sign = 1 << (width - 1);
    return ((value & (2 * sign - 1)) ^ sign) - sign;
}

// Stretches `width` bits over 16, so that the smallest and largest values stay the extremes.
static int widen(int value, int width) {
    if (width == 16 || value == 0) {
        return value;
    }
    return value >= (1 << width) - 1 ? 0xFFFF : ((value << 16) + 0x8000) >> width;
}

static int widen_signed(int value, int width) {
    if (width == 16) {
        return value;
    }
    return value < 0 ? -(widen(-value, width - 1) >> 1) : widen(value, width - 1) >> 1;
}

static void read_end_points(PxBits *bits, const PxBc6hMode *mode, bool is_signed,
                            int end_points[4][3]) {
    int stored[4 * 3] = {0};
    for (const PxBc6hField *field = mode->fields; field->channel; field++) {
        if (field->first <= field->last) {
            stored[field->channel - 1] |= px_read_bits(bits, field->last - field->first + 1)
                                          << field->first;
            continue;
        }
        for (int bit = field->first; bit >= field->last; bit--) {
            stored[field->channel - 1] |= px_read_bits(bits, 1) << bit;
        }
    }
    int width = mode->precision;
    for (int end = 0; end < 2 * mode->subsets; end++) {
        for (int channel = 0; channel < 3; channel++) {
            int value = stored[3 * end + channel];
            if (end > 0 && mode->delta_bits[channel]) {
                value = stored[channel] + sign_extend(value, mode->delta_bits[channel]);
            }
            end_points[end][channel] = is_signed ? widen_signed(sign_extend(value, width), width)
                                                 : widen(value & ((1 << width) - 1), width);
        }
    }
}

// Scales the whole range to end at the largest finite half float.
static uint16_t half_bits(int value, bool is_signed) {
    if (!is_signed) {
        return (uint16_t)(value * 31 >> 6);
    }
    return (uint16_t)(value < 0 ? PX_HALF_SIGN | (-value * 31 >> 5) : value * 31 >> 5);
}

PX_INLINE void paint(PxBits *bits, int end_points[4][3], int subsets, bool is_signed,
                     uint16_t pixels[16][4]) {
    const char *partition = px_partition(subsets, subsets == 2 ? px_read_bits(bits, 5) : 0);
    int index_bits = subsets == 2 ? 3 : 4;
    uint16_t palettes[2][3][16];
    for (int subset = 0; subset < subsets; subset++) {
        for (int channel = 0; channel < 3; channel++) {
            int first = end_points[2 * subset][channel],
                second = end_points[2 * subset + 1][channel];
            for (int index = 0; index < 1 << index_bits; index++) {
                int value = px_interpolate(first, second, px_weight(index, index_bits));
                palettes[subset][channel][index] = half_bits(value, is_signed);
            }
        }
    }
    uint64_t indices = (uint64_t)bits->unread;
    for (int i = 0; i < 16; i++) {
        int width = index_bits - px_is_anchor(partition[i]);
        for (int channel = 0; channel < 3; channel++) {
            pixels[i][channel] =
                palettes[px_subset(partition[i])][channel][indices & ((1u << width) - 1)];
        }
        pixels[i][3] = PX_HALF_ONE;
        indices >>= width;
    }
}

static void decode(PxBlockFormat format, const uint8_t *blocks, size_t count, uint8_t *pixels,
                   size_t pitch) {
    bool is_signed = format == PX_BC6H_SIGNED;
    for (; count; count--, blocks += 16, pixels += 32) {
        PxBits bits = px_block_bits(blocks);
        const PxBc6hMode *mode = &px_bc6h_modes[px_read_bits(&bits, px_bc6h_mode_bits(blocks[0]))];
        int end_points[4][3] = {0};
        read_end_points(&bits, mode, is_signed, end_points);
        uint16_t block[16][4];
        if (mode->subsets == 2) {
            paint(&bits, end_points, 2, is_signed, block);
        } else {
            paint(&bits, end_points, 1, is_signed, block);
        }
        px_store_block(block, sizeof block / 4, pixels, pitch);
    }
}

void px_portable_bc6h(PxLoops *loops) {
    loops->bc6h = decode;
}
