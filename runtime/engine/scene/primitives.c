// Cubes, spheres, cylinders and cones. Programs edit these by index, so vertices and triangles come
// in the same order as in Blitz3D.
#include "blitz/commands/meshes.h"
#include "maths3d.h"
#include "scene/arguments.h"
#include "scene/surface.h"

enum {
    USUAL_SEGMENTS = 100, // the most that Blitz3D's debug build takes
    MAX_SEGMENTS = 1000,
};

typedef enum Primitive {
    CUBE,
    SPHERE,
    CYLINDER,
    CONE,
    PRIMITIVE_COUNT,
} Primitive;

static const BBVec3 UP = {0, 1, 0}, DOWN = {0, -1, 0};

// Too few give a flat or empty mesh, as in Blitz3D.
static void check_segments(BBInt segments, int fewest, const char *command) {
    if (segments > MAX_SEGMENTS) {
        require_range("the number of segments", segments, fewest, MAX_SEGMENTS, command);
    }
    expect_range("the number of segments", segments, fewest, USUAL_SEGMENTS, command);
}

// Of a cylinder or cone, where Blitz3D divides by the number.
static void check_sides(BBInt segments, const char *command) {
    if (segments == 0) {
        require_range("the number of segments", segments, 3, MAX_SEGMENTS, command);
    }
    check_segments(segments, 3, command);
}

// The direction of a circle's point `step` of `steps`: from +z towards -x. The last is the first.
static BBVec3 outwards(int step, int steps) {
    float angle = step % steps * (2 * PI_F) / steps;
    return vec3(-sinf(angle), 0, cosf(angle));
}

// A pole has a vertex for each triangle that meets there, to give each its own u.
static void add_pole(BBSurface *surface, BBVec3 position, int steps, float v) {
    for (int step = 0; step < steps; step++) {
        surface_add_vertex(surface, position, position, (step + 0.5f) / steps, v);
    }
}

// Joins a top pole to the ring that follows it.
static void join_top_pole(BBSurface *surface, int steps) {
    for (int step = 0; step < steps; step++) {
        surface_add_triangle(surface, step, steps + step + 1, steps + step);
    }
}

static void add_lid_vertex(BBSurface *surface, BBVec3 out, BBVec3 end, BBVec3 normal) {
    surface_add_vertex(surface, vec3_add(out, end), normal, out.x / 2 + 0.5f, out.z / 2 + 0.5f);
}

// Programs make these by the thousand. Until one is edited, it is drawn as a copy of the first.
static BBEntityHandle finish(BBMeshEntity *made, Primitive primitive, int segments) {
    static BBSurface *patterns[PRIMITIVE_COUNT][USUAL_SEGMENTS + 1][2];
    bool is_usual = segments > 0 && segments <= USUAL_SEGMENTS;
    for (int32_t index = 0; is_usual && index < made->mesh->surfaces.count; index++) {
        BBSurface *surface = made->mesh->surfaces.items[index];
        BBSurface **pattern = &patterns[primitive][segments][index];
        if (!*pattern) {
            *pattern = bb_allocate(1, sizeof **pattern);
            bb_surface_append(*pattern, surface->vertices.items, surface->vertices.count,
                              surface->triangles.items, surface->triangles.count);
            (*pattern)->vertex_revision = surface->vertex_revision;
            (*pattern)->triangle_revision = surface->triangle_revision;
        }
        surface->pattern = *pattern;
    }
    return made->entity.handle;
}

