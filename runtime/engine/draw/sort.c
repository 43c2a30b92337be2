#include "sort.h"

// A radix sort that skips the bytes in which all keys agree, as most do.
SortEntry *sort_entries(SortEntry *entries, SortEntry *spare, int32_t count) {
    uint64_t differing = 0;
    for (int32_t i = 1; i < count; i++) {
        differing |= entries[i].key ^ entries[0].key;
    }
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(differing >> shift)) {
            continue;
        }
        int32_t starts[257] = {0};
        for (int32_t i = 0; i < count; i++) {
            starts[(uint8_t)(entries[i].key >> shift) + 1]++;
        }
        for (int digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int32_t i = 0; i < count; i++) {
            spare[starts[(uint8_t)(entries[i].key >> shift)]++] = entries[i];
        }
        SortEntry *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}
