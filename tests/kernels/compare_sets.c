// Gives the same random input to the reference and to each vector instruction set of this
// processor, and prints for each set how many results were alike. Buffers end at an unreadable
// page, so a kernel that oversteps one crashes. Being plain C, this also runs under an emulator.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

#include "kernels/kernels.h"

enum {
    MAX_BYTES = 1 << 21,
    MAX_LEVELS = 10
};

typedef struct Case {
    size_t width, height;
    int variant;
} Case;

// Runs a kernel on random input, and returns the size of the result that it left in `result`.
typedef size_t Kernel(Case);

static uint8_t *input_end, *output_end, result[MAX_BYTES];
static uint64_t random_state;

static uint32_t random_bits(void) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(random_state >> 32);
}

static uint8_t *end_of_new_buffer(void) {
#ifdef _WIN32
    uint8_t *start = VirtualAlloc(NULL, 2 * MAX_BYTES, MEM_RESERVE, PAGE_NOACCESS);
    VirtualAlloc(start, MAX_BYTES, MEM_COMMIT, PAGE_READWRITE);
#else
    uint8_t *start = mmap(NULL, 2 * MAX_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(start, MAX_BYTES, PROT_READ | PROT_WRITE);
#endif
    return start + MAX_BYTES;
}

// A third of the bytes are extremes, which makes equal end points, black and dark pixels common.
static uint8_t *random_input(size_t size) {
    static const uint8_t extremes[] = {0, 0, 0, 1, 10, 127, 128, 129, 255, 255};
    for (uint8_t *byte = input_end - size; byte < input_end; byte++) {
        *byte = random_bits() % 3 ? (uint8_t)random_bits() : extremes[random_bits() % 10];
    }
    return input_end - size;
}

static size_t keep(const uint8_t *output, size_t size) {
    memcpy(result, output, size);
    return size;
}

static size_t decode(Case c) {
    PxBlockFormat format = (PxBlockFormat)c.variant;
    size_t count = ((c.width + 3) / 4) * ((c.height + 3) / 4);
    size_t size = c.width * c.height * (format == PX_BC6H || format == PX_BC6H_SIGNED ? 8 : 4);
    uint8_t *blocks = random_input(count * px_block_bytes(format));
    for (size_t i = 0; format == PX_BC7 && i < count; i++) {
        blocks[16 * i] = (uint8_t)((random_bits() | 1) << random_bits() % 9); // each mode as often
    }
    px_decode_blocks(format, blocks, c.width, c.height, memset(output_end - size, c.variant, size));
    return keep(output_end - size, size);
}

static size_t make_mips(Case c) {
    uint8_t *levels[MAX_LEVELS + 1] = {random_input(4 * c.width * c.height)}, *start = output_end;
    size_t count = 0;
    for (size_t width = c.width, height = c.height; width * height > 1;) {
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
        levels[++count] = start -= 4 * width * height;
    }
    memset(start, 0, (size_t)(output_end - start));
    px_make_mips(levels, count, c.width, c.height, c.variant);
    return keep(start, (size_t)(output_end - start));
}

static size_t set_alpha(Case c) {
    void (*const rules[])(uint8_t *, size_t) = {px_make_opaque, px_mask_black,
                                                px_alpha_from_brightness};
    uint8_t *pixels = random_input(4 * c.width * c.height);
    rules[c.variant](pixels, c.width * c.height);
    return keep(pixels, 4 * c.width * c.height);
}

static size_t see_through(Case c) {
    size_t count = c.width * c.height;
    uint8_t *pixels = random_input(4 * count);
    px_make_opaque(pixels, count);
    pixels[4 * (random_bits() % count) + 3] -= (uint8_t)c.variant;
    result[0] = px_see_through(pixels, count);
    return 1;
}

static size_t unpack(Case c) {
    size_t pixel_bytes = 1 + c.variant % 4, pitch = c.width * pixel_bytes + random_bits() % 3;
    uint32_t masks[4];
    for (int channel = 0; channel < 4; channel++) {
        uint64_t run = (1ull << random_bits() % 33) - 1;
        masks[channel] = (uint32_t)(c.variant < 4 ? run << random_bits() % (8 * pixel_bytes)
                                                  : 255ull << 8 * (random_bits() % 5));
    }
    uint8_t *packed = random_input(pitch * (c.height - 1) + c.width * pixel_bytes);
    size_t size = 4 * c.width * c.height;
    px_unpack(packed, pitch, pixel_bytes, masks, c.width, c.height, false,
              memset(output_end - size, 0, size));
    return keep(output_end - size, size);
}

static bool agrees(PxInstructionSet set, Kernel *kernel, Case c) {
    static uint8_t expected[MAX_BYTES];
    uint64_t seed = random_state;
    px_use_instruction_set(PX_PORTABLE);
    size_t size = kernel(c);
    memcpy(expected, result, size);
    random_state = seed;
    px_use_instruction_set(set);
    return kernel(c) == size && memcmp(expected, result, size) == 0;
}

static void compare(PxInstructionSet set, const char *set_name) {
    static const size_t sizes[][2] = {{1, 1},   {2, 7},    {1, 70},   {70, 1},   {15, 4},
                                      {16, 3},  {33, 33},  {63, 5},   {64, 4},   {65, 9},
                                      {128, 8}, {131, 66}, {200, 13}, {512, 256}};
    static const struct {
        const char *name;
        Kernel *run;
        int variants;
    } kernels[] = {{"decode", decode, PX_BC7 + 1},
                   {"make_mips", make_mips, 2},
                   {"set_alpha", set_alpha, 3},
                   {"see_through", see_through, 2},
                   {"unpack", unpack, 8}};
    int alike = 0;
    for (size_t k = 0; k < sizeof kernels / sizeof *kernels; k++) {
        for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
            for (Case c = {sizes[s][0], sizes[s][1], 0}; c.variant < kernels[k].variants;
                 c.variant++) {
                if (agrees(set, kernels[k].run, c)) {
                    alike++;
                } else {
                    fprintf(stderr, "%s differs: %s %d at %zu x %zu\n", set_name, kernels[k].name,
                            c.variant, c.width, c.height);
                }
            }
        }
    }
    printf("%s %d\n", set_name, alike);
}

int main(void) {
    static const char *const names[] = {
        [PX_NEON] = "NEON", [PX_AVX2] = "AVX2", [PX_AVX512] = "AVX512"};
    input_end = end_of_new_buffer();
    output_end = end_of_new_buffer();
    for (PxInstructionSet set = PX_NEON; set < PX_INSTRUCTION_SET_COUNT; set++) {
        if (px_has_instruction_set(set)) {
            compare(set, names[set]);
        }
    }
    return 0;
}
