// Triangles are halved in order of urgency until there are enough. Urgency belongs to the point in
// the middle, and never grows from one halving to the next. So if all triangles of some urgency or
// more are halved, each one's neighbour across the long side is too, and the ground has no cracks.
#include "terrain/detail.h"

#include "scene/surface.h"

// No point that a halving leads to lies farther from its middle than this many long sides: the sum
// of 1 / sqrt(8), and of the same for ever smaller triangles.
#define REACH 1.21f
// A new vertex rises to its height while its urgency grows by this share of the least that counts.
#define MORPH_SPAN 0.5f
// With those that only cast shadows, there are at most this many times the triangles asked for.
#define MOST_WITH_SHADOWS 4

typedef struct Piece {
    Triangle triangle;
    int32_t apex, left, right; // vertices
    float urgency;
    bool is_seen;
} Piece;

// Why a vertex was added.
typedef struct Halving {
    int32_t left, right;
    float urgency;
} Halving;

typedef struct Builder {
    const Grid *grid;
    Detail detail;
    BBDrawing *drawing;
    BBSurface *surface;
    BBVec3 eye;
    float least_distance;
    int32_t seen_count; // of triangles and pieces; the others are there for their shadows
} Builder;

static BB_LIST(Piece) heap;       // most urgent first
static BB_LIST(Halving) halvings; // one for each vertex

static void push(Piece piece) {
    int32_t at = heap.count;
    *BB_LIST_ADD(heap) = piece;
    for (; at && heap.items[(at - 1) / 2].urgency < piece.urgency; at = (at - 1) / 2) {
        heap.items[at] = heap.items[(at - 1) / 2];
    }
    heap.items[at] = piece;
}

static Piece pop(void) {
    Piece top = heap.items[0], last = heap.items[--heap.count];
    int32_t at = 0;
    for (int32_t child; (child = 2 * at + 1) < heap.count; at = child) {
        child +=
            child + 1 < heap.count && heap.items[child + 1].urgency > heap.items[child].urgency;
        if (heap.items[child].urgency <= last.urgency) {
            break;
        }
        heap.items[at] = heap.items[child];
    }
    heap.items[at] = last;
    return top;
}

static float height_near(const Grid *grid, Spot spot, int32_t dx, int32_t dz) {
    Spot near = {spot.x + dx, spot.z + dz};
    return grid_position(grid, grid_has(grid, near) ? near : spot).y;
}

static BBVec3 normal_at(const Grid *grid, Spot spot) {
    return vec3_normalize(vec3(height_near(grid, spot, -1, 0) - height_near(grid, spot, 1, 0), 2,
                               height_near(grid, spot, 0, -1) - height_near(grid, spot, 0, 1)));
}

static int32_t add_vertex(const Builder *builder, Spot spot, Halving halving) {
    const Grid *grid = builder->grid;
    *BB_LIST_ADD(halvings) = halving;
    BBVec3 normal = builder->detail.shading ? normal_at(grid, spot) : vec3(0, 1, 0);
    return surface_add_vertex(builder->surface, grid_position(grid, spot), normal, spot.x,
                              grid->size - spot.z);
}

static float distance_across(float dx, float dz) {
    return sqrtf(dx * dx + dz * dz);
}

static float urgency_of(const Builder *builder, Triangle triangle) {
    Spot middle = triangle_middle(triangle);
    float side =
        distance_across(triangle.left.x - triangle.right.x, triangle.left.z - triangle.right.z);
    float distance = distance_across(middle.x - builder->eye.x, middle.z - builder->eye.z);
    return grid_error(builder->grid, triangle) /
           (clamp(distance - REACH * side, 0, FLT_MAX) + builder->least_distance);
}

static void consider(Builder *builder, Triangle triangle, int32_t apex, int32_t left,
                     int32_t right) {
    BBDrawing *drawing = builder->drawing;
    if (!bb_drawing_meets(drawing, drawing->world, bb_grid_bounds(builder->grid, triangle))) {
        return;
    }
    builder->seen_count += drawing->options.is_seen;
    float urgency = urgency_of(builder, triangle);
    if (urgency > 0) {
        push((Piece){triangle, apex, left, right, urgency, drawing->options.is_seen});
    } else {
        surface_add_triangle(builder->surface, apex, left, right);
    }
}

static void halve(Builder *builder, Piece piece) {
    builder->seen_count -= piece.is_seen;
    int32_t middle = add_vertex(builder, triangle_middle(piece.triangle),
                                (Halving){piece.left, piece.right, piece.urgency});
    consider(builder, triangle_half(piece.triangle, 0), middle, piece.apex, piece.left);
    consider(builder, triangle_half(piece.triangle, 1), middle, piece.right, piece.apex);
}

// The ends of a side come before its middle, so they have their final heights by then.
static void morph(BBVertex *vertices, float least_urgency) {
    for (int32_t index = 0; index < halvings.count; index++) {
        Halving halving = halvings.items[index];
        float risen = (halving.urgency / least_urgency - 1) / MORPH_SPAN;
        if (risen < 1) {
            float flat =
                (vertices[halving.left].position.y + vertices[halving.right].position.y) / 2;
            vertices[index].position.y = lerp(flat, vertices[index].position.y, risen);
        }
    }
}

static Builder start(const Grid *grid, Detail detail, BBDrawing *drawing, BBSurface *surface) {
    BBTransform to_terrain = transform_inverse(drawing->world);
    BBVec3 eye = transform_point(&to_terrain, drawing->view->camera.origin);
    // From high above the highest ground, in squares, nothing is near.
    BBMat3 axes = drawing->world->axes;
    float altitude = (eye.y - 1) * vec3_length(axes.j) / vec3_length(axes.i);
    heap.count = halvings.count = surface->vertices.count = surface->triangles.count = 0;
    return (Builder){grid, detail, drawing, surface, eye, clamp(altitude, 1, grid->size), 0};
}

static bool wants_more(const Builder *builder) {
    int32_t wanted = builder->detail.triangles;
    return builder->seen_count < wanted &&
           builder->surface->triangles.count + heap.count < (int64_t)MOST_WITH_SHADOWS * wanted;
}

void bb_terrain_tessellate(const Grid *grid, Detail detail, BBDrawing *drawing,
                           BBSurface *surface) {
    Builder builder = start(grid, detail, drawing, surface);
    const Halving corner = {.urgency = INFINITY};
    for (int index = 0; index < 2; index++) {
        Triangle triangle = grid_half(grid, index);
        int32_t apex = add_vertex(&builder, triangle.apex, corner);
        add_vertex(&builder, triangle.left, corner);
        add_vertex(&builder, triangle.right, corner);
        consider(&builder, triangle, apex, apex + 1, apex + 2);
    }
    float least_urgency = INFINITY;
    while (heap.count && (wants_more(&builder) || heap.items[0].urgency >= least_urgency)) {
        Piece piece = pop();
        least_urgency = piece.urgency;
        halve(&builder, piece);
    }
    if (detail.morph && heap.count) {
        morph(surface->vertices.items, heap.items[0].urgency);
    }
    for (const Piece *piece = heap.items; piece < heap.items + heap.count; piece++) {
        surface_add_triangle(surface, piece->apex, piece->left, piece->right);
    }
}
