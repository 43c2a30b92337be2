// In BC7's mode 6 the lowest bit of an end point is that of all four channels, so encoders give up
// an alpha of 255 for a closer colour. This takes that back, at a cost of about 0.3 dB.
#include "bptc.h"

enum {
    MODE_6 = 1 << 6,
    FIELD_BITS = 7,
    FIELD_MASK = 127
};

#define FULL_ALPHAS_AND_LOW_BIT (~0ull << 49)

// Moves each even value away from the other end point, so that the line still covers its colours.
static void read_odd_ends(const uint8_t *block, int ends[2][3]) {
    uint64_t first_word = px_load64(block);
    int low_bits[2] = {(int)(first_word >> 63), block[8] & 1};
    for (int channel = 0; channel < 3; channel++) {
        int values[2];
        for (int end = 0; end < 2; end++) {
            int field = first_word >> FIELD_BITS * (1 + 2 * channel + end) & FIELD_MASK;
            values[end] = 2 * field + low_bits[end];
        }
        int lower = values[0] > values[1];
        ends[lower][channel] = values[lower] ? (values[lower] - 1) | 1 : 1;
        ends[!lower][channel] = values[!lower] | 1;
    }
}

static uint64_t nearest_indices(int ends[2][3], const uint32_t texels[16]) {
    float along[16] = {0}, length = 0;
    for (int channel = 0; channel < 3; channel++) {
        float direction = (float)(ends[1][channel] - ends[0][channel]);
        length += direction * direction;
        for (int i = 0; i < 16; i++) {
            along[i] +=
                direction * (float)((int)(texels[i] >> 8 * channel & 255) - ends[0][channel]);
        }
    }
    float scale = length > 0 ? 15 / length : 0;
    uint64_t indices = 0;
    for (int i = 0; i < 16; i++) {
        int index = (int)(along[i] * scale + 0.5f);
        indices |= (uint64_t)(index < 0 ? 0 : index > 15 ? 15 : index) << 4 * i;
    }
    return indices;
}

static void make_block_opaque(uint8_t *block, const uint32_t texels[16]) {
    int ends[2][3];
    read_odd_ends(block, ends);
    uint64_t indices = nearest_indices(ends, texels);
    int swap = indices >> 3 & 1; // the first index has no room for its top bit
    indices = swap ? ~indices : indices;
    uint64_t words[2] = {MODE_6 | FULL_ALPHAS_AND_LOW_BIT,
                         (indices & ~15ull) | (indices & 7) << 1 | 1};
    for (int field = 0; field < 6; field++) {
        words[0] |= (uint64_t)(ends[field % 2 ^ swap][field / 2] / 2) << FIELD_BITS * (1 + field);
    }
    memcpy(block, words, sizeof words);
}

void px_keep_bc7_opaque(uint8_t *blocks, const uint8_t *pixels, size_t width, size_t height) {
    for (size_t y = 0; y < height; y += 4) {
        for (size_t x = 0; x < width; x += 4, blocks += 16) {
            bool is_opaque = !(~px_load64(blocks) & FULL_ALPHAS_AND_LOW_BIT) && blocks[8] & 1;
            if ((blocks[0] & FIELD_MASK) != MODE_6 || is_opaque) {
                continue;
            }
            uint32_t texels[16];
            for (size_t row = 0; row < 4; row++) {
                memcpy(texels + 4 * row, pixels + 4 * ((y + row) * width + x), 16);
            }
            if (!px_see_through((const uint8_t *)texels, 16)) {
                make_block_opaque(blocks, texels);
            }
        }
    }
}
