// Sweeps through an index, nearest box first, so that an early hit rules out most of the rest.
#include "collision/index.h"
#include "collision/probe.h"
#include "scene/world.h"

typedef struct Pending {
    BBBranch branch;
    float time; // at which the sweep enters its box
} Pending;

// One number for each branch of a node. A comparison gives a mask: all ones where it holds.
typedef float Lanes
    __attribute__((vector_size(BB_INDEX_WIDTH * sizeof(float)), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(sizeof(Lanes))));

static Lanes sides_of(const BBIndexNode *node, int side, int axis) {
    return *(const Lanes *)node->sides[side][axis];
}

static Lanes larger(Lanes a, Lanes b) {
    Mask is_a = a > b;
    return (Lanes)(((Mask)a & is_a) | ((Mask)b & ~is_a));
}

// The times of push_branches treat the sphere as a cube; this takes the cube's corners off.
static Mask within_sphere(const BBProbe *probe, const BBIndexNode *node) {
    Lanes sum = {0};
    for (int axis = 0; axis < 3; axis++) {
        Lanes before = sides_of(node, 0, axis) - probe->path[1][axis];
        Lanes behind = probe->path[0][axis] - sides_of(node, 1, axis);
        Lanes gap = larger(larger(before, behind), (Lanes){0});
        sum += gap * gap * probe->weights[axis];
    }
    return sum <= BB_PROBE_SLACK;
}

// Adds the branches that the sweep reaches above `top`, the nearest last. Returns the new top.
static Pending *push_branches(const BBProbe *probe, const BBIndexNode *node, Pending *top) {
    Lanes enter = {0};
    for (int axis = 0; axis < 3; axis++) {
        Lanes first = sides_of(node, probe->first_side[axis], axis);
        enter = larger(enter, (first - probe->front[axis]) * probe->pace[axis]);
    }
    Lanes early = enter * (1 / BB_PROBE_SLACK);
    Mask reached =
        ((Mask){0, 1, 2, 3} < node->branch_count) & (early <= (float)probe->sweep->hit.time);
    for (int axis = 0; axis < 3; axis++) {
        Lanes second = sides_of(node, !probe->first_side[axis], axis);
        reached &= early <= (second - probe->back[axis]) * probe->pace[axis];
    }
    if (probe->is_round) {
        reached &= within_sphere(probe, node);
    }
    // Without a branch for each lane, which the processor could not predict.
    Pending *bottom = top;
    for (int lane = 0; lane < BB_INDEX_WIDTH; lane++) {
        *top = (Pending){node->branches[lane], early[lane]};
        top -= reached[lane];
    }
    for (Pending *other = bottom; other + 1 < top; other++) {
        if (other->time < top[-1].time) {
            Pending nearer = *other;
            *other = top[-1];
            top[-1] = nearer;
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
        if (next.time > (float)sweep->hit.time) {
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
