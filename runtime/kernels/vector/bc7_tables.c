#include "bc7_tables.h"

#include "bptc.h"

enum {
    MODES = 8,
    MAX_VARIANTS = 8,
    MAX_PARTITIONS = 64,
    SECOND_WEIGHTS = 8, // where they start
};

const PxBc7Layout *px_bc7_layouts[256];

static PxBc7Layout layouts[MODES][MAX_VARIANTS];
static PxShape shapes[MODES][MAX_PARTITIONS];

static int end_points_start(int number, PxBc7Mode mode) {
    return number + 1 + mode.partition_bits + mode.rotation_bits + mode.selector_bits;
}

static int indices_start(int number, PxBc7Mode mode) {
    int end_point_bits = 2 * mode.subsets * (3 * mode.color_bits + mode.alpha_bits);
    return end_points_start(number, mode) + end_point_bits + mode.low_bits;
}

// Describes the stored `channel`, which a rotation may move to another `place`.
static void describe_channel(PxBc7Layout *layout, int number, int channel, int place,
                             bool second_index) {
    PxBc7Mode mode = px_bc7_modes[number];
    int ends = 2 * mode.subsets, width = channel < 3 ? mode.color_bits : mode.alpha_bits;
    int start = end_points_start(number, mode) + channel * ends * mode.color_bits;
    for (int end = 0; end < ends; end++) {
        px_cut_bits(&layout->end_points[end % 2], 4 + end / 2 * 4 + place, start + end * width,
                    width, 8 - width);
    }
    for (int slot = 0; slot < 4; slot++) {
        int half = 2 * slot + place / 2;
        layout->constants[4 * slot + place] = width ? 0 : 255;
        layout->widenings[place % 2][half] =
            (uint16_t)(256 + (width ? 256 >> (width + (mode.low_bits > 0)) : 0));
        layout->weight_of[place % 2][2 * half] = PX_NO_BYTE;
        layout->weight_of[place % 2][2 * half + 1] = (uint8_t)(2 * slot + second_index);
    }
}

static void describe_second_indices(PxBc7Layout *layout, int position, int index_bits) {
    for (int pixel = 0; pixel < 16; pixel++) {
        int width = index_bits - (pixel == 0), byte = 8 + pixel / 8 * 4 + pixel % 4;
        px_cut_bits(&layout->end_points[pixel / 4 % 2], byte, position, width, 0);
        layout->constants[byte] = SECOND_WEIGHTS;
        position += width;
    }
    px_describe_weights(layout->weights + SECOND_WEIGHTS, index_bits);
}

static void describe_layout(PxBc7Layout *layout, int number, int rotation, bool selector) {
    PxBc7Mode mode = px_bc7_modes[number];
    for (int channel = 0; channel < 4; channel++) {
        int place = px_bc7_place(channel, rotation);
        bool second_index = mode.second_index_bits && (channel == 3) != selector;
        describe_channel(layout, number, channel, place, second_index);
    }
    int indices = indices_start(number, mode);
    for (int end = 0; mode.low_bits && end < 2 * mode.subsets; end++) {
        int position = indices - mode.low_bits + (mode.low_bits == mode.subsets ? end / 2 : end);
        px_cut_bits(&layout->end_points[end % 2], end / 2, position, 1, 7 - mode.color_bits);
    }
    px_describe_weights(layout->weights, mode.index_bits);
    if (mode.second_index_bits) {
        describe_second_indices(layout, indices + 16 * mode.index_bits - 1, mode.second_index_bits);
    }
    for (int index = 0; index < 16; index++) {
        layout->weights[index] = (uint8_t)(-2 * layout->weights[index]);
    }
    layout->shapes = shapes[number];
    layout->partition_shift = (uint8_t)(number + 1);
    layout->partition_mask = (uint8_t)((1 << mode.partition_bits) - 1);
}

void px_bc7_fill_tables(void) {
    // With every mask empty, a block of no mode comes out as see-through black.
    static const PxBc7Layout no_mode = {.shapes = shapes[0]};
    px_bc7_layouts[0] = &no_mode;

    for (int number = 0; number < MODES; number++) {
        PxBc7Mode mode = px_bc7_modes[number];
        int variants = 1 << (mode.rotation_bits + mode.selector_bits);
        for (int variant = 0; variant < variants; variant++) {
            describe_layout(&layouts[number][variant], number, variant % 4, variant / 4);
        }
        for (int partition = 0; partition < 1 << mode.partition_bits; partition++) {
            px_describe_shape(&shapes[number][partition], indices_start(number, mode),
                              mode.index_bits, px_partition(mode.subsets, partition));
        }
        for (int byte = 1 << number; byte < 256; byte += 2 << number) {
            px_bc7_layouts[byte] = &layouts[number][(byte >> (number + 1)) % variants];
        }
    }
}
