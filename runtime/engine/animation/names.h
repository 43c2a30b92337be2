// The names of sequences and morph targets. One without a name has NULL.
#ifndef ANIMATION_NAMES_H
#define ANIMATION_NAMES_H

#include "blitz/string.h"

// A hash table of the names in a list. All zeros is one that has yet to see its list.
typedef struct NameIndex {
    // For each item the next of its bucket, and after those each bucket's first. `count` ends them.
    int32_t *links;
    int32_t count;
    int64_t revision; // of all names
} NameIndex;

typedef struct NamedList {
    const void *items;
    int32_t count;
    BBString *(*name_at)(const void *items, int32_t number);
} NamedList;

// Returns the first item from `start` on with that name, or the list's count. Letter case counts,
// as it does for FindChild. Nothing is named "".
int32_t name_index_find(NameIndex *index, NamedList list, const BBString *name, int32_t start);
void name_index_free(NameIndex *index);
// Follows any change of a name.
void name_indices_outdate(void);

static inline BBString *name_for_program(BBString *name) {
    return bb_string_retain(name ? name : &bb_string_empty);
}

#endif
