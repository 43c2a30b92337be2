// The kernels that treat each pixel by itself.
#include "loops.h"

static void apply(PxAlphaLoop *fast, PxAlphaLoop *portable, uint8_t *pixels, size_t count) {
    size_t done = px_whole_groups(count);
    fast(pixels, done);
    portable(pixels + 4 * done, count - done);
}

void px_make_opaque(uint8_t *pixels, size_t count) {
    apply(px_loops.make_opaque, px_portable.make_opaque, pixels, count);
}

void px_mask_black(uint8_t *pixels, size_t count) {
    apply(px_loops.mask_black, px_portable.mask_black, pixels, count);
}

void px_alpha_from_brightness(uint8_t *pixels, size_t count) {
    apply(px_loops.alpha_from_brightness, px_portable.alpha_from_brightness, pixels, count);
}

bool px_see_through(const uint8_t *pixels, size_t count) {
    size_t done = px_whole_groups(count);
    return px_loops.see_through(pixels, done) ||
           px_portable.see_through(pixels + 4 * done, count - done);
}

static PxPacking describe_packing(size_t pixel_bytes, const uint32_t masks[4]) {
    PxPacking packing = {.pixel_bytes = pixel_bytes, .whole_bytes = true};
    for (int channel = 0; channel < 4; channel++) {
        uint32_t mask = masks[channel] & UINT32_MAX >> (32 - 8 * pixel_bytes);
        if (mask == 0) {
            packing.constant = channel == 3 ? PX_OPAQUE : 0;
            continue;
        }
        uint32_t shift = (uint32_t)__builtin_ctz(mask);
        packing.whole_bytes &= mask >> shift == 0xFF && shift % 8 == 0;
        // Only the top 16 bits count, so that the product with the scale stays within 32.
        while (mask >> shift > 0xFFFF) {
            shift++;
        }
        mask >>= shift;
        packing.shift[channel] = shift;
        packing.mask[channel] = mask;
        packing.scale[channel] = (0xFF000000u + mask / 2) / mask;
    }
    return packing;
}

void px_unpack(const uint8_t *packed, size_t pitch, size_t pixel_bytes, const uint32_t masks[4],
               size_t width, size_t height, bool bottom_up, uint8_t *pixels) {
    PxPacking packing = describe_packing(pixel_bytes, masks);
    for (size_t y = 0; y < height; y++) {
        size_t left = (height - 1 - y) * pitch + width * pixel_bytes;
        size_t safe = (left - px_min(left, PX_UNPACK_OVERREAD)) / pixel_bytes;
        size_t done = px_whole_groups(px_min(width, safe));
        const uint8_t *from = packed + y * pitch;
        uint8_t *to = pixels + 4 * (bottom_up ? height - 1 - y : y) * width;
        px_loops.unpack(from, done, &packing, to);
        px_portable.unpack(from + done * pixel_bytes, width - done, &packing, to + 4 * done);
    }
}
