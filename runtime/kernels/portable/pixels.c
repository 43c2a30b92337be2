// The reference for mip levels, alpha rules and unpacking.
#include "loops.h"
#include "srgb.h"

static uint8_t mean(const uint8_t *upper, const uint8_t *lower) {
    return (uint8_t)((upper[0] + upper[4] + lower[0] + lower[4] + 2) / 4);
}

static uint8_t linear_mean(const uint8_t *upper, const uint8_t *lower) {
    const uint16_t *linear = px_linear_of_srgb;
    uint32_t sum = linear[upper[0]] + linear[upper[4]] + linear[lower[0]] + linear[lower[4]];
    return px_srgb_of_linear[(sum + 2) / 4];
}

static void halve(const uint8_t *upper, const uint8_t *lower, size_t count, uint8_t *half) {
    for (; count; count--, upper += 8, lower += 8, half += 4) {
        for (int channel = 0; channel < 4; channel++) {
            half[channel] = mean(upper + channel, lower + channel);
        }
    }
}

static void halve_srgb(const uint8_t *upper, const uint8_t *lower, size_t count, uint8_t *half) {
    for (; count; count--, upper += 8, lower += 8, half += 4) {
        for (int channel = 0; channel < 3; channel++) {
            half[channel] = linear_mean(upper + channel, lower + channel);
        }
        half[3] = mean(upper + 3, lower + 3);
    }
}

static void make_opaque(uint8_t *pixels, size_t count) {
    for (; count; count--, pixels += 4) {
        pixels[3] = 255;
    }
}

static void mask_black(uint8_t *pixels, size_t count) {
    for (; count; count--, pixels += 4) {
        pixels[3] = (pixels[0] | pixels[1] | pixels[2]) ? 255 : 0;
    }
}

static void alpha_from_brightness(uint8_t *pixels, size_t count) {
    for (; count; count--, pixels += 4) {
        pixels[3] = (uint8_t)((pixels[0] + pixels[1] + pixels[2]) / 3);
    }
}

static bool see_through(const uint8_t *pixels, size_t count) {
    for (; count; count--, pixels += 4) {
        if (pixels[3] != 255) {
            return true;
        }
    }
    return false;
}

static void unpack(const uint8_t *packed, size_t count, const PxPacking *packing, uint8_t *pixels) {
    for (; count; count--, pixels += 4) {
        uint32_t bits = 0, pixel = packing->constant;
        for (size_t byte = 0; byte < packing->pixel_bytes; byte++) {
            bits |= (uint32_t)*packed++ << 8 * byte;
        }
        for (int channel = 0; channel < 4; channel++) {
            uint32_t value = bits >> packing->shift[channel] & packing->mask[channel];
            pixel |= (value * packing->scale[channel] + (1u << 23)) >> 24 << 8 * channel;
        }
        px_store32(pixels, pixel);
    }
}

void px_portable_pixels(PxLoops *loops) {
    loops->halve = halve;
    loops->halve_srgb = halve_srgb;
    loops->make_opaque = make_opaque;
    loops->mask_black = mask_black;
    loops->alpha_from_brightness = alpha_from_brightness;
    loops->see_through = see_through;
    loops->unpack = unpack;
}
