// Puts a pass's surfaces in drawing order, in time that is linear in their number.
#ifndef DRAW_SORT_H
#define DRAW_SORT_H

#include "blitz/base.h"

typedef struct SortEntry {
    uint64_t key;
    int32_t item;
} SortEntry;

// Sorts by rising key, and keeps the order of equal ones. Returns either `entries` or `spare`.
SortEntry *sort_entries(SortEntry *entries, SortEntry *spare, int32_t count);

#endif