BBEntityHandle bb_CreateCube(BBEntityHandle parent) {
    static const struct {
        BBVec3 normal, up;
    } faces[] = {
        {{0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
        {{-1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, 1}}, {{0, -1, 0}, {0, 0, -1}},
    };
    BBMeshEntity *cube = bb_mesh_entity_new(BB_ENTITY_OR_NONE(parent));
    BBSurface *surface = bb_mesh_add_surface(cube->mesh, NULL);
    BB_LIST_RESERVE(surface->vertices, 24);
    BB_LIST_RESERVE(surface->triangles, 12);
    for (int face = 0; face < 6; face++) {
        BBVec3 normal = faces[face].normal, up = faces[face].up;
        surface_add_square(surface, &(BBTransform){{vec3_cross(normal, up), up, normal}, normal},
                           normal);
    }
    return finish(cube, CUBE, 1);
}

BBEntityHandle bb_CreateSphere(BBInt segments, BBEntityHandle parent) {
    check_segments(segments, 2, __func__);
    BBMeshEntity *sphere = bb_mesh_entity_new(BB_ENTITY_OR_NONE(parent));
    BBSurface *surface = bb_mesh_add_surface(sphere->mesh, NULL);
    int steps = segments > 0 ? 2 * segments : 0, ring_size = steps + 1;

    add_pole(surface, UP, steps, 0);
    for (int ring = 1; ring < segments; ring++) {
        float latitude = PI_F / 2 - ring * PI_F / segments;
        for (int step = 0; step <= steps; step++) {
            BBVec3 position = vec3_scale(outwards(step, steps), cosf(latitude));
            position.y = sinf(latitude);
            surface_add_vertex(surface, position, position, (float)step / steps,
                               (float)ring / segments);
        }
    }
    int last_ring = surface->vertices.count - ring_size;
    add_pole(surface, DOWN, steps, 1);

    join_top_pole(surface, steps);
    for (int ring = steps; ring < last_ring; ring += ring_size) {
        for (int at = ring; at < ring + steps; at++) {
            surface_add_quad(surface, at, at + 1, at + 1 + ring_size, at + ring_size);
        }
    }
    for (int at = last_ring; at < last_ring + steps; at++) {
        surface_add_triangle(surface, at, at + 1, at + ring_size);
    }
    return finish(sphere, SPHERE, segments);
}

BBEntityHandle bb_CreateCylinder(BBInt segments, BBInt solid, BBEntityHandle parent) {
    check_sides(segments, __func__);
    BBMeshEntity *cylinder = bb_mesh_entity_new(BB_ENTITY_OR_NONE(parent));
    BBSurface *side = bb_mesh_add_surface(cylinder->mesh, NULL);
    for (int step = 0; step <= segments; step++) {
        BBVec3 out = outwards(step, segments);
        int top = surface_add_vertex(side, vec3_add(out, UP), out, (float)step / segments, 0);
        surface_add_vertex(side, vec3_add(out, DOWN), out, (float)step / segments, 1);
        if (step > 0) {
            surface_add_quad(side, top - 2, top, top + 1, top - 1);
        }
    }
    BBSurface *lids = solid ? bb_mesh_add_surface(cylinder->mesh, NULL) : NULL;
    for (int step = 0; lids && step < segments; step++) {
        add_lid_vertex(lids, outwards(step, segments), UP, UP);
        add_lid_vertex(lids, outwards(step, segments), DOWN, DOWN);
        if (step > 1) {
            surface_add_triangle(lids, 0, 2 * step, 2 * step - 2);
            surface_add_triangle(lids, 1, 2 * step - 1, 2 * step + 1);
        }
    }
    return finish(cylinder, CYLINDER, segments);
}

BBEntityHandle bb_CreateCone(BBInt segments, BBInt solid, BBEntityHandle parent) {
    check_sides(segments, __func__);
    BBMeshEntity *cone = bb_mesh_entity_new(BB_ENTITY_OR_NONE(parent));
    BBSurface *side = bb_mesh_add_surface(cone->mesh, NULL);
    add_pole(side, UP, segments, 0);
    for (int step = 0; step <= segments; step++) {
        BBVec3 out = outwards(step, segments);
        surface_add_vertex(side, vec3_add(out, DOWN), out, (float)step / segments, 1);
    }
    join_top_pole(side, segments);
    BBSurface *base = solid ? bb_mesh_add_surface(cone->mesh, NULL) : NULL;
    for (int step = 0; base && step < segments; step++) {
        // In Blitz3D the base's normals point outwards too, not down.
        BBVec3 out = outwards(step, segments);
        add_lid_vertex(base, out, DOWN, out);
        if (step > 1) {
            surface_add_triangle(base, 0, step - 1, step);
        }
    }
    return finish(cone, CONE, segments);
}
