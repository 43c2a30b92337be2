#include "text/cache.h"

#include "blitz/memory.h"

#include <string.h>

enum {
    BUCKET_BITS = 14,
};

typedef struct CacheEntry {
    struct CacheEntry *next_in_bucket, *newer, *older;
    void *value;
    size_t size;
    int32_t key_length;
    uint32_t key[];
} Entry;

static Entry **bucket_of(Cache *cache, CacheKey key) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < key.count; i++) {
        hash = (hash + key.words[i]) * 0x9E3779B97F4A7C15u;
    }
    if (!cache->buckets) {
        cache->buckets = bb_allocate(1 << BUCKET_BITS, sizeof *cache->buckets);
    }
    return &cache->buckets[hash >> (64 - BUCKET_BITS)];
}

static void leave_order(Cache *cache, Entry *entry) {
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
}

static void become_newest(Cache *cache, Entry *entry) {
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

static void drop_oldest(Cache *cache) {
    Entry *entry = cache->oldest;
    Entry **link = bucket_of(cache, (CacheKey){entry->key, entry->key_length});
    while (*link != entry) {
        link = &(*link)->next_in_bucket;
    }
    *link = entry->next_in_bucket;
    leave_order(cache, entry);
    cache->used -= entry->size;
    cache->release(entry->value);
    bb_free(entry);
}

void *cache_find(Cache *cache, CacheKey key) {
    for (Entry *entry = *bucket_of(cache, key); entry; entry = entry->next_in_bucket) {
        if (entry->key_length == key.count &&
            !memcmp(entry->key, key.words, key.count * sizeof *key.words)) {
            leave_order(cache, entry);
            become_newest(cache, entry);
            return entry->value;
        }
    }
    return NULL;
}

void *cache_keep(Cache *cache, CacheKey key, void *value, size_t size) {
    size_t key_size = key.count * sizeof *key.words;
    size += sizeof(Entry) + key_size;
    while (cache->oldest && cache->used + size > cache->budget) {
        drop_oldest(cache);
    }
    Entry *entry = bb_allocate(1, sizeof *entry + key_size), **bucket = bucket_of(cache, key);
    *entry = (Entry){*bucket, .value = value, .size = size, .key_length = key.count};
    memcpy(entry->key, key.words, key_size);
    *bucket = entry;
    become_newest(cache, entry);
    cache->used += size;
    return value;
}
