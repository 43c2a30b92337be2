// Skins that the GPU poses. It writes them into the vertex buffer, so they are then drawn like any
// surface, and posed once for all cameras and shadow maps.
#ifndef BLITZ_SKINNING_H
#define BLITZ_SKINNING_H

#include "blitz/mesh.h"
#include "kernels/influence.h"

// What ties one surface of a mesh to its joints.
typedef struct BBBinding {
    MeshInfluence *influences;
    int32_t count;
    uint64_t pass_number;  // the last that drew with it
    BBPlacement placement; // of the surface's BBSkinVertex list
} BBBinding;

// How one entity's surface is to be posed.
typedef struct BBSkinning {
    const BBSurface *at_rest;
    BBBinding *binding;
    const BBTransform *joints;
    int32_t joint_count;
} BBSkinning;

typedef struct BBSkinVertex {
    BBVertex vertex;
    MeshInfluence influence;
} BBSkinVertex;

enum {
    BB_SKIN_JOB_VERTICES = 64, // at most
    BB_SKIN_JOB_ROW = 32,      // the jobs of a pass fill whole rows
};

// A stretch of vertices for one workgroup.
typedef struct BBSkinJob {
    uint32_t first_source, first_target, count, first_joint;
} BBSkinJob;

// The processor poses the first skinned vertices of a pass, and any that the GPU has no room for.
typedef struct BBSkinningShares {
    int64_t processor, gpu;
} BBSkinningShares;

BB_PYTHON void bb_share_skinning(BBSkinningShares *shares);

#endif
