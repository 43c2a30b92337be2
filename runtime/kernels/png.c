// Undoes PNG's row filters. In two of them each pixel depends on the one before it in such a way
// that the channels of one pixel are all that can be done at once.
#include "loops.h"

enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
};

enum {
    CHUNK = 1024 // pixels
};

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint8_t HalfBytes __attribute__((vector_size(8)));
typedef uint32_t Words __attribute__((vector_size(16)));
typedef int16_t Channels __attribute__((vector_size(16))); // the first four count

#define INTERLEAVING 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23

// Reads the four bytes that end with the pixel: a row's filter byte precedes even its first.
PX_INLINE Channels load(const uint8_t *pixel, size_t pixel_bytes) {
    uint32_t word;
    memcpy(&word, pixel + pixel_bytes - 4, 4);
    Bytes bytes = (Bytes)(Words){word >> 8 * (4 - pixel_bytes)};
#ifdef __clang__
    return (Channels)__builtin_shufflevector(bytes, (Bytes){0}, INTERLEAVING);
#else
    return (Channels)__builtin_shuffle(bytes, (Bytes){0}, (Bytes){INTERLEAVING});
#endif
}

PX_INLINE void store(uint8_t *pixel, Channels channels, size_t pixel_bytes) {
    Channels opaque = {0, 0, 0, pixel_bytes == 3 ? 255 : 0};
    HalfBytes bytes = __builtin_convertvector(channels | opaque, HalfBytes);
    memcpy(pixel, &bytes, 4);
}

PX_INLINE Words add(Words a, Words b) {
    return (Words)((Bytes)a + (Bytes)b);
}

PX_INLINE Channels larger(Channels a, Channels b) {
    for (int i = 0; i < 8; i++) {
        a[i] = a[i] > b[i] ? a[i] : b[i];
    }
    return a;
}

PX_INLINE Channels choose(Channels condition, Channels chosen, Channels otherwise) {
    return (condition & chosen) | (~condition & otherwise);
}

// Of the three neighbours, the one nearest to left + above - corner; ties go in that order.
PX_INLINE Channels paeth(Channels left, Channels above, Channels corner) {
    Channels to_left = larger(above - corner, corner - above);
    Channels to_above = larger(left - corner, corner - left);
    Channels balance = 2 * corner - above;
    Channels to_corner = larger(left - balance, balance - left);
    Channels other = choose(to_above > to_corner, corner, above);
    return choose((to_left > to_above) | (to_left > to_corner), other, left);
}

PX_INLINE void undo_in_turn(int filter, const uint8_t *from, size_t pixel_bytes, size_t width,
                            uint8_t *row) {
    Channels left = {0}, corner = {0};
    for (size_t x = 0; x < width; x++) {
        Channels above = load(row + 4 * x, 4);
        Channels predicted =
            filter == FILTER_PAETH ? paeth(left, above, corner) : (left + above) >> 1;
        // Added as bytes, so that each channel wraps round and its high byte stays 0.
        left = (Channels)((Bytes)predicted + (Bytes)load(from + x * pixel_bytes, pixel_bytes));
        corner = above;
        store(row + 4 * x, left, pixel_bytes);
    }
}

// Undoes the other filters, four pixels at a time.
PX_INLINE void undo_together(int filter, const uint8_t *from, size_t pixel_bytes, size_t width,
                             uint8_t *row) {
    const uint32_t masks[4] = {0xFF, 0xFF00, 0xFF0000, PX_OPAQUE};
    Words opaque = (Words){0} + (pixel_bytes == 3 ? PX_OPAQUE : 0), left = {0},
          chunk[CHUNK / 4] = {0};
    for (size_t x = 0; x < width; x += CHUNK) {
        size_t count = px_min(CHUNK, width - x);
        px_unpack(from + x * pixel_bytes, 0, pixel_bytes, masks, count, 1, false, (uint8_t *)chunk);
        Words above[CHUNK / 4];
        if (filter == FILTER_UP) {
            above[(count - 1) / 4] = (Words){0};
            memcpy(above, row + 4 * x, 4 * count);
        }
        for (size_t i = 0; i < (count + 3) / 4; i++) {
            Words four = chunk[i];
            if (filter == FILTER_UP) {
                four = add(four, above[i]);
            } else if (filter == FILTER_SUB) {
                four = add(four, (Words){0, four[0], four[1], four[2]});
                four = add(add(four, (Words){0, 0, four[0], four[1]}), left);
                left = (Words){0} + four[3];
            }
            chunk[i] = four | opaque;
        }
        memcpy(row + 4 * x, chunk, 4 * count);
    }
}

PX_INLINE bool undo_filter(const uint8_t *filtered, size_t pixel_bytes, size_t width,
                           uint8_t *row) {
    // Each call becomes a loop of its own, without the tests of the filter.
    switch (filtered[0]) {
    case FILTER_NONE:
        undo_together(FILTER_NONE, filtered + 1, pixel_bytes, width, row);
        return true;
    case FILTER_SUB:
        undo_together(FILTER_SUB, filtered + 1, pixel_bytes, width, row);
        return true;
    case FILTER_UP:
        undo_together(FILTER_UP, filtered + 1, pixel_bytes, width, row);
        return true;
    case FILTER_AVERAGE:
        undo_in_turn(FILTER_AVERAGE, filtered + 1, pixel_bytes, width, row);
        return true;
    case FILTER_PAETH:
        undo_in_turn(FILTER_PAETH, filtered + 1, pixel_bytes, width, row);
        return true;
    default:
        return false;
    }
}

bool px_unfilter_row(const uint8_t *filtered, size_t pixel_bytes, size_t width, uint8_t *row) {
    return pixel_bytes == 4 ? undo_filter(filtered, 4, width, row)
                            : undo_filter(filtered, 3, width, row);
}
