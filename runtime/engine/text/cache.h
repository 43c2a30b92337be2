// Keeps what was used most recently, up to a number of bytes.
#ifndef ENGINE_TEXT_CACHE_H
#define ENGINE_TEXT_CACHE_H

#include "blitz/base.h"

typedef struct CacheKey {
    const uint32_t *words;
    int32_t count;
} CacheKey;

// One with only its first two fields set is empty.
typedef struct Cache {
    size_t budget;
    void (*release)(void *value);
    size_t used;
    struct CacheEntry **buckets, *newest, *oldest;
} Cache;

// Returns NULL if the key is not there. A value lasts at least until the next cache_keep.
void *cache_find(Cache *cache, CacheKey key);
// Takes over the value of a key that is not there, and returns it.
void *cache_keep(Cache *cache, CacheKey key, void *value, size_t size);

#endif
