#include "arena.h"

#include "blitz/arithmetic.h"
#include "blitz/program.h"

enum {
    SMALLEST_REGION = 1 << 16, // items
    // Bytes. Two of these fit the largest buffer that wgpu makes.
    LARGEST_REGION = (1 << 30) - 1,
    UPLOAD_BYTES = 1 << 22, // at a time, so that no second copy of a large scene is ever made
    SMALL_REGION = 1 << 24, // bytes
};

static void start_afresh(Region *region) {
    static uint64_t epochs;
    region->epoch = ++epochs;
    region->used = region->sent = 0;
}

static int64_t first_item(const Arena *arena, BBRegion region) {
    return (region != BB_REGION_POSED ? arena->regions[BB_REGION_POSED].capacity : 0) +
           (region == BB_REGION_DYNAMIC ? arena->regions[BB_REGION_STILL].capacity : 0);
}

void arena_begin(Arena *arena) {
    for (Region *region = arena->regions; region < arena->regions + BB_REGION_COUNT; region++) {
        if (region->sent < region->used) { // the last pass was never drawn
            start_afresh(region);
        }
        region->requested = region->missing = region->pieces.count = region->next_piece = 0;
    }
}

void arena_request(Arena *arena, BBPlacement *placement, uint64_t version, int32_t count) {
    if (placement->epoch && placement->version != version) {
        placement->region = MAX(placement->region, BB_REGION_DYNAMIC);
        placement->epoch = 0;
    }
    placement->version = version;
    Region *region = &arena->regions[placement->region];
    region->requested += count;
    if (!placement->epoch || placement->epoch != region->epoch) {
        region->missing += count;
    }
}

void arena_make_room(Arena *arena) {
    int64_t limit = LARGEST_REGION / arena->item_size;
    bool grown = false;
    for (Region *region = arena->regions; region < arena->regions + BB_REGION_COUNT; region++) {
        if (region->used + region->missing <= region->capacity) {
            continue;
        }
        if (region->requested > limit) {
            bb_fail("RenderWorld: one camera sees more than 1 GB of vertices or triangles");
        }
        // Some room stays free, which bounds what starting afresh sends again: as much as is drawn
        // in a small region, and a quarter of that in a large one.
        int64_t spare = MAX(region->requested / 4,
                            MIN(region->requested, SMALL_REGION / (int64_t)arena->item_size));
        if (region->requested + spare > region->capacity && region->capacity < limit) {
            region->capacity = MIN(MAX(region->requested + 2 * spare, SMALLEST_REGION), limit);
            grown = true;
        }
        start_afresh(region);
    }
    for (int region = 0; grown && region < BB_REGION_COUNT; region++) {
        start_afresh(&arena->regions[region]);
    }
}

void arena_place(Arena *arena, BBPlacement *placement, const BBSurface *surface, int32_t count) {
    Region *region = &arena->regions[placement->region];
    if (placement->epoch != region->epoch) {
        placement->epoch = region->epoch;
        placement->first = (int32_t)(first_item(arena, placement->region) + region->used);
        region->used += count;
        *BB_LIST_ADD(region->pieces) = (Piece){surface, 0, count};
    }
}

BBArenaUpdate arena_update(Arena *arena) {
    Region *still = &arena->regions[BB_REGION_STILL], *dynamic = &arena->regions[BB_REGION_DYNAMIC],
           *posed = &arena->regions[BB_REGION_POSED];
    posed->sent = posed->used;
    return (BBArenaUpdate){(still->capacity + dynamic->capacity + posed->capacity) *
                               arena->item_size,
                           still->pieces.count || dynamic->pieces.count ? arena : NULL};
}

BBUpload bb_arena_next_upload(Arena *arena) {
    static BB_LIST(char) staging;
    const Region *still = &arena->regions[BB_REGION_STILL];
    BBRegion next = still->sent < still->used ? BB_REGION_STILL : BB_REGION_DYNAMIC;
    Region *region = &arena->regions[next];
    size_t size = arena->item_size, offset = (first_item(arena, next) + region->sent) * size;
    int32_t total = (int32_t)MIN(region->used - region->sent, (int64_t)(UPLOAD_BYTES / size));
    BB_LIST_RESERVE(staging, total * size);
    for (int32_t done = 0; done < total;) {
        Piece *piece = &region->pieces.items[region->next_piece];
        int32_t count = MIN(piece->count - piece->sent, total - done);
        arena->copy(staging.items + done * size, piece->surface, piece->sent, count);
        done += count;
        piece->sent += count;
        region->next_piece += piece->sent == piece->count;
    }
    region->sent += total;
    return (BBUpload){staging.items, offset, total * size};
}
