#include "arena.h"

#include "blitz/arithmetic.h"
#include "blitz/program.h"

enum {
    SMALLEST_REGION = 1 << 16, // items
    // Bytes. Two of these fit the largest buffer that wgpu makes.
    LARGEST_REGION = (1 << 30) - 1,
    // More memory than this for news is given back after the pass that needed it.
    NEWS_KEPT = 1 << 24,
};

static void start_afresh(Region *region) {
    static uint64_t epochs;
    region->epoch = ++epochs;
    region->used = 0;
}

static int64_t first_item(const Arena *arena, bool restless) {
    return restless ? arena->regions[0].capacity : 0;
}

void arena_begin(Arena *arena) {
    for (Region *region = arena->regions; region < arena->regions + 2; region++) {
        if (region->news.capacity > NEWS_KEPT && region->news.count < NEWS_KEPT / 2) {
            bb_free(region->news.items);
            region->news.items = NULL;
            region->news.capacity = 0;
        }
        region->wanted = region->missing = region->news.count = 0;
    }
}

void arena_want(Arena *arena, BBPlacement *placement, uint64_t version, int32_t count) {
    if (placement->epoch && placement->version != version) {
        placement->restless = true;
        placement->epoch = 0;
    }
    placement->version = version;
    Region *region = &arena->regions[placement->restless];
    region->wanted += count;
    if (!placement->epoch || placement->epoch != region->epoch) {
        region->missing += count;
    }
}

void arena_make_room(Arena *arena) {
    int64_t limit = LARGEST_REGION / arena->item_size;
    bool grown = false;
    for (Region *region = arena->regions; region < arena->regions + 2; region++) {
        if (region->used + region->missing <= region->capacity) {
            continue;
        }
        if (region->wanted > limit) {
            bb_fail("RenderWorld: one camera sees more than 1 GB of vertices or triangles");
        }
        // At least half stays free, so that starting afresh at most doubles what is sent.
        if (2 * region->wanted > region->capacity && region->capacity < limit) {
            region->capacity = MIN(MAX(3 * region->wanted, SMALLEST_REGION), limit);
            grown = true;
        }
        start_afresh(region);
    }
    if (grown) {
        start_afresh(&arena->regions[0]);
        start_afresh(&arena->regions[1]);
    }
}

void *arena_place(Arena *arena, BBPlacement *placement, int32_t count) {
    Region *region = &arena->regions[placement->restless];
    if (placement->epoch == region->epoch) {
        return NULL;
    }
    placement->epoch = region->epoch;
    placement->first = (int32_t)(first_item(arena, placement->restless) + region->used);
    region->used += count;

    int32_t start = region->news.count;
    region->news.count += (int32_t)(count * arena->item_size);
    return BB_LIST_RESERVE(region->news, region->news.count) + start;
}

BBArenaUpdate arena_update(const Arena *arena) {
    BBArenaUpdate update = {0};
    for (int restless = 0; restless < 2; restless++) {
        const Region *region = &arena->regions[restless];
        size_t end = (first_item(arena, restless) + region->used) * arena->item_size;
        update.size += region->capacity * arena->item_size;
        update.uploads[restless] =
            (BBUpload){region->news.items, end - region->news.count, region->news.count};
    }
    return update;
}
