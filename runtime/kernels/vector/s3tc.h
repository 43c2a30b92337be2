// BC1 to BC5, four blocks to a lane.
//
// Each block has one 32-bit slot of a vector. A palette is the four values of one channel in that
// slot, so a single shuffle looks that channel up for one row of all the blocks. Slot j of lane l
// belongs to block j * LANES + l, which makes the channels interleave into neighbouring pixels.
#include "lanes.h"

typedef struct Colors {
    U8 red, green, blue, alpha;
} Colors;

typedef struct Ramp {
    U8 first, last;                   // the palette's values 0 to 3, and 4 to 7
    U32 upper_indices, lower_indices; // 12 bits a row
} Ramp;

// Sorts the blocks' 32-bit words, so that words[n] has word n of each.
INLINE void load_words(const uint8_t *blocks, size_t block_bytes, U32 words[4]) {
    U32 a = (U32)load(blocks), b = (U32)load(blocks + VECTOR_BYTES);
    if (block_bytes == 8) {
        words[0] = deal(untangle(even32(a, b)));
        words[1] = deal(untangle(odd32(a, b)));
        return;
    }
    U32 c = (U32)load(blocks + 2 * VECTOR_BYTES), d = (U32)load(blocks + 3 * VECTOR_BYTES);
    words[0] = even32(even32(a, b), even32(c, d));
    words[1] = even32(odd32(a, b), odd32(c, d));
    words[2] = odd32(even32(a, b), even32(c, d));
    words[3] = odd32(odd32(a, b), odd32(c, d));
}

// Fills both halves of each slot with one of its bytes.
INLINE U16 byte_twice(U32 words, uint8_t byte) {
    U8 slots = PATTERN(0, ZERO, 0, ZERO, 4, ZERO, 4, ZERO, 8, ZERO, 8, ZERO, 12, ZERO, 12, ZERO);
    return (U16)shuffle((U8)words, slots + byte);
}

INLINE U16 swap_halves(U16 halves) {
    return (U16)shuffle((U8)halves, PATTERN(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13));
}

// From the two end points of a channel, each at the top of its 16 bits.
INLINE U8 color_palette(U16 top_bits, int width, U16 has_four) {
    U16 ends = multiply_high(top_bits, all16((uint16_t)(256 + (256 >> width))));
    U16 others = swap_halves(ends);
    U16 thirds = multiply_high(2 * ends + others + 1, all16(65536 / 3 + 1));
    U16 middle = (U16)average((U8)ends, (U8)others) & pairs(0xFF, 0);
    U8 mixed = (U8)(ends | choose(has_four, thirds, middle) << 8);
    return shuffle(mixed, PATTERN(0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15));
}

INLINE Colors color_palettes(U32 end_points, bool may_see_through) {
    U16 has_four = all16(0xFFFF), ends = (U16)end_points;
    if (may_see_through) {
        has_four = (U16)((end_points & 0xFFFF) > end_points >> 16);
    }
    return (Colors){
        .red = color_palette(ends & 0xF800, 5, has_four),
        .green = color_palette(ends << 5 & 0xFC00, 6, has_four),
        .blue = color_palette(ends << 11, 5, has_four),
        .alpha = (U8)((U32)has_four | 0x00FFFFFF),
    };
}

INLINE Colors color_row(Colors palettes, U32 indices, int row) {
    U8 entries = spread(indices, 8 * row, 2) | slot_starts();
    return (Colors){shuffle(palettes.red, entries), shuffle(palettes.green, entries),
                    shuffle(palettes.blue, entries), shuffle(palettes.alpha, entries)};
}

INLINE U16 unsigned_end_point(U16 byte) {
    U16 shifted = byte ^ 128;
    return subtract_to_zero(shifted, byte >> 7);
}

