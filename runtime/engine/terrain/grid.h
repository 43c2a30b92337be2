// A terrain's heights, and the tree of right-angled triangles over them.
//
// Two triangles cover the grid, and each is halved again and again at the middle of its long side.
// Every grid point but the corners is such a middle for one pair of triangles, and holds a summary
// of that pair and of all the pairs that halving it leads to.
#ifndef TERRAIN_GRID_H
#define TERRAIN_GRID_H

#include "blitz/geometry.h"

// Heights count in 255ths.
typedef struct GridPoint {
    uint8_t height;
    uint8_t error; // the most that any of those halvings raises or lowers the ground
    uint8_t lowest, highest;
} GridPoint;

typedef struct Grid {
    int32_t size;
    GridPoint *points; // size + 1 rows of size + 1
    int32_t edits;     // since the summaries were last asked for
} Grid;

typedef struct Spot {
    int32_t x, z;
} Spot;

// Clockwise from above, starting at the right angle.
typedef struct Triangle {
    Spot apex, left, right;
} Triangle;

// `heights` is NULL, or `size` rows of `size`.
Grid bb_grid_new(int32_t size, const uint8_t *heights);
// Does nothing outside the grid. As in Blitz3D, opposite edges share their heights.
void bb_grid_set(Grid *grid, Spot spot, uint8_t height);
// Call this before reading anything but heights.
void bb_grid_summarise(Grid *grid);
// Returns a box around all the ground over a triangle.
BBBox bb_grid_bounds(const Grid *grid, Triangle triangle);

static inline bool grid_has(const Grid *grid, Spot spot) {
    return spot.x >= 0 && spot.z >= 0 && spot.x <= grid->size && spot.z <= grid->size;
}

static inline GridPoint *grid_point(const Grid *grid, Spot spot) {
    return &grid->points[spot.z * (grid->size + 1) + spot.x];
}

static inline BBVec3 grid_position(const Grid *grid, Spot spot) {
    return (BBVec3){spot.x, grid_point(grid, spot)->height / 255.0f, spot.z};
}

// `index` is 0 or 1.
static inline Triangle grid_half(const Grid *grid, int index) {
    int32_t near = index ? grid->size : 0, far = grid->size - near;
    return (Triangle){{far, near}, {near, near}, {far, far}};
}

static inline Spot triangle_middle(Triangle triangle) {
    return (Spot){(triangle.left.x + triangle.right.x) / 2,
                  (triangle.left.z + triangle.right.z) / 2};
}

static inline Triangle triangle_half(Triangle triangle, int index) {
    Spot middle = triangle_middle(triangle);
    return index ? (Triangle){middle, triangle.right, triangle.apex}
                 : (Triangle){middle, triangle.apex, triangle.left};
}

// Returns 0 for a triangle that is the ground exactly, as half of a single square always is.
static inline int grid_error(const Grid *grid, Triangle triangle) {
    return (triangle.left.x + triangle.right.x) & 1
               ? 0
               : grid_point(grid, triangle_middle(triangle))->error;
}

#endif
