// The pictures that quads show, packed into a few large pages so that any mix of them is one draw.
//
// No place is ever handed out twice. When too much of the atlas is unused, it starts afresh.
#ifndef ENGINE_CANVAS_ATLAS_H
#define ENGINE_CANVAS_ATLAS_H

#include "canvas/source.h"

enum {
    ATLAS_MOST_PIXELS = 1 << 26,
};

// Makes the source's slot hold `area` of it, which is the same at each call. False if the atlas
// must be cleared first.
bool atlas_hold(const Source *source, BBRect area);
// The picture is gone. Quads that are already queued still show it.
void atlas_release(BBAtlasSlot *slot);
// No queued quad shows anything now, so a picture that changes may keep its place.
void atlas_end_uses(void);
// Forgets every picture. No quad may be queued.
void atlas_clear(void);

#endif
