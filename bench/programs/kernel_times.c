// Prints the fewest cycles a pixel that each kernel takes, with the best instruction set.
#include <stdio.h>
#include <string.h>

#include "kernels/kernels.h"

enum {
    SIDE = 512,
    PIXELS = SIDE * SIDE,
    MIP_LEVELS = 9,
    TURNS = 40,
};

static _Alignas(64) uint8_t input[8 * PIXELS], output[8 * PIXELS];

#define TIME(name, call)                                                                           \
    do {                                                                                           \
        uint64_t fewest = UINT64_MAX;                                                              \
        for (int turn = 0; turn < TURNS; turn++) {                                                 \
            uint64_t start = __builtin_ia32_rdtsc();                                               \
            call;                                                                                  \
            uint64_t cycles = __builtin_ia32_rdtsc() - start;                                      \
            fewest = cycles < fewest ? cycles : fewest;                                            \
        }                                                                                          \
        printf("%s\t%f\n", name, (double)fewest / PIXELS);                                         \
    } while (0)

static void set_png_filter(uint8_t filter) {
    for (int row = 0; row < SIDE; row++) {
        input[row * (4 * SIDE + 1)] = filter;
    }
}

int main(void) {
    uint64_t state = 1;
    for (size_t index = 0; index < sizeof input; index++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        input[index] = (uint8_t)(state >> 56);
    }
    TIME("BC1", px_decode_blocks(PX_BC1, input, SIDE, SIDE, output));
    TIME("BC2", px_decode_blocks(PX_BC2, input, SIDE, SIDE, output));
    TIME("BC3", px_decode_blocks(PX_BC3, input, SIDE, SIDE, output));
    TIME("BC4", px_decode_blocks(PX_BC4, input, SIDE, SIDE, output));
    TIME("BC5", px_decode_blocks(PX_BC5, input, SIDE, SIDE, output));
    TIME("BC6H", px_decode_blocks(PX_BC6H, input, SIDE, SIDE, output));
    TIME("BC7", px_decode_blocks(PX_BC7, input, SIDE, SIDE, output));

    uint8_t *levels[MIP_LEVELS + 1] = {input, output};
    for (int level = 1; level < MIP_LEVELS; level++) {
        levels[level + 1] = levels[level] + (4 * PIXELS >> 2 * level);
    }
    TIME("Mip chain", px_make_mips(levels, MIP_LEVELS, SIDE, SIDE, false));
    TIME("Mip chain, sRGB", px_make_mips(levels, MIP_LEVELS, SIDE, SIDE, true));

    TIME("Mask", px_mask_black(output, PIXELS));
    TIME("Alpha from brightness", px_alpha_from_brightness(output, PIXELS));
    memset(output, 255, sizeof output);
    TIME("Search for see-through pixels", px_see_through(output, PIXELS));
    const uint32_t masks[] = {0xF800, 0x07E0, 0x001F, 0};
    TIME("Unpack 5:6:5", px_unpack(input, 2 * SIDE, 2, masks, SIDE, SIDE, false, output));
    set_png_filter(4);
    static uint8_t last_row[4 * SIDE];
    const PxRows rows = {
        PX_PNG, input, SIDE, SIDE, 4 * SIDE + 1, .pixel_bytes = 4, .last_row = last_row};
    const PxLevel top = {output, SIDE, SIDE, 4 * SIDE};
    uint8_t *scratch = output + 4 * PIXELS;
    TIME("PNG rows, Paeth", px_make_levels(&rows, PX_KEEP_ALPHA, false, &top, 1, scratch));
    return 0;
}
