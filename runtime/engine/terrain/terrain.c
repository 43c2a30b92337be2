#include "blitz/terrain.h"

#include "blitz/arithmetic.h"
#include "blitz/commands/terrains.h"
#include "blitz/program.h"
#include "collision/probe.h"
#include "maths3d.h"
#include "scene/world.h"
#include "terrain/detail.h"

enum {
    MAX_SIZE = 8192,
    MAX_TRIANGLES = 4000000,
};

typedef struct Terrain {
    BBEntity entity;
    Grid grid;
    Detail detail;
    BBSurface surface;
} Terrain;

#define TERRAIN(handle) ((Terrain *)bb_entity_of_class(handle, &terrain_class, __func__))

static void draw(BBEntity *entity, BBDrawing *drawing) {
    Terrain *terrain = (Terrain *)entity;
    BBSurface *surface = &terrain->surface;
    bb_grid_summarise(&terrain->grid);
    bb_terrain_tessellate(&terrain->grid, terrain->detail, drawing, surface);
    if (surface->triangles.count) {
        float size = terrain->grid.size;
        bb_drawing_meets(drawing, drawing->world, (BBBox){{0, 0, 0}, {size, 1, size}});
        bb_draw_surface(surface, drawing->world, drawing->brush, &drawing->options);
        int32_t *most = bb_world_open()->statistics;
        most[BB_MOST_TERRAIN_VERTICES] =
            MAX(most[BB_MOST_TERRAIN_VERTICES], surface->vertices.count);
        most[BB_MOST_TERRAIN_TRIANGLES] =
            MAX(most[BB_MOST_TERRAIN_TRIANGLES], surface->triangles.count);
    }
}

static bool probe_triangle(const BBProbe *probe, const Grid *grid, Triangle triangle) {
    BBBox bounds = bb_grid_bounds(grid, triangle);
    if (!bb_probe_reaches(probe, &bounds)) {
        return false;
    }
    if (grid_error(grid, triangle)) {
        bool hit = probe_triangle(probe, grid, triangle_half(triangle, 0));
        return probe_triangle(probe, grid, triangle_half(triangle, 1)) || hit;
    }
    const BBVec3 corners[] = {grid_position(grid, triangle.apex),
                              grid_position(grid, triangle.left),
                              grid_position(grid, triangle.right)};
    return bb_probe_triangle(probe, corners);
}

// Collisions and picks meet the ground in full detail, whatever is drawn.
static bool sweep_ground(BBEntity *entity, BBSweep *sweep, const DFrame *frame) {
    Grid *grid = &((Terrain *)entity)->grid;
    bb_grid_summarise(grid);
    BBProbe probe = bb_probe_begin(sweep, frame);
    bool hit = probe_triangle(&probe, grid, grid_half(grid, 0));
    return probe_triangle(&probe, grid, grid_half(grid, 1)) || hit;
}

static void release(BBEntity *entity) {
    Terrain *terrain = (Terrain *)entity;
    bb_free(terrain->grid.points);
    bb_surface_clear(&terrain->surface);
}

static const BBEntityClass terrain_class = {
    .name = "Terrain",
    .description = "a terrain",
    .size = sizeof(Terrain),
    .copies_as_pivot = true,
    .release = release,
    .draw = draw,
    .sweep = sweep_ground,
};

BBEntityHandle bb_terrain_new(int32_t size, const uint8_t *heights, BBEntityHandle parent,
                              const char *command) {
    if (size < 1 || size > MAX_SIZE || size & (size - 1)) {
        bb_fail_in(command, "a terrain's size must be a power of two up to %d, not %d", MAX_SIZE,
                   size);
    }
    Terrain *terrain = (Terrain *)bb_entity_new(&terrain_class, bb_entity_or_none(parent, command));
    terrain->grid = bb_grid_new(size, heights);
    terrain->detail.triangles = 2000;
    return terrain->entity.handle;
}

BBEntityHandle bb_CreateTerrain(BBInt grid_size, BBEntityHandle parent) {
    return bb_terrain_new(grid_size, NULL, parent, __func__);
}

void bb_TerrainDetail(BBEntityHandle terrain, BBInt detail_level, BBInt morph) {
    Detail *detail = &TERRAIN(terrain)->detail;
    detail->triangles = MIN(detail_level, MAX_TRIANGLES);
    detail->morph = morph;
}

void bb_TerrainShading(BBEntityHandle terrain, BBInt enable) {
    TERRAIN(terrain)->detail.shading = enable;
}

static float height_at(const Grid *grid, int32_t x, int32_t z) {
    return grid_has(grid, (Spot){x, z}) ? grid_position(grid, (Spot){x, z}).y : 0;
}

static BBVec3 ground_at(Terrain *terrain, float world_x, float world_y, float world_z) {
    const Grid *grid = &terrain->grid;
    const BBTransform *world = bb_entity_world(&terrain->entity);
    BBTransform to_terrain = transform_inverse(world);
    BBVec3 point = transform_point(&to_terrain, vec3(world_x, world_y, world_z));
    float across = clamp(point.x, -1, grid->size + 1), along = clamp(point.z, -1, grid->size + 1);
    int32_t x = floorf(across), z = floorf(along);
    point.y =
        lerp(lerp(height_at(grid, x, z), height_at(grid, x + 1, z), across - x),
             lerp(height_at(grid, x, z + 1), height_at(grid, x + 1, z + 1), across - x), along - z);
    return transform_point(world, point);
}

BBFloat bb_TerrainX(BBEntityHandle terrain, BBFloat x, BBFloat y, BBFloat z) {
    return ground_at(TERRAIN(terrain), x, y, z).x;
}

BBFloat bb_TerrainY(BBEntityHandle terrain, BBFloat x, BBFloat y, BBFloat z) {
    return ground_at(TERRAIN(terrain), x, y, z).y;
}

BBFloat bb_TerrainZ(BBEntityHandle terrain, BBFloat x, BBFloat y, BBFloat z) {
    return ground_at(TERRAIN(terrain), x, y, z).z;
}

BBInt bb_TerrainSize(BBEntityHandle terrain) {
    return TERRAIN(terrain)->grid.size;
}

BBFloat bb_TerrainHeight(BBEntityHandle terrain, BBInt x, BBInt z) {
    return height_at(&TERRAIN(terrain)->grid, x, z);
}

void bb_ModifyTerrain(BBEntityHandle terrain, BBInt x, BBInt z, BBFloat height, BBInt realtime) {
    (void)realtime;
    // Blitz3D keeps the low byte, so a height beyond 0 to 1 wraps round.
    bb_grid_set(&TERRAIN(terrain)->grid, (Spot){x, z},
                (uint8_t)(int32_t)clamp(height * 255, -1e9f, 1e9f));
}
