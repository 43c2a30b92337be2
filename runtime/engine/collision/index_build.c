// Builds an index from the top down. Each range of triangles is cut where the two halves' surface
// areas, weighted by their counts, are least: a sweep meets a box in proportion to its area.
#include "collision/index.h"

enum {
    LEAF_SIZE = 4,
    BINS = 16,
    // Below this depth ranges are simply halved, which ends well within BB_INDEX_MAX_DEPTH.
    CAREFUL_DEPTH = BB_INDEX_MAX_DEPTH / 2,
};

// The fourth lane is unused; with it the compiler can treat a corner as one SIMD register.
typedef struct Bounds {
    float min[4], max[4];
} Bounds;

static const Bounds NOTHING = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

typedef struct Item {
    Bounds bounds;
    int32_t surface, number;
} Item;

typedef struct Range {
    int32_t first, count;
    Bounds bounds;
} Range;

typedef struct Builder {
    BBIndex *index;
    BB_LIST(Item) items;
} Builder;

static Bounds join(Bounds a, Bounds b) {
    for (int axis = 0; axis < 4; axis++) {
        a.min[axis] = a.min[axis] < b.min[axis] ? a.min[axis] : b.min[axis];
        a.max[axis] = a.max[axis] > b.max[axis] ? a.max[axis] : b.max[axis];
    }
    return a;
}

static float area(const Bounds *bounds) {
    float x = bounds->max[0] - bounds->min[0], y = bounds->max[1] - bounds->min[1],
          z = bounds->max[2] - bounds->min[2];
    return x * y + y * z + z * x;
}

static Range measure(const Item *items, int32_t first, int32_t count) {
    Range range = {first, count, NOTHING};
    for (int32_t at = first; at < first + count; at++) {
        range.bounds = join(range.bounds, items[at].bounds);
    }
    return range;
}

// Sorts items into equal slices of one axis, by their middles.
typedef struct Slicing {
    int axis;
    float start, scale;
} Slicing;

static Bounds middle(const Item *item) {
    Bounds point;
    for (int axis = 0; axis < 4; axis++) {
        point.min[axis] = point.max[axis] = item->bounds.min[axis] + item->bounds.max[axis];
    }
    return point;
}

static Slicing slice_longest_axis(const Item *items, int32_t count) {
    Bounds middles = NOTHING;
    for (int32_t at = 0; at < count; at++) {
        middles = join(middles, middle(&items[at]));
    }
    Slicing slicing = {0};
    float longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        float length = middles.max[axis] - middles.min[axis];
        if (length > longest) {
            longest = length;
            slicing = (Slicing){axis, middles.min[axis], BINS / length};
        }
    }
    return slicing;
}

static int bin_of(const Item *item, Slicing slicing) {
    float at = item->bounds.min[slicing.axis] + item->bounds.max[slicing.axis];
    float bin = (at - slicing.start) * slicing.scale;
    return bin < BINS ? (int)bin : BINS - 1;
}

// Returns the first bin of the second half, or 0 if there is no way to cut.
static int cheapest_cut(const Item *items, int32_t count, Slicing slicing, Range halves[2]) {
    Range bins[BINS];
    for (int bin = 0; bin < BINS; bin++) {
        bins[bin] = (Range){.bounds = NOTHING};
    }
    for (int32_t at = 0; at < count; at++) {
        Range *bin = &bins[bin_of(&items[at], slicing)];
        bin->bounds = join(bin->bounds, items[at].bounds);
        bin->count++;
    }
    Bounds from_here_on[BINS], sum = NOTHING;
    for (int bin = BINS - 1; bin > 0; bin--) {
        from_here_on[bin] = sum = join(sum, bins[bin].bounds);
    }
    int cut = 0;
    float least = INFINITY;
    Range before = bins[0];
    for (int bin = 1; bin < BINS; bin++) {
        if (bins[bin].count == 0) {
            continue;
        }
        Range after = {before.count, count - before.count, from_here_on[bin]};
        float cost =
            area(&before.bounds) * (float)before.count + area(&after.bounds) * (float)after.count;
        if (before.count > 0 && cost < least) {
            least = cost;
            cut = bin;
            halves[0] = before;
            halves[1] = after;
        }
        before.bounds = join(before.bounds, bins[bin].bounds);
        before.count += bins[bin].count;
    }
    return cut;
}

static void split(Builder *builder, Range range, int depth, Range halves[2]) {
    Item *items = builder->items.items + range.first;
    Slicing slicing = slice_longest_axis(items, range.count);
    int cut = depth < CAREFUL_DEPTH ? cheapest_cut(items, range.count, slicing, halves) : 0;
    if (cut == 0) {
        halves[0] = measure(items, 0, range.count / 2);
        halves[1] = measure(items, range.count / 2, range.count - range.count / 2);
    }
    for (int32_t at = 0, end = 0; cut > 0 && end < halves[0].count; at++) {
        if (bin_of(&items[at], slicing) < cut) {
            Item item = items[at];
            items[at] = items[end];
            items[end++] = item;
        }
    }
    halves[0].first += range.first;
    halves[1].first += range.first;
}

