// Lays out the shadow maps of a pass: where each lies in the atlas, and what it sees.
#ifndef DRAW_SHADOWS_H
#define DRAW_SHADOWS_H

#include "blitz/batches.h"
#include "draw/frustum.h"

typedef struct ShadowView {
    BBFrustum frustum;
    int32_t channels;
} ShadowView;

// Gives maps to the lights that ask for them, as far as they last, and returns their number.
int32_t shadows_plan(const BBView *view, BBLight *lights, int32_t light_count);
const ShadowView *shadows_view(int32_t map);
// Makes the maps of suns deep enough for all that lies in `casters`.
void shadows_describe(BBPass *pass, BBBox casters);

#endif
