// The operations on slots, made of the other operations of lanes.h.
#include "lanes.h"

INLINE U8 spread(U32 fields, int first, int width) {
    uint32_t two = (1u << 2 * width) - 1;
    fields >>= first;
    U16 halves = (U16)((fields & two) | (fields << (16 - 2 * width) & two << 16));
    return (U8)(halves | halves << (8 - width)) & (uint8_t)((1 << width) - 1);
}

// Looks up all the fields of two slots, the first of which starts at byte `start` of the lane.
INLINE U32 pick_for_two(U32 palettes, U32 fields, uint8_t start) {
    // Each 16 bits get the bytes that hold two fields, which a product then moves to their top.
    U8 bytes = PATTERN(0, 1, 0, 1, 1, 2, 2, 3, 4, 5, 4, 5, 5, 6, 6, 7) + start;
    U16 factors = (U16)PATTERN(0, 4, 16, 0, 64, 0, 0, 1, 0, 4, 16, 0, 64, 0, 0, 1);
    U16 two = (U16)shuffle((U8)fields, bytes) * factors >> 10;
    U8 second_palette = PATTERN(0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8);
    return (U32)shuffle((U8)palettes, ((U8)(two | two << 5) & 7) | second_palette);
}

// Works out both halves, which the compiler shares between the two calls.
INLINE U8 pick_of_eight(U8 low, U8 high, U32 fields, int half) {
    U32 first = pick_for_two(zip32_low((U32)low, (U32)high), fields, 0);
    U32 second = pick_for_two(zip32_high((U32)low, (U32)high), fields, 8);
    return (U8)(half ? odd32(first, second) : even32(first, second));
}
