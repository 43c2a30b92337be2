#include "terrain/grid.h"

#include "blitz/arithmetic.h"
#include "blitz/memory.h"
#include "maths3d.h"

#include <stdlib.h>

// Summarising after one edit costs about as much as this many points of a whole pass.
enum {
    POINTS_PER_EDIT = 256,
};

// Past this many edits, the summaries are left stale until they are needed.
static int32_t edit_allowance(const Grid *grid) {
    return grid->size * grid->size / POINTS_PER_EDIT;
}

static void include(GridPoint *point, int error, int lowest, int highest) {
    point->error = MAX(point->error, error);
    point->lowest = MIN(point->lowest, lowest);
    point->highest = MAX(point->highest, highest);
}

// The long side runs from `spot` - `side` to `spot` + `side`. Halving leads to the points at
// `below` from it, in each of four directions; at none, if that is zero.
static void summarise_point(Grid *grid, Spot spot, Spot side, Spot below) {
    GridPoint *point = grid_point(grid, spot);
    int ends = grid_point(grid, (Spot){spot.x - side.x, spot.z - side.z})->height +
               grid_point(grid, (Spot){spot.x + side.x, spot.z + side.z})->height;
    GridPoint summary = {point->height, (abs(2 * point->height - ends) + 1) / 2, point->height,
                         point->height};
    bool is_last = !below.x;
    Spot way = is_last ? side : below;
    for (int turn = 0; turn < 4; turn++, way = (Spot){way.z, -way.x}) {
        Spot next = {spot.x + way.x, spot.z + way.z};
        if (!grid_has(grid, next)) {
            continue;
        }
        const GridPoint *other = grid_point(grid, next);
        if (is_last) {
            include(&summary, 0, other->height, other->height);
        } else {
            include(&summary, other->error, other->lowest, other->highest);
        }
    }
    *point = summary;
}

// Renews every summary that depends on a height from `first` to `last`, finest first.
static void summarise_area(Grid *grid, Spot first, Spot last) {
    for (int32_t step = 1; step < grid->size; step *= 2) {
        int32_t reach = 3 * step;
        int32_t left = MAX(first.x - reach, 0) & -step, right = MIN(last.x + reach, grid->size);
        int32_t near = MAX(first.z - reach, 0) & -step, far = MIN(last.z + reach, grid->size);
        // The middles of the sides of squares of twice `step`, then their centres.
        for (int32_t z = near; z <= far; z += step) {
            Spot side = z & step ? (Spot){0, step} : (Spot){step, 0};
            for (int32_t x = (left & ~step) | side.x; x <= right; x += 2 * step) {
                summarise_point(grid, (Spot){x, z}, side, (Spot){step / 2, step / 2});
            }
        }
        for (int32_t z = near | step; z <= far; z += 2 * step) {
            for (int32_t x = left | step; x <= right; x += 2 * step) {
                Spot diagonal = {step, (x ^ z) & 2 * step ? -step : step};
                summarise_point(grid, (Spot){x, z}, diagonal, (Spot){step, 0});
            }
        }
    }
}

Grid bb_grid_new(int32_t size, const uint8_t *heights) {
    Grid grid = {.size = size, .points = bb_allocate((size + 1) * (size + 1), sizeof(GridPoint))};
    if (heights) {
        for (int32_t z = 0, mask = size - 1; z <= size; z++) {
            for (int32_t x = 0; x <= size; x++) {
                grid_point(&grid, (Spot){x, z})->height = heights[(z & mask) * size + (x & mask)];
            }
        }
        grid.edits = edit_allowance(&grid) + 1;
    }
    return grid;
}

void bb_grid_set(Grid *grid, Spot spot, uint8_t height) {
    if (!grid_has(grid, spot) || grid_point(grid, spot)->height == height) {
        return;
    }
    bool summarise = grid->edits < edit_allowance(grid);
    grid->edits = MIN(grid->edits, edit_allowance(grid)) + 1;
    for (int32_t z = spot.z % grid->size; z <= grid->size; z += grid->size) {
        for (int32_t x = spot.x % grid->size; x <= grid->size; x += grid->size) {
            grid_point(grid, (Spot){x, z})->height = height;
            if (summarise) {
                summarise_area(grid, (Spot){x, z}, (Spot){x, z});
            }
        }
    }
}

void bb_grid_summarise(Grid *grid) {
    if (grid->edits > edit_allowance(grid)) {
        summarise_area(grid, (Spot){0, 0}, (Spot){grid->size, grid->size});
    }
    grid->edits = 0;
}

BBBox bb_grid_bounds(const Grid *grid, Triangle triangle) {
    BBBox box =
        box_between(grid_position(grid, triangle.left), grid_position(grid, triangle.right));
    box = box_include(box, grid_position(grid, triangle.apex));
    if (grid_error(grid, triangle)) {
        const GridPoint *middle = grid_point(grid, triangle_middle(triangle));
        box.min.y = middle->lowest / 255.0f;
        box.max.y = middle->highest / 255.0f;
    }
    return box;
}
