// The operations on slots, made of the other operations of lanes.h.
#include "lanes.h"

INLINE U8 spread(U32 fields, int first, int width) {
    uint32_t two = (1u << 2 * width) - 1;
    fields >>= first;
    U16 halves = (U16)((fields & two) | (fields << (16 - 2 * width) & two << 16));
    return (U8)(halves | halves << (8 - width)) & (uint8_t)((1 << width) - 1);
}

INLINE U8 pick_of_eight(U8 low, U8 high, U8 indices) {
    U8 entries = shuffle(PATTERN(0, 1, 2, 3, ZERO, ZERO + 1, ZERO + 2, ZERO + 3), indices);
    entries |= slot_starts();
    return shuffle(low, entries) | shuffle(high, entries ^ ZERO);
}
