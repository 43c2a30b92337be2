// The reference for BC6H, which decodes to half floats.
#include "bptc.h"

enum {
    HALF_ONE = 0x3C00,
    HALF_SIGN = 0x8000
};

// A channel of one of the four end points.
enum {
    NONE,
    R0,
    G0,
    B0,
    R1,
    G1,
    B1,
    R2,
    G2,
    B2,
    R3,
    G3,
    B3
};

// Some bits of a channel, stored from `first` to `last`, upwards or downwards.
typedef struct Field {
    uint8_t channel, last, first;
} Field;

typedef struct Mode {
    uint8_t subsets; // 0 for a reserved mode, which is black
    uint8_t precision;
    uint8_t delta_bits[3]; // if not 0, the other end points are differences from the first
    Field fields[23];
} Mode;

// clang-format off
static const Mode modes[32] = {
    [0] = {2, 10, {5, 5, 5}, {
        {G2, 4, 4}, {B2, 4, 4}, {B3, 4, 4}, {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 4, 0},
        {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1},
        {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    [1] = {2, 7, {6, 6, 6}, {
        {G2, 5, 5}, {G3, 5, 4}, {R0, 6, 0}, {B3, 1, 0}, {B2, 4, 4}, {G0, 6, 0}, {B2, 5, 5},
        {B3, 2, 2}, {G2, 4, 4}, {B0, 6, 0}, {B3, 3, 3}, {B3, 4, 5}, {R1, 5, 0}, {G2, 3, 0},
        {G1, 5, 0}, {G3, 3, 0}, {B1, 5, 0}, {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}},
    [2] = {2, 11, {5, 4, 4}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 4, 0}, {R0, 10, 10}, {G2, 3, 0}, {G1, 3, 0},
        {G0, 10, 10}, {B3, 0, 0}, {G3, 3, 0}, {B1, 3, 0}, {B0, 10, 10}, {B3, 1, 1}, {B2, 3, 0},
        {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    [6] = {2, 11, {4, 5, 4}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 10}, {G3, 4, 4}, {G2, 3, 0},
        {G1, 4, 0}, {G0, 10, 10}, {G3, 3, 0}, {B1, 3, 0}, {B0, 10, 10}, {B3, 1, 1}, {B2, 3, 0},
        {R2, 3, 0}, {B3, 0, 0}, {B3, 2, 2}, {R3, 3, 0}, {G2, 4, 4}, {B3, 3, 3}}},
    [10] = {2, 11, {4, 4, 5}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 10}, {B2, 4, 4}, {G2, 3, 0},
        {G1, 3, 0}, {G0, 10, 10}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B0, 10, 10}, {B2, 3, 0},
        {R2, 3, 0}, {B3, 2, 1}, {R3, 3, 0}, {B3, 3, 4}}},
    [14] = {2, 9, {5, 5, 5}, {
        {R0, 8, 0}, {B2, 4, 4}, {G0, 8, 0}, {G2, 4, 4}, {B0, 8, 0}, {B3, 4, 4}, {R1, 4, 0},
        {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1},
        {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    [18] = {2, 8, {6, 5, 5}, {
        {R0, 7, 0}, {G3, 4, 4}, {B2, 4, 4}, {G0, 7, 0}, {B3, 2, 2}, {G2, 4, 4}, {B0, 7, 0},
        {B3, 4, 3}, {R1, 5, 0}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0},
        {B3, 1, 1}, {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}},
    [22] = {2, 8, {5, 6, 5}, {
        {R0, 7, 0}, {B3, 0, 0}, {B2, 4, 4}, {G0, 7, 0}, {G2, 4, 5}, {B0, 7, 0}, {G3, 5, 5},
        {B3, 4, 4}, {R1, 4, 0}, {G3, 4, 4}, {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 4, 0},
        {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    [26] = {2, 8, {5, 5, 6}, {
        {R0, 7, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 7, 0}, {B2, 5, 5}, {G2, 4, 4}, {B0, 7, 0},
        {B3, 4, 5}, {R1, 4, 0}, {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0},
        {B1, 5, 0}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    [30] = {2, 6, {0, 0, 0}, {
        {R0, 5, 0}, {G3, 4, 4}, {B3, 1, 0}, {B2, 4, 4}, {G0, 5, 0}, {G2, 5, 5}, {B2, 5, 5},
        {B3, 2, 2}, {G2, 4, 4}, {B0, 5, 0}, {G3, 5, 5}, {B3, 3, 3}, {B3, 4, 5}, {R1, 5, 0},
        {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 5, 0}, {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}},
    [3] = {1, 10, {0, 0, 0}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 9, 0}, {G1, 9, 0}, {B1, 9, 0}}},
    [7] = {1, 11, {9, 9, 9}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 8, 0}, {R0, 10, 10}, {G1, 8, 0}, {G0, 10, 10},
        {B1, 8, 0}, {B0, 10, 10}}},
    [11] = {1, 12, {8, 8, 8}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 7, 0}, {R0, 10, 11}, {G1, 7, 0}, {G0, 10, 11},
        {B1, 7, 0}, {B0, 10, 11}}},
    [15] = {1, 16, {4, 4, 4}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 15}, {G1, 3, 0}, {G0, 10, 15},
        {B1, 3, 0}, {B0, 10, 15}}},
};
// clang-format on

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

static void read_end_points(PxBits *bits, const Mode *mode, bool is_signed, int end_points[4][3]) {
    int stored[B3 + 1] = {0};
    for (const Field *field = mode->fields; field->channel != NONE; field++) {
        if (field->first <= field->last) {
            stored[field->channel] |= px_read_bits(bits, field->last - field->first + 1)
                                      << field->first;
            continue;
        }
        for (int bit = field->first; bit >= field->last; bit--) {
            stored[field->channel] |= px_read_bits(bits, 1) << bit;
        }
    }
    int width = mode->precision;
    for (int end = 0; end < 2 * mode->subsets; end++) {
        for (int channel = 0; channel < 3; channel++) {
            int value = stored[R0 + 3 * end + channel];
            if (end > 0 && mode->delta_bits[channel]) {
                value = stored[R0 + channel] + sign_extend(value, mode->delta_bits[channel]);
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
    return (uint16_t)(value < 0 ? HALF_SIGN | (-value * 31 >> 5) : value * 31 >> 5);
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
        pixels[i][3] = HALF_ONE;
        indices >>= width;
    }
}

static void decode(PxBlockFormat format, const uint8_t *blocks, size_t count, uint8_t *pixels,
                   size_t pitch) {
    bool is_signed = format == PX_BC6H_SIGNED;
    for (; count; count--, blocks += 16, pixels += 32) {
        PxBits bits = px_block_bits(blocks);
        const Mode *mode = &modes[px_read_bits(&bits, blocks[0] & 2 ? 5 : 2)];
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
