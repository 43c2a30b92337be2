// Keeps track of what lies where in one large buffer on the GPU, so that any mix of surfaces can
// be drawn with one call.
//
// Data is only ever appended, which makes what each pass adds a single upload, and a region that is
// full starts afresh. Data that has been seen to change goes to a region of its own, so that it
// does not keep pushing out what stands still.
#ifndef DRAW_ARENA_H
#define DRAW_ARENA_H

#include "blitz/batches.h"

typedef struct Region {
    uint64_t epoch; // names the present contents
    int64_t capacity, used;
    int64_t requested, missing; // items that this pass draws, and those of them not yet here
    BB_LIST(char) staging;
} Region;

typedef struct Arena {
    size_t item_size;
    Region regions[2]; // indexed by BBPlacement.is_dynamic
} Arena;

// A pass is arena_begin, arena_request for each piece of data, arena_make_room, arena_place for
// each piece again, and arena_update.
void arena_begin(Arena *arena);
// `version` differs whenever the data does.
void arena_request(Arena *arena, BBPlacement *placement, uint64_t version, int32_t count);
void arena_make_room(Arena *arena);
// Returns where to put the items, or NULL if the GPU has them.
void *arena_place(Arena *arena, BBPlacement *placement, int32_t count);
BBArenaUpdate arena_update(const Arena *arena);

#endif
