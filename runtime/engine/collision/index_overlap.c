// Walks two indices together, in the world's space, to find a pair of triangles that touch.
#include "collision/index.h"

// A branch of one mesh, and the box around it in the world.
typedef struct Part {
    const BBIndex *index;
    const DFrame *frame;
    BBBranch branch;
    DVec middle, half;
} Part;

static DVec magnitudes(DVec v) {
    return (DVec){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static Part place(const BBIndex *index, const DFrame *frame, BBBranch branch, BBBox box) {
    DVec low = dframe_point(frame, box.min), high = dframe_point(frame, box.max);
    DVec size = dvec_minus(dvec_widen(box.max), dvec_widen(box.min));
    DVec span = dvec_times(magnitudes(frame->i), size.x);
    span = dvec_step(dvec_step(span, magnitudes(frame->j), size.y), magnitudes(frame->k), size.z);
    return (Part){index, frame, branch, dvec_step(low, dvec_minus(high, low), 0.5),
                  dvec_times(span, 0.5 + 1e-9)};
}

static bool separates(DVec axis, const DVec a[3], const DVec b[3]) {
    int above = 0, below = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            double gap = dvec_dot(axis, dvec_minus(a[i], b[j]));
            above += gap > 0;
            below += gap < 0;
        }
    }
    return above == 9 || below == 9;
}

// Two convex shapes touch unless a plane fits between them. For triangles it is enough to try
// the planes along any two of their edges and normals.
static bool triangles_touch(const DVec a[3], const DVec b[3]) {
    DVec lines[8];
    for (int i = 0; i < 3; i++) {
        lines[i] = dvec_minus(a[(i + 1) % 3], a[i]);
        lines[3 + i] = dvec_minus(b[(i + 1) % 3], b[i]);
    }
    lines[6] = dvec_cross(lines[0], lines[1]);
    lines[7] = dvec_cross(lines[3], lines[4]);
    if (separates(lines[6], a, b) || separates(lines[7], a, b)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        for (int j = 3; j < 6; j++) {
            if (separates(dvec_cross(lines[i], lines[j]), a, b)) {
                return false;
            }
        }
        if (separates(dvec_cross(lines[i], lines[6]), a, b) ||
            separates(dvec_cross(lines[3 + i], lines[7]), a, b)) {
            return false;
        }
    }
    return true;
}

static void place_triangle(const Part *leaf, int32_t number, DVec corners[3]) {
    const BBIndexedTriangle *triangle = &leaf->index->triangles.items[leaf->branch.first + number];
    for (int corner = 0; corner < 3; corner++) {
        corners[corner] = dframe_point(leaf->frame, triangle->corners[corner]);
    }
}

static bool leaves_touch(const Part *a, const Part *b) {
    DVec a_corners[3], b_corners[3];
    for (int32_t i = 0; i < a->branch.count; i++) {
        place_triangle(a, i, a_corners);
        for (int32_t j = 0; j < b->branch.count; j++) {
            place_triangle(b, j, b_corners);
            if (triangles_touch(a_corners, b_corners)) {
                return true;
            }
        }
    }
    return false;
}

static bool parts_touch(const Part *a, const Part *b) {
    DVec gap = dvec_minus(magnitudes(dvec_minus(a->middle, b->middle)), a->half);
    if (!(gap.x <= b->half.x && gap.y <= b->half.y && gap.z <= b->half.z)) {
        return false;
    }
    if (a->branch.count && b->branch.count) {
        return leaves_touch(a, b);
    }
    // Open the bigger of the two, unless it is a leaf.
    bool b_is_bigger = dvec_dot(b->half, b->half) > dvec_dot(a->half, a->half);
    if (a->branch.count || (!b->branch.count && b_is_bigger)) {
        return parts_touch(b, a);
    }
    const BBIndexNode *node = &a->index->nodes.items[a->branch.first];
    const float (*min)[BB_INDEX_WIDTH] = node->sides[0], (*max)[BB_INDEX_WIDTH] = node->sides[1];
    for (int lane = 0; lane < node->branch_count; lane++) {
        BBBox box = {{min[0][lane], min[1][lane], min[2][lane]},
                     {max[0][lane], max[1][lane], max[2][lane]}};
        Part part = place(a->index, a->frame, node->branches[lane], box);
        if (parts_touch(&part, b)) {
            return true;
        }
    }
    return false;
}

bool bb_meshes_touch(BBMesh *a, const DFrame *a_frame, BBMesh *b, const DFrame *b_frame) {
    const BBIndex *a_index = bb_index_of(a), *b_index = bb_index_of(b);
    Part a_root = place(a_index, a_frame, a_index->root, a_index->bounds);
    Part b_root = place(b_index, b_frame, b_index->root, b_index->bounds);
    return a_index->triangles.count && b_index->triangles.count && parts_touch(&a_root, &b_root);
}
