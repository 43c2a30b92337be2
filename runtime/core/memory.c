#include "blitz/memory.h"

#include "blitz/program.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 8,
};

static void *checked(void *block) {
    if (!block) {
        bb_fail("out of memory");
    }
    return block;
}

void *bb_allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *bb_reallocate(void *block, size_t count, size_t size) {
    size_t bytes;
    bool is_too_many = __builtin_mul_overflow(count, size, &bytes);
    // Asked for no bytes, the C library would free the block.
    return checked(is_too_many ? NULL : realloc(block, bytes ? bytes : 1));
}

void *bb_duplicate(const void *items, size_t count, size_t size) {
    void *copy = bb_reallocate(NULL, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void bb_free(void *block) {
    free(block);
}

void *bb_reserve(void *items, int32_t *capacity, int64_t needed, size_t size) {
    if (needed <= *capacity) {
        return items;
    }
    if (needed > INT32_MAX) {
        bb_fail("out of memory");
    }
    int64_t grown = *capacity < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : 2LL * *capacity;
    *capacity = (int32_t)(grown < needed || grown > INT32_MAX ? needed : grown);
    return bb_reallocate(items, *capacity, size);
}
