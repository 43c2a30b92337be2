// Makes a mip chain in one pass: a row goes on to the next level while it is still in the cache.
#include "loops.h"

static size_t halved(size_t size, size_t times) {
    return size >> times ? size >> times : 1;
}

void px_halve_row(const uint8_t *upper, const uint8_t *lower, size_t width, bool srgb,
                  uint8_t *half) {
    PxHalveLoop *fast = srgb ? px_loops.halve_srgb : px_loops.halve;
    PxHalveLoop *portable = srgb ? px_portable.halve_srgb : px_portable.halve;
    if (width == 1) {
        uint32_t doubled[2][2] = {{px_load32(upper), px_load32(upper)},
                                  {px_load32(lower), px_load32(lower)}};
        portable((const uint8_t *)doubled[0], (const uint8_t *)doubled[1], 1, half);
        return;
    }
    size_t done = px_whole_groups(width / 2);
    fast(upper, lower, done, half);
    portable(upper + 8 * done, lower + 8 * done, width / 2 - done, half + 4 * done);
}

void px_make_mips(uint8_t *const *levels, size_t count, size_t width, size_t height, bool srgb) {
    for (size_t first_row = 0; first_row < halved(height, 1); first_row++) {
        for (size_t level = 0, y = first_row; level < count; level++, y /= 2) {
            size_t columns = halved(width, level), rows = halved(height, level);
            const uint8_t *upper = levels[level] + 8 * y * columns;
            px_halve_row(upper, rows > 1 ? upper + 4 * columns : upper, columns, srgb,
                         levels[level + 1] + 4 * y * halved(columns, 1));
            bool completes_a_pair = y % 2 == 1 || halved(rows, 1) == 1;
            if (!completes_a_pair) {
                break;
            }
        }
    }
}
