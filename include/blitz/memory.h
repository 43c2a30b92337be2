// Allocation. Running out of memory is a runtime error, so no caller checks for NULL.
#ifndef BLITZ_MEMORY_H
#define BLITZ_MEMORY_H

#include "blitz/base.h"

// Returns `count` zeroed items.
void *bb_allocate(size_t count, size_t size);
// Keeps what fits; added items are not zeroed.
void *bb_reallocate(void *block, size_t count, size_t size);
// Returns a copy of `count` items.
void *bb_duplicate(const void *items, size_t count, size_t size);
void bb_free(void *block);

// Returns `items` with room for at least `needed` of them, growing `*capacity` geometrically.
void *bb_reserve(void *items, int32_t *capacity, int64_t needed, size_t size);

#ifndef BB_CFFI
// Copies bytes, and returns the end of the copy.
static inline char *bb_append(char *to, const char *from, size_t count) {
    return (char *)__builtin_memcpy(to, from, count) + count;
}
#endif

// A growable array. All zeros is an empty one.
#define BB_LIST(Item)                                                                              \
    struct {                                                                                       \
        Item *items;                                                                               \
        int32_t count, capacity;                                                                   \
    }
#define BB_LIST_RESERVE(list, needed)                                                              \
    ((list).items = bb_reserve((list).items, &(list).capacity, (needed), sizeof *(list).items))
// Adds an item, which is not zeroed, and gives its address.
#define BB_LIST_ADD(list)                                                                          \
    ((list).count == (list).capacity ? BB_LIST_RESERVE(list, (list).count + 1LL) : NULL,           \
     &(list).items[(list).count++])

#endif
