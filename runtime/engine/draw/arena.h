// Keeps track of what lies where in one large buffer on the GPU, so that any mix of surfaces can
// be drawn with one call.
//
// Data is only ever appended, which makes what each pass adds a single stretch, and a region that
// is full starts afresh. Data that has been seen to change goes to a region of its own, so that it
// does not keep pushing out what stands still.
#ifndef DRAW_ARENA_H
#define DRAW_ARENA_H

#include "blitz/batches.h"

// Data that has a place and is still to be sent.
typedef struct Piece {
    const BBSurface *surface;
    int32_t sent, count;
} Piece;

typedef struct Region {
    uint64_t epoch; // names the present contents
    int64_t capacity, used;
    int64_t requested, missing; // items that this pass draws, and those of them not yet here
    int64_t sent;               // of those that are used
    BB_LIST(Piece) pieces;
    int32_t next_piece;
} Region;

typedef struct Arena {
    size_t item_size;
    void (*copy)(void *to, const BBSurface *surface, int32_t first, int32_t count);
    Region regions[BB_REGION_COUNT];
} Arena;

// A pass is arena_begin, arena_request for each piece of data, arena_make_room, arena_place for
// each piece again, and arena_update.
void arena_begin(Arena *arena);
// `version` differs whenever the data does.
void arena_request(Arena *arena, BBPlacement *placement, uint64_t version, int32_t count);
void arena_make_room(Arena *arena);
void arena_place(Arena *arena, BBPlacement *placement, const BBSurface *surface, int32_t count);
// The pieces of BB_REGION_POSED, which starts the buffer, are not among the uploads.
BBArenaUpdate arena_update(Arena *arena);

#endif
