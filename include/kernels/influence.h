// The weights of a skin, which the kernels work out and the engine takes as they are.
#ifndef KERNELS_INFLUENCE_H
#define KERNELS_INFLUENCE_H

#ifndef BB_CFFI
#include <stdint.h>
#endif

enum {
    MESH_MAX_JOINTS = 8,
};

// The joints that move a vertex, heaviest first. Their weights have a sum of 1, and those past the
// last are 0.
typedef struct MeshInfluence {
    float weights[MESH_MAX_JOINTS];
    uint16_t joints[MESH_MAX_JOINTS];
} MeshInfluence;

#endif
