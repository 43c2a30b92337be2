// The reference for BC1 to BC5. All are built of two kinds of 8-byte part:
//
//   colours: two 5:6:5 end points, then 2 bits a pixel that choose among four colours
//   ramp:    two 8-bit end points, then 3 bits a pixel that choose among eight values
#include <math.h>

#include "loops.h"

static uint32_t widen_565(uint32_t color) {
    uint32_t red = color >> 11, green = color >> 5 & 63, blue = color & 31;
    return (red << 3 | red >> 2) | (green << 2 | green >> 4) << 8 | (blue << 3 | blue >> 2) << 16 |
           PX_OPAQUE;
}

// The value that lies `step` of `steps` along the way from a to b, rounded.
static uint32_t between(uint32_t a, uint32_t b, uint32_t step, uint32_t steps) {
    return (a * (steps - step) + b * step + steps / 2) / steps;
}

static uint32_t color_between(uint32_t a, uint32_t b, uint32_t step, uint32_t steps) {
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        color |= between(a >> shift & 255, b >> shift & 255, step, steps) << shift;
    }
    return color;
}

// Only in BC1 do rising end points mean three colours and a see-through black.
static void read_colors(const uint8_t *part, bool may_see_through, uint32_t pixels[16]) {
    uint32_t first = px_load32(part) & 0xFFFF, second = px_load32(part) >> 16;
    uint32_t a = widen_565(first), b = widen_565(second);
    uint32_t palette[4] = {a, b, color_between(a, b, 1, 3), color_between(a, b, 2, 3)};
    if (may_see_through && first <= second) {
        palette[2] = color_between(a, b, 1, 2);
        palette[3] = 0;
    }
    for (int i = 0; i < 16; i++) {
        pixels[i] = palette[px_load32(part + 4) >> 2 * i & 3];
    }
}

// Stretches -127..127 over 0..255. -128 means the same as -127.
static uint32_t unsigned_end_point(uint8_t byte) {
    int value = (int8_t)byte;
    return (uint32_t)(value >= 0 || value == -128 ? value + 128 : value + 127);
}

static void read_ramp(const uint8_t *part, bool is_signed, uint32_t values[16]) {
    uint32_t a = is_signed ? unsigned_end_point(part[0]) : part[0];
    uint32_t b = is_signed ? unsigned_end_point(part[1]) : part[1];
    uint32_t palette[8] = {a, b, [6] = 0, [7] = 255};
    uint32_t steps = a > b ? 7 : 5;
    for (uint32_t step = 1; step < steps; step++) {
        palette[1 + step] = between(a, b, step, steps);
    }
    for (int i = 0; i < 16; i++) {
        values[i] = palette[px_load64(part) >> (16 + 3 * i) & 7];
    }
}

// 127.5 + 127.5 * sqrt(1 - x*x - y*y), rounded, where x and y are red and green scaled to -1..1.
// Multiplied out it needs only the whole part of an integer's root, which every processor agrees
// on.
static uint32_t normal_blue(uint32_t red, uint32_t green) {
    uint32_t sum = red * (255 - red) + green * (255 - green);
    return 128 + (sum > PX_NORMAL_BIAS ? (uint32_t)sqrtf((float)(sum - PX_NORMAL_BIAS)) : 0);
}

static void decode_block(PxBlockFormat format, const uint8_t *block, uint32_t pixels[16]) {
    uint32_t first[16], second[16];
    switch (format) {
    case PX_BC1:
        read_colors(block, true, pixels);
        break;
    case PX_BC2:
        read_colors(block + 8, false, pixels);
        for (int i = 0; i < 16; i++) {
            uint32_t alpha = 17 * (px_load64(block) >> 4 * i & 15);
            pixels[i] = (pixels[i] & ~PX_OPAQUE) | alpha << 24;
        }
        break;
    case PX_BC3:
        read_ramp(block, false, first);
        read_colors(block + 8, false, pixels);
        for (int i = 0; i < 16; i++) {
            pixels[i] = (pixels[i] & ~PX_OPAQUE) | first[i] << 24;
        }
        break;
    case PX_BC4:
    case PX_BC4_SIGNED:
        read_ramp(block, format == PX_BC4_SIGNED, first);
        for (int i = 0; i < 16; i++) {
            pixels[i] = first[i] * 0x010101 | PX_OPAQUE;
        }
        break;
    default:
        read_ramp(block, format == PX_BC5_SIGNED, first);
        read_ramp(block + 8, format == PX_BC5_SIGNED, second);
        for (int i = 0; i < 16; i++) {
            pixels[i] =
                first[i] | second[i] << 8 | normal_blue(first[i], second[i]) << 16 | PX_OPAQUE;
        }
    }
}

static void decode(PxBlockFormat format, const uint8_t *blocks, size_t count, uint8_t *pixels,
                   size_t pitch) {
    for (; count; count--, blocks += px_block_bytes(format), pixels += 16) {
        uint32_t block[16];
        decode_block(format, blocks, block);
        px_store_block(block, 16, pixels, pitch);
    }
}

void px_portable_s3tc(PxLoops *loops) {
    loops->s3tc = loops->s3tc_streaming = decode;
}