// Two values of each palette, given by how many steps they lie from a in a ramp of 7 or of 5.
INLINE U16 ramp_values(U16 a, U16 b, U16 has_eight, U16 steps) {
    U16 start = a * choose(has_eight, all16(7), all16(5));
    U16 reciprocal = choose(has_eight, all16(32768 / 7), all16(32768 / 5 + 1));
    return (U16)multiply_rounded((I16)(start + (b - a) * steps), (I16)reciprocal);
}

INLINE Ramp read_ramp(U32 first_word, U32 second_word, bool is_signed) {
    U16 a = byte_twice(first_word, 0), b = byte_twice(first_word, 1);
    if (is_signed) {
        a = unsigned_end_point(a);
        b = unsigned_end_point(b);
    }
    U16 has_eight = (U16)((I16)a > (I16)b);
    U16 first_odd = ramp_values(a, b, has_eight, choose(has_eight, pairs(7, 2), pairs(5, 2)));
    U16 last_odd = ramp_values(a, b, has_eight, pairs(4, 6));
    U16 first = ramp_values(a, b, has_eight, pairs(0, 1)) | first_odd << 8;
    U16 last = ramp_values(a, b, has_eight, pairs(3, 5)) | last_odd << 8;
    last = choose(has_eight | pairs(0xFFFF, 0), last, all16(0xFF00));
    return (Ramp){(U8)first, (U8)last, first_word >> 16 | second_word << 16, second_word >> 8};
}

INLINE U8 ramp_row(Ramp ramp, int row) {
    U32 indices = row < 2 ? ramp.upper_indices : ramp.lower_indices;
    return pick_of_eight(ramp.first, ramp.last, indices, row % 2);
}

INLINE U8 explicit_alpha_row(const U32 nibbles[2], int row) {
    U16 alphas = (U16)spread(nibbles[row / 2], 16 * (row % 2), 4);
    return (U8)(alphas | alphas << 4);
}

INLINE void store_or_stream(uint8_t *pixels, U8 vector, bool streams) {
    if (streams) {
        stream(pixels, vector);
    } else {
        store(pixels, vector);
    }
}

INLINE void store_pixels(uint8_t *pixels, U16 red_green, U16 blue_alpha, bool streams) {
    store_or_stream(pixels, (U8)zip16_low(red_green, blue_alpha), streams);
    store_or_stream(pixels + VECTOR_BYTES, (U8)zip16_high(red_green, blue_alpha), streams);
}

INLINE void store_greys(uint8_t *pixels, U8 greys, bool streams) {
    UNROLLED for (uint8_t slot = 0; slot < 4; slot++) {
        U8 which = PATTERN(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3) + (uint8_t)(4 * slot);
        U8 four = shuffle(greys, which) | (U8)all32(PX_OPAQUE);
        store_or_stream(pixels + slot * VECTOR_BYTES, four, streams);
    }
}

INLINE void store_row(uint8_t *pixels, Colors row, bool streams) {
    store_pixels(pixels, (U16)zip8_low(row.red, row.green), (U16)zip8_low(row.blue, row.alpha),
                 streams);
    store_pixels(pixels + 2 * VECTOR_BYTES, (U16)zip8_high(row.red, row.green),
                 (U16)zip8_high(row.blue, row.alpha), streams);
}

INLINE U16 squared_heights(U8 red_green) {
    U8 lesser = smaller(red_green, ~red_green); // of each byte and 255 less it
    return subtract_to_zero(multiply_add_pairs(~lesser, lesser), all16(PX_NORMAL_BIAS));
}

// The processor's exact roots are slow, so half are estimated alongside them, and corrected.
INLINE U16 roots(U16 squares) {
    U16 rough = (U16)(root((U32)squares & 0xFFFF) | rough_root((U32)squares >> 16) << 16);
    return rough + (U16)((I16)(rough * rough) > (I16)squares);
}

