// Loops over pixels: decoding, mip levels and alpha rules, each alone and all in one pass.
//
// A picture is rows of RGBA bytes without padding, from the top. No function allocates or keeps a
// pointer, so any number of threads may call them at once. The caller sees to it that
// each buffer is as long as the sizes imply; none has to be aligned.
#ifndef KERNELS_KERNELS_H
#define KERNELS_KERNELS_H

#ifndef BB_CFFI
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#pragma GCC visibility push(default)
#endif

typedef enum PxBlockFormat {
    PX_BC1,
    PX_BC2,
    PX_BC3,
    PX_BC4, // decoded as grey
    PX_BC4_SIGNED,
    PX_BC5, // decoded as a normal map, with blue rebuilt
    PX_BC5_SIGNED,
    PX_BC6H, // decoded as RGBA half floats, eight bytes a pixel
    PX_BC6H_SIGNED,
    PX_BC7,
} PxBlockFormat;

typedef enum PxInstructionSet {
    PX_PORTABLE,
    PX_NEON,
    PX_AVX2,
    PX_AVX512,
    PX_INSTRUCTION_SET_COUNT,
} PxInstructionSet;

// The library starts with the last set that the processor has; all give the same bytes.
bool px_has_instruction_set(PxInstructionSet set);
// For tests and benchmarks: no kernel may be running, and the processor must have the set.
void px_use_instruction_set(PxInstructionSet set);

// The size of one block of 4 x 4 pixels.
size_t px_block_bytes(PxBlockFormat format);
// Blocks at the right and bottom edges may reach beyond the picture.
void px_decode_blocks(PxBlockFormat format, const uint8_t *blocks, size_t width, size_t height,
                      uint8_t *pixels);
// Whether any pixel inside the picture has an alpha below 255.
bool px_blocks_see_through(PxBlockFormat format, const uint8_t *blocks, size_t width,
                           size_t height);

// Mends the BC7 blocks that an encoder made of a picture, so that those of opaque pixels are
// opaque. The sizes are multiples of 4.
void px_keep_bc7_opaque(uint8_t *blocks, const uint8_t *pixels, size_t width, size_t height);

// Makes the `count` levels below `levels[0]`, which is only read. Each is half the size of the one
// above, rounded down but at least 1, and each pixel the rounded mean of 2 x 2. With `srgb`, the
// colours are averaged as linear values.
void px_make_mips(uint8_t *const *levels, size_t count, size_t width, size_t height, bool srgb);

// Whether any alpha is below 255.
bool px_see_through(const uint8_t *pixels, size_t count);
// Sets alpha to 255.
void px_make_opaque(uint8_t *pixels, size_t count);
// Sets alpha to 0 where the colour is pure black, and to 255 elsewhere.
void px_mask_black(uint8_t *pixels, size_t count);
// Sets alpha to the mean of red, green and blue, rounded down.
void px_alpha_from_brightness(uint8_t *pixels, size_t count);

// Reads little-endian pixels of 1 to 4 bytes, in rows `pitch` bytes apart. `masks` select red,
// green, blue and alpha, each scaled to 0..255. A mask of 0 gives 0, or 255 for alpha.
void px_unpack(const uint8_t *packed, size_t pitch, size_t pixel_bytes, const uint32_t masks[4],
               size_t width, size_t height, bool bottom_up, uint8_t *pixels);

typedef enum PxCoding {
    PX_BLOCKS, // of any format but BC6H
    PX_PACKED, // as px_unpack reads them
    PX_PNG,    // inflated rows of 8-bit RGB or RGBA, each after the byte that names its filter
} PxCoding;

// Rows of a picture, as a file has them.
typedef struct PxRows {
    PxCoding coding;
    const uint8_t *bytes;
    size_t width, height;
    size_t pitch; // from one row of pixels or of blocks to the next
    PxBlockFormat format;
    size_t pixel_bytes;
    uint32_t masks[4];
    bool bottom_up;
    uint8_t *last_row; // of PNG: the RGBA of the row before these, or zeros; becomes their last
} PxRows;

typedef enum PxAlphaRule {
    PX_KEEP_ALPHA,
    PX_MASK_BLACK,
    PX_ALPHA_FROM_BRIGHTNESS,
    PX_WHITE_WITH_ALPHA, // the same, and the colour becomes white
} PxAlphaRule;

typedef struct PxLevel {
    uint8_t *bytes;
    size_t width, height, pitch;
} PxLevel;

size_t px_scratch_bytes(size_t width);
// Decodes the rows into the first of `count` levels, applies the rule, and makes the other levels
// as px_make_mips does. It never reads them. False if a PNG row names no filter.
bool px_make_levels(const PxRows *source, PxAlphaRule rule, bool srgb, const PxLevel *levels,
                    size_t count, uint8_t *scratch);

#ifndef BB_CFFI
#pragma GCC visibility pop
#endif

#endif
