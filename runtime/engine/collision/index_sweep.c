// Sweeps through an index, nearest box first, so that an early hit rules out most of the rest.
#include "collision/index.h"
#include "collision/probe.h"
#include "scene/world.h"

typedef struct Pending {
    BBBranch branch;
    float time; // at which the sweep enters its box
} Pending;

// Adds the branches that the sweep reaches above `top`, the nearest last. Returns the new top.
static Pending *push_branches(const BBProbe *probe, const BBIndexNode *node, Pending *top) {
    float enter[BB_INDEX_WIDTH], leave[BB_INDEX_WIDTH];
    for (int lane = 0; lane < BB_INDEX_WIDTH; lane++) {
        enter[lane] = 0;
        leave[lane] = (float)probe->sweep->hit.time;
    }
    for (int axis = 0; axis < 3; axis++) {
        const float *first = node->sides[probe->first_side[axis]][axis];
        const float *second = node->sides[!probe->first_side[axis]][axis];
#pragma GCC unroll 1 // left as a loop, it becomes SIMD
        for (int lane = 0; lane < BB_INDEX_WIDTH; lane++) {
            float in = (first[lane] - probe->front[axis]) * probe->pace[axis];
            float out = (second[lane] - probe->back[axis]) * probe->pace[axis];
            enter[lane] = enter[lane] > in ? enter[lane] : in;
            leave[lane] = leave[lane] < out ? leave[lane] : out;
        }
    }
    Pending *bottom = top;
    for (int lane = 0; lane < node->branch_count; lane++) {
        if (enter[lane] <= leave[lane] * BB_PROBE_SLACK) {
            Pending *place = top++;
            for (; place > bottom && place[-1].time < enter[lane]; place--) {
                *place = place[-1];
            }
            *place = (Pending){node->branches[lane], enter[lane]};
        }
    }
    return top;
}

static bool comes_later(const BBIndexedTriangle *a, const BBIndexedTriangle *b) {
    return a->surface != b->surface ? a->surface > b->surface : a->number > b->number;
}

bool bb_sweep_mesh(BBSweep *sweep, const DFrame *frame, BBMesh *mesh) {
    BBProbe probe = bb_probe_begin(sweep, frame);
    BBBox box = bb_mesh_box(mesh);
    // The box comes first, so that a mesh which nothing comes near is never indexed.
    const BBIndex *index = bb_probe_reaches(&probe, &box) ? bb_index_of(mesh) : NULL;
    if (!index || index->triangles.count == 0) {
        return false;
    }
    const BBIndexedTriangle *found = NULL;
    BBHit best = sweep->hit;
    int32_t *tested = &bb_world_open()->statistics[BB_TRIANGLES_TESTED];
    Pending stack[BB_INDEX_MAX_DEPTH * BB_INDEX_WIDTH], *top = stack;
    *top++ = (Pending){index->root, 0};
    while (top > stack) {
        Pending next = *--top;
        if (next.time > (float)sweep->hit.time * BB_PROBE_SLACK) {
            continue;
        }
        if (next.branch.count == 0) {
            top = push_branches(&probe, &index->nodes.items[next.branch.first], top);
            continue;
        }
        *tested += next.branch.count;
        const BBIndexedTriangle *triangle = &index->triangles.items[next.branch.first];
        for (int32_t left = next.branch.count; left > 0; left--, triangle++) {
            // Of two that are hit at once the mesh's later one counts, whatever the tree's shape.
            if (bb_probe_triangle(&probe, triangle->corners) &&
                (!found || sweep->hit.time < best.time || comes_later(triangle, found))) {
                found = triangle;
                best = sweep->hit;
            }
        }
    }
    if (found) {
        sweep->hit = best;
        sweep->hit.surface = mesh->surfaces.items[found->surface];
        sweep->hit.triangle = found->number;
    }
    return found;
}