// Works in stages over a batch, because the processor cannot overlap one long chain with the next.
INLINE void decode_normals(bool is_signed, const uint8_t *blocks, size_t count, uint8_t *pixels,
                           size_t pitch) {
    enum {
        BATCH = PX_GROUP / (4 * LANES) * 2
    };
    for (size_t start = 0; start < count; start += BATCH * 4 * LANES) {
        size_t steps = px_min(BATCH, (count - start) / (4 * LANES));
        U8 red_green[BATCH][8];
        U16 heights[BATCH][8];
        for (size_t i = 0; i < steps; i++) {
            U32 words[4];
            load_words(blocks + 16 * (start + i * 4 * LANES), 16, words);
            Ramp red = read_ramp(words[0], words[1], is_signed);
            Ramp green = read_ramp(words[2], words[3], is_signed);
            UNROLLED for (int y = 0; y < 4; y++) {
                red_green[i][2 * y] = zip8_low(ramp_row(red, y), ramp_row(green, y));
                red_green[i][2 * y + 1] = zip8_high(ramp_row(red, y), ramp_row(green, y));
                heights[i][2 * y] = squared_heights(red_green[i][2 * y]);
                heights[i][2 * y + 1] = squared_heights(red_green[i][2 * y + 1]);
            }
        }
        for (size_t i = 0; i < steps; i++) {
            UNROLLED for (size_t n = 0; n < 8; n++) {
                uint8_t *target =
                    pixels + n / 2 * pitch + 16 * start + (2 * i + n % 2) * 2 * VECTOR_BYTES;
                prefetch(target, 4 * pitch, 2 * VECTOR_BYTES);
                store_pixels(target, (U16)red_green[i][n], roots(heights[i][n]) | 0xFF80, false);
            }
        }
    }
}

// The format is a constant wherever this is inlined, so all that it does not need falls away.
INLINE void decode_format(PxBlockFormat format, bool is_signed, const uint8_t *blocks, size_t count,
                          uint8_t *pixels, size_t pitch, bool streams) {
    size_t block_bytes = format == PX_BC1 || format == PX_BC4 ? 8 : 16;
    for (size_t done = 0; done < count; done += 4 * LANES) {
        U32 words[4] = {0};
        load_words(blocks + done * block_bytes, block_bytes, words);
        const U32 *color_part = format == PX_BC1 ? words : words + 2;
        Colors palettes = color_palettes(color_part[0], format == PX_BC1);
        Ramp ramp = read_ramp(words[0], words[1], is_signed);
        UNROLLED for (int y = 0; y < 4; y++) {
            uint8_t *target = pixels + y * pitch + 16 * done;
            if (!streams) {
                prefetch(target, 4 * pitch, 4 * VECTOR_BYTES);
            }
            Colors row = color_row(palettes, color_part[1], y);
            if (format == PX_BC2) {
                row.alpha = explicit_alpha_row(words, y);
            } else if (format == PX_BC3) {
                row.alpha = ramp_row(ramp, y);
            }
            if (format == PX_BC4) {
                store_greys(target, ramp_row(ramp, y), streams);
            } else {
                store_row(target, row, streams);
            }
        }
    }
}

INLINE void decode_any_format(PxBlockFormat format, const uint8_t *blocks, size_t count,
                              uint8_t *pixels, size_t pitch, bool streams) {
    if (format == PX_BC1) {
        decode_format(PX_BC1, false, blocks, count, pixels, pitch, streams);
    } else if (format == PX_BC2) {
        decode_format(PX_BC2, false, blocks, count, pixels, pitch, streams);
    } else if (format == PX_BC3) {
        decode_format(PX_BC3, false, blocks, count, pixels, pitch, streams);
    } else if (format == PX_BC4 || format == PX_BC4_SIGNED) {
        decode_format(PX_BC4, format == PX_BC4_SIGNED, blocks, count, pixels, pitch, streams);
    } else { // BC5 has too much to compute to gain from streaming
        decode_normals(format == PX_BC5_SIGNED, blocks, count, pixels, pitch);
    }
}

TARGET static void decode_s3tc(PxBlockFormat format, const uint8_t *blocks, size_t count,
                               uint8_t *pixels, size_t pitch) {
    decode_any_format(format, blocks, count, pixels, pitch, false);
}
