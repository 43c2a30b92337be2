// The spatial index of a mesh: a tree of boxes, four to a node, over copies of its triangles.
#ifndef BLITZ_COLLISION_INDEX_H
#define BLITZ_COLLISION_INDEX_H

#include "blitz/mesh.h"
#include "collision/sweep.h"

enum {
    BB_INDEX_WIDTH = 4,
    BB_INDEX_MAX_DEPTH = 64,
};

typedef struct BBIndexedTriangle {
    BBVec3 corners[3];
    int32_t surface, number;
} BBIndexedTriangle;

// A leaf of `count` triangles from `first` on or, if `count` is 0, the node `first`.
typedef struct BBBranch {
    int32_t first, count;
} BBBranch;

typedef struct BBIndexNode {
    float sides[2][3][BB_INDEX_WIDTH]; // [min or max][axis][branch], to test four boxes at once
    BBBranch branches[BB_INDEX_WIDTH];
    int32_t branch_count;
} BBIndexNode;

typedef struct BBIndex {
    BBMeshPart part;
    uint32_t shape_revision;
    BBBox bounds;
    BBBranch root;
    BB_LIST(BBIndexNode) nodes;
    BB_LIST(BBIndexedTriangle) triangles; // those with finite corners and some area
} BBIndex;

// Builds the index if the mesh has none, or has changed shape since.
const BBIndex *bb_index_of(BBMesh *mesh);

bool bb_sweep_mesh(BBSweep *sweep, const DFrame *frame, BBMesh *mesh);
// Tells whether any triangle of one mesh touches one of the other.
bool bb_meshes_touch(BBMesh *a, const DFrame *a_frame, BBMesh *b, const DFrame *b_frame);

#endif
