// BC6H, one block to a lane, each steered by its own tables. A lane holds RGBA in 16 bits twice: an
// end point of both subsets, and later two pixels.
#include "bc6h_modes.h"
#include "bc6h_tables.h"
#include "cutting.h"

#define OF_MODE(member) ((U16)load_lanes(layouts, offsetof(PxBc6hLayout, member)))

INLINE U16 gather_pieces(U8 blocks, const void *const layouts[LANES], size_t offset, int first,
                         int stop) {
    U16 channels = {0};
    UNROLLED for (int n = first; n < stop; n++) {
        size_t piece = offset + offsetof(PxBc6hEnds, pieces) + n * sizeof(PxPiece);
        U16 bytes = (U16)shuffle(blocks, load_lanes(layouts, piece + offsetof(PxPiece, windows)));
        U16 factors = (U16)load_lanes(layouts, piece + offsetof(PxPiece, factors));
        U16 rotated = bytes * factors | multiply_high(bytes, factors);
        channels |= rotated & (U16)load_lanes(layouts, piece + offsetof(PxPiece, mask));
    }
    return channels;
}

INLINE U16 add_bases(U16 stored, U16 firsts, const void *const layouts[LANES], size_t offset) {
    U16 signs = (U16)load_lanes(layouts, offset + offsetof(PxBc6hEnds, delta_signs));
    U8 bases = load_lanes(layouts, offset + offsetof(PxBc6hEnds, bases));
    return (stored ^ signs) - signs + (U16)shuffle((U8)firsts, bases);
}

// Stretches end points over 16 bits, so that the smallest and largest values stay the extremes.
INLINE U16 widen_ends(U16 values, U16 steps, U16 largest, bool is_signed) {
    U16 top = values * steps, signs = is_signed ? (U16)((I16)top >> 15) : all16(0);
    U16 size = (top ^ signs) - signs;
    U16 wide =
        choose((U16)(size >= largest), all16(is_signed ? 0x7FFF : 0xFFFF), size + (steps >> 1));
    return ((wide & (U16)(size != 0)) ^ signs) - signs;
}

// Scales the whole range to end at the largest finite half float.
INLINE U16 to_half_floats(U16 values, bool is_signed) {
    U16 signs = (U16)((I16)values >> 15),
        one = (U16)PATTERN([7] = PX_HALF_ONE >> 8, [15] = PX_HALF_ONE >> 8);
    if (is_signed) {
        return multiply_high((values ^ signs) - signs, all16(31 << 11)) | (values & PX_HALF_SIGN) |
               one;
    }
    return multiply_high(values, all16(31 << 10)) | one;
}

INLINE void decode_bc6h_lanes(const uint8_t *bytes, bool is_signed, uint8_t *pixels, size_t pitch) {
    const void *layouts[LANES], *shapes[LANES];
    bool needs_all_pieces = false;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        const PxBc6hLayout *layout = px_bc6h_layouts[bytes[16 * lane] & 31];
        layouts[lane] = layout;
        shapes[lane] =
            &layout->shapes[px_load32(bytes + 16 * lane + 8) >> 13 & layout->partition_mask];
        needs_all_pieces |= layout->first_piece_count > PX_USUAL_FIRST_PIECES;
    }
    U8 blocks = load(bytes);
    size_t first = offsetof(PxBc6hLayout, ends[0]), second = offsetof(PxBc6hLayout, ends[1]);
    U16 firsts = gather_pieces(blocks, layouts, first, 0, PX_USUAL_FIRST_PIECES);
    if (needs_all_pieces) {
        firsts |= gather_pieces(blocks, layouts, first, PX_USUAL_FIRST_PIECES, PX_MOST_PIECES);
    }
    U16 seconds = gather_pieces(blocks, layouts, second, 0, PX_SECOND_PIECES);
    U16 steps = OF_MODE(steps), largest = is_signed ? OF_MODE(largest[1]) : OF_MODE(largest[0]);
    U16 from = widen_ends(add_bases(firsts, firsts, layouts, first), steps, largest, is_signed);
    U16 to = widen_ends(add_bases(seconds, firsts, layouts, second), steps, largest, is_signed);

    // A distance has 17 bits, so its whole 64ths and the rest are weighted apart.
    U16 coarse = is_signed ? (U16)(((I16)to >> 6) - ((I16)from >> 6)) : (to >> 6) - (from >> 6);
    U16 fine = ((to & 63) - (from & 63)) << 9;
    U8 weights = shuffle((U8)OF_MODE(weights), cut(blocks, shapes, offsetof(PxShape, indices)));
    U8 subset_slots = load_lanes(shapes, offsetof(PxShape, subset_slots));
    subset_slots += subset_slots;

    UNROLLED for (uint8_t pair = 0; pair < 8; pair++) {
        U8 which = PATTERN(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1) + (uint8_t)(2 * pair);
        U8 slots =
            shuffle(subset_slots, which) | PATTERN(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7);
        U16 weight = (U16)shuffle(weights, which | (U8)all16(ZERO << 8));
        U16 values = (U16)shuffle((U8)from, slots) + (U16)shuffle((U8)coarse, slots) * weight +
                     (U16)multiply_rounded((I16)shuffle((U8)fine, slots), (I16)weight);
        store_lanes(pixels + pair / 2 * pitch + pair % 2 * 16, 32,
                    (U8)to_half_floats(values, is_signed));
    }
}

TARGET static void decode_bc6h(PxBlockFormat format, const uint8_t *blocks, size_t count,
                               uint8_t *pixels, size_t pitch) {
    for (size_t done = 0; done < count; done += LANES) {
        if (format == PX_BC6H_SIGNED) {
            decode_bc6h_lanes(blocks + 16 * done, true, pixels + 32 * done, pitch);
        } else {
            decode_bc6h_lanes(blocks + 16 * done, false, pixels + 32 * done, pitch);
        }
    }
}