static BBBranch build_branch(Builder *builder, Range range, int depth) {
    if (range.count <= LEAF_SIZE) {
        return (BBBranch){range.first, range.count};
    }
    Range parts[BB_INDEX_WIDTH] = {range};
    BBIndexNode node = {.branch_count = 1};
    while (node.branch_count < BB_INDEX_WIDTH) {
        Range *fullest = parts;
        for (int part = 1; part < node.branch_count; part++) {
            fullest = parts[part].count > fullest->count ? &parts[part] : fullest;
        }
        if (fullest->count <= LEAF_SIZE) {
            break;
        }
        Range halves[2];
        split(builder, *fullest, depth, halves);
        *fullest = halves[0];
        parts[node.branch_count++] = halves[1];
    }
    BBIndex *index = builder->index;
    int32_t number = index->nodes.count;
    *BB_LIST_ADD(index->nodes) = node; // before its branches, which are read after it
    for (int part = 0; part < node.branch_count; part++) {
        for (int axis = 0; axis < 3; axis++) {
            node.sides[0][axis][part] = parts[part].bounds.min[axis];
            node.sides[1][axis][part] = parts[part].bounds.max[axis];
        }
        node.branches[part] = build_branch(builder, parts[part], depth + 1);
    }
    index->nodes.items[number] = node;
    return (BBBranch){number, 0};
}

// Returns false if the triangle names a vertex that the surface lacks.
static bool find_corners(const BBSurface *surface, int32_t number, BBVec3 corners[3]) {
    for (int corner = 0; corner < 3; corner++) {
        uint32_t vertex = surface->triangles.items[number].corners[corner];
        if (vertex >= (uint32_t)surface->vertices.count) {
            return false;
        }
        corners[corner] = surface->vertices.items[vertex].position;
    }
    return true;
}

static bool has_area(const BBVec3 corners[3]) {
    DVec first = dvec_widen(corners[0]);
    DVec normal = dvec_cross(dvec_minus(dvec_widen(corners[1]), first),
                             dvec_minus(dvec_widen(corners[2]), first));
    double size = dvec_dot(normal, normal);
    return size > 0 && isfinite(size);
}

static void list_triangles(Builder *builder, const BBMesh *mesh) {
    for (int32_t surface = 0; surface < mesh->surfaces.count; surface++) {
        const BBSurface *source = mesh->surfaces.items[surface];
        for (int32_t number = 0; number < source->triangles.count; number++) {
            BBVec3 corners[3];
            if (!find_corners(source, number, corners) || !has_area(corners)) {
                continue;
            }
            Item item = {NOTHING, surface, number};
            for (int corner = 0; corner < 3; corner++) {
                BBVec3 p = corners[corner];
                item.bounds = join(item.bounds, (Bounds){{p.x, p.y, p.z}, {p.x, p.y, p.z}});
            }
            *BB_LIST_ADD(builder->items) = item;
        }
    }
}

static void rebuild(BBIndex *index, const BBMesh *mesh) {
    Builder builder = {.index = index};
    list_triangles(&builder, mesh);
    Range all = measure(builder.items.items, 0, builder.items.count);
    const float *min = all.bounds.min, *max = all.bounds.max;
    index->shape_revision = mesh->shape_revision;
    index->bounds = (BBBox){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
    index->nodes.count = 0;
    index->root = build_branch(&builder, all, 0);
    BB_LIST_RESERVE(index->triangles, all.count);
    index->triangles.count = all.count;
    for (int32_t at = 0; at < all.count; at++) {
        const Item *item = &builder.items.items[at];
        BBIndexedTriangle *triangle = &index->triangles.items[at];
        triangle->surface = item->surface;
        triangle->number = item->number;
        find_corners(mesh->surfaces.items[item->surface], item->number, triangle->corners);
    }
    bb_free(builder.items.items);
}

static void release(BBMeshPart *part) {
    BBIndex *index = (BBIndex *)part;
    bb_free(index->nodes.items);
    bb_free(index->triangles.items);
    bb_free(index);
}

const BBIndex *bb_index_of(BBMesh *mesh) {
    BBIndex *index = (BBIndex *)mesh->collision_index;
    if (!index) {
        index = bb_allocate(1, sizeof *index);
        index->part.release = release;
        mesh->collision_index = &index->part;
        rebuild(index, mesh);
    } else if (index->shape_revision != mesh->shape_revision) {
        rebuild(index, mesh);
    }
    return index;
}
