// Turns the surfaces of a pass that the GPU is to pose into jobs; see include/blitz/skinning.h.
#ifndef DRAW_SKINS_H
#define DRAW_SKINS_H

#include "draw/arena.h"

// Programs can add vertices to a skinned mesh.
static inline const MeshInfluence *bb_influence_of(const BBBinding *binding, int32_t vertex) {
    static const MeshInfluence first_joint_only = {.weights = {1}};
    return vertex < binding->count ? &binding->influences[vertex] : &first_joint_only;
}

void skins_begin(void);
// `posed` is the region of the vertices, whose pieces have their places.
void skins_describe(BBPass *pass, const Region *posed);

#endif
