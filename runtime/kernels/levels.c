// Decodes a few rows at a time into scratch memory, and takes each through the alpha rule and down
// the mip chain while it is in the cache. The targets are only written, since a GPU's memory may
// be very slow to read.
#include "loops.h"

enum {
    ROWS_AT_ONCE = 4
};

typedef struct Cascade {
    const PxLevel *levels;
    size_t count;
    bool srgb;
} Cascade;

static size_t in_whole_lines(size_t width) {
    return (4 * width + PX_CACHE_LINE - 1) / PX_CACHE_LINE * PX_CACHE_LINE;
}

size_t px_scratch_bytes(size_t width) {
    // Each further level keeps two rows, and there are fewer than 32 levels.
    return (ROWS_AT_ONCE + 2) * in_whole_lines(width) + 2 * 32 * PX_CACHE_LINE;
}

static bool decode_rows(const PxRows *source, size_t y, size_t count, uint8_t *pixels) {
    size_t width = source->width;
    switch (source->coding) {
    case PX_BLOCKS:
        px_decode_blocks(source->format, source->bytes + y / 4 * source->pitch, width, count,
                         pixels);
        return true;
    case PX_PACKED:
        y = source->bottom_up ? source->height - y - count : y;
        px_unpack(source->bytes + y * source->pitch, source->pitch, source->pixel_bytes,
                  source->masks, width, count, source->bottom_up, pixels);
        return true;
    case PX_PNG:
        for (size_t row = 0; row < count; row++) {
            const uint8_t *filtered = source->bytes + (y + row) * source->pitch;
            if (!px_unfilter_row(filtered, source->pixel_bytes, width, source->last_row)) {
                return false;
            }
            memcpy(pixels + 4 * row * width, source->last_row, 4 * width);
        }
        return true;
    }
    return false;
}

static void apply_rule(PxAlphaRule rule, uint8_t *pixels, size_t count) {
    if (rule == PX_MASK_BLACK) {
        px_mask_black(pixels, count);
    } else if (rule != PX_KEEP_ALPHA) {
        px_alpha_from_brightness(pixels, count);
    }
    if (rule == PX_WHITE_WITH_ALPHA) {
        for (size_t i = 0; i < count; i++) {
            px_store32(pixels + 4 * i, px_load32(pixels + 4 * i) | ~PX_OPAQUE);
        }
    }
}

// Hands over row `y` of the first level. That before it lies `pitch` bytes back, if `y` is odd.
static void pass_down(Cascade cascade, size_t y, const uint8_t *row, size_t pitch,
                      uint8_t *scratch) {
    for (const PxLevel *level = cascade.levels;; level++, y /= 2) {
        memcpy(level->bytes + y * level->pitch, row, 4 * level->width);
        bool is_last = level + 1 == cascade.levels + cascade.count;
        if (is_last || y / 2 >= level[1].height || (y % 2 == 0 && level->height > 1)) {
            return;
        }
        size_t next_pitch = in_whole_lines(level[1].width);
        uint8_t *half = scratch + y / 2 % 2 * next_pitch;
        px_halve_row(row - y % 2 * pitch, row, level->width, cascade.srgb, half);
        row = half, pitch = next_pitch, scratch += 2 * next_pitch;
    }
}

bool px_make_levels(const PxRows *source, PxAlphaRule rule, bool srgb, const PxLevel *levels,
                    size_t count, uint8_t *scratch) {
    size_t width = source->width;
    uint8_t *rows = scratch + -(uintptr_t)scratch % PX_CACHE_LINE;
    for (size_t y = 0; y < source->height; y += ROWS_AT_ONCE) {
        size_t height = px_min(ROWS_AT_ONCE, source->height - y);
        if (!decode_rows(source, y, height, rows)) {
            return false;
        }
        apply_rule(rule, rows, width * height);
        for (size_t row = 0; row < height; row++) {
            pass_down((Cascade){levels, count, srgb}, y + row, rows + 4 * row * width, 4 * width,
                      rows + ROWS_AT_ONCE * in_whole_lines(width));
        }
    }
    return true;
}
