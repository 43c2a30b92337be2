#include "arena.h"

#include "blitz/arithmetic.h"
#include "blitz/program.h"

enum {
    SMALLEST_REGION = 1 << 16, // items
    // Bytes. Two of these fit the largest buffer that wgpu makes.
    LARGEST_REGION = (1 << 30) - 1,
    // More staging memory than this is given back after the pass that needed it.
    STAGING_KEPT = 1 << 24,
};

static void start_afresh(Region *region) {
    static uint64_t epochs;
    region->epoch = ++epochs;
    region->used = 0;
}

static int64_t first_item(const Arena *arena, bool is_dynamic) {
    return is_dynamic ? arena->regions[0].capacity : 0;
}

void arena_begin(Arena *arena) {
    for (Region *region = arena->regions; region < arena->regions + 2; region++) {
        if (region->staging.capacity > STAGING_KEPT && region->staging.count < STAGING_KEPT / 2) {
            bb_free(region->staging.items);
            region->staging.items = NULL;
            region->staging.capacity = 0;
        }
        region->requested = region->missing = region->staging.count = 0;
    }
}

void arena_request(Arena *arena, BBPlacement *placement, uint64_t version, int32_t count) {
    if (placement->epoch && placement->version != version) {
        placement->is_dynamic = true;
        placement->epoch = 0;
    }
    placement->version = version;
    Region *region = &arena->regions[placement->is_dynamic];
    region->requested += count;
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
        if (region->requested > limit) {
            bb_fail("RenderWorld: one camera sees more than 1 GB of vertices or triangles");
        }
        // At least half stays free, so that starting afresh at most doubles what is sent.
        if (2 * region->requested > region->capacity && region->capacity < limit) {
            region->capacity = MIN(MAX(3 * region->requested, SMALLEST_REGION), limit);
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
    Region *region = &arena->regions[placement->is_dynamic];
    if (placement->epoch == region->epoch) {
        return NULL;
    }
    placement->epoch = region->epoch;
    placement->first = (int32_t)(first_item(arena, placement->is_dynamic) + region->used);
    region->used += count;

    int32_t start = region->staging.count;
    region->staging.count += (int32_t)(count * arena->item_size);
    return BB_LIST_RESERVE(region->staging, region->staging.count) + start;
}

BBArenaUpdate arena_update(const Arena *arena) {
    BBArenaUpdate update = {0};
    for (int is_dynamic = 0; is_dynamic < 2; is_dynamic++) {
        const Region *region = &arena->regions[is_dynamic];
        size_t end = (first_item(arena, is_dynamic) + region->used) * arena->item_size;
        update.size += region->capacity * arena->item_size;
        update.uploads[is_dynamic] =
            (BBUpload){region->staging.items, end - region->staging.count, region->staging.count};
    }
    return update;
}
