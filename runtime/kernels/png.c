// Undoes PNG's row filters. Each pixel depends on the one before it, so wider vectors than every
// processor has would not help: the channels of one pixel are all that can be done at once.
#include "kernels/kernels.h"

#include <string.h>

enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
};

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint8_t HalfBytes __attribute__((vector_size(8)));
typedef uint32_t Words __attribute__((vector_size(16)));
typedef int16_t Channels __attribute__((vector_size(16))); // the first four count

#define INTERLEAVING 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define INLINE static inline __attribute__((always_inline))

// Reads the four bytes that end with the pixel: a row's filter byte precedes even its first.
INLINE Channels load(const uint8_t *pixel, size_t pixel_bytes) {
    uint32_t word;
    memcpy(&word, pixel + pixel_bytes - 4, 4);
    Bytes bytes = (Bytes)(Words){word >> 8 * (4 - pixel_bytes)};
#ifdef __clang__
    return (Channels)__builtin_shufflevector(bytes, (Bytes){0}, INTERLEAVING);
#else
    return (Channels)__builtin_shuffle(bytes, (Bytes){0}, (Bytes){INTERLEAVING});
#endif
}

INLINE void store(uint8_t *pixel, Channels channels, size_t pixel_bytes) {
    Channels opaque = {0, 0, 0, pixel_bytes == 3 ? 255 : 0};
    HalfBytes bytes = __builtin_convertvector(channels | opaque, HalfBytes);
    memcpy(pixel, &bytes, 4);
}

INLINE Channels larger(Channels a, Channels b) {
    for (int i = 0; i < 8; i++) {
        a[i] = a[i] > b[i] ? a[i] : b[i];
    }
    return a;
}

INLINE Channels choose(Channels condition, Channels chosen, Channels otherwise) {
    return (condition & chosen) | (~condition & otherwise);
}

// Of the three neighbours, the one nearest to left + above - corner; ties go in that order.
INLINE Channels paeth(Channels left, Channels above, Channels corner) {
    Channels to_left = larger(above - corner, corner - above);
    Channels to_above = larger(left - corner, corner - left);
    Channels balance = 2 * corner - above;
    Channels to_corner = larger(left - balance, balance - left);
    Channels other = choose(to_above > to_corner, corner, above);
    return choose((to_left > to_above) | (to_left > to_corner), other, left);
}

// `previous` is the finished row above, or NULL.
INLINE void undo_filter(int filter, const uint8_t *from, size_t pixel_bytes,
                        const uint8_t *previous, size_t width, uint8_t *to) {
    Channels left = {0}, corner = {0};
    for (size_t x = 0; x < width; x++) {
        Channels above = previous ? load(previous + 4 * x, 4) : (Channels){0};
        Channels predicted = filter == FILTER_SUB       ? left
                             : filter == FILTER_UP      ? above
                             : filter == FILTER_AVERAGE ? (left + above) >> 1
                             : filter == FILTER_PAETH   ? paeth(left, above, corner)
                                                        : (Channels){0};
        // Added as bytes, so that each channel wraps round and its high byte stays 0.
        left = (Channels)((Bytes)predicted + (Bytes)load(from + x * pixel_bytes, pixel_bytes));
        corner = above;
        store(to + 4 * x, left, pixel_bytes);
    }
}

INLINE bool undo_filters(const uint8_t *rows, size_t pixel_bytes, size_t width, size_t height,
                         uint8_t *pixels) {
    for (size_t y = 0; y < height; y++, rows += 1 + width * pixel_bytes, pixels += 4 * width) {
        const uint8_t *previous = y ? pixels - 4 * width : NULL;
        // Each call becomes a loop of its own, without the tests of the filter.
        switch (rows[0]) {
        case FILTER_NONE:
            undo_filter(FILTER_NONE, rows + 1, pixel_bytes, previous, width, pixels);
            break;
        case FILTER_SUB:
            undo_filter(FILTER_SUB, rows + 1, pixel_bytes, previous, width, pixels);
            break;
        case FILTER_UP:
            undo_filter(FILTER_UP, rows + 1, pixel_bytes, previous, width, pixels);
            break;
        case FILTER_AVERAGE:
            undo_filter(FILTER_AVERAGE, rows + 1, pixel_bytes, previous, width, pixels);
            break;
        case FILTER_PAETH:
            undo_filter(FILTER_PAETH, rows + 1, pixel_bytes, previous, width, pixels);
            break;
        default:
            return false;
        }
    }
    return true;
}

bool px_unfilter_png(const uint8_t *rows, bool has_alpha, size_t width, size_t height,
                     uint8_t *pixels) {
    return has_alpha ? undo_filters(rows, 4, width, height, pixels)
                     : undo_filters(rows, 3, width, height, pixels);
}
