// Small steps that every editor of surfaces takes.
#ifndef SCENE_SURFACE_H
#define SCENE_SURFACE_H

#include "blitz/mesh.h"
#include "blitz/program.h"
#include "maths3d.h"

#define EACH_SURFACE(surface, mesh)                                                                \
    for (BBSurface **surface##_at = (mesh)->surfaces.items, *surface;                              \
         surface##_at - (mesh)->surfaces.items < (mesh)->surfaces.count &&                         \
         (surface = *surface##_at);                                                                \
         surface##_at++)
#define EACH_VERTEX(vertex, surface)                                                               \
    for (BBVertex *vertex = (surface)->vertices.items;                                             \
         vertex - (surface)->vertices.items < (surface)->vertices.count; vertex++)

static inline void surface_reshaped(BBSurface *surface) {
    if (surface->mesh) {
        surface->mesh->shape_revision++;
        bb_watched_mesh_changed |= surface->mesh->watched;
    }
}

// The last `count` vertices are new, and no other has moved. A box that has been measured grows
// too.
static inline void surface_grew(BBSurface *surface, int32_t count) {
    BBMesh *mesh = surface->mesh;
    bool is_measured = mesh && mesh->box_revision && mesh->box_revision == mesh->shape_revision;
    surface_reshaped(surface);
    if (is_measured) {
        for (int32_t index = surface->vertices.count - count; index < surface->vertices.count;
             index++) {
            mesh->box = box_include(mesh->box, surface->vertices.items[index].position);
        }
        mesh->box_revision = mesh->shape_revision;
    }
}

static inline void surface_vertices_moved(BBSurface *surface) {
    surface->vertex_revision++;
    surface_reshaped(surface);
}

static inline void surface_triangles_changed(BBSurface *surface) {
    surface->triangle_revision++;
    surface_grew(surface, 0);
}

static inline void surface_vertices_added(BBSurface *surface, int32_t count) {
    surface->vertex_revision++;
    surface_grew(surface, count);
}

static inline void surface_check_room(const BBSurface *surface, int32_t vertices,
                                      int32_t triangles) {
    if (vertices > BB_MAX_VERTICES - surface->vertices.count ||
        triangles > BB_MAX_TRIANGLES - surface->triangles.count) {
        bb_fail("a surface holds at most %d vertices and %d triangles", BB_MAX_VERTICES,
                BB_MAX_TRIANGLES);
    }
}

// Adds a white vertex with the same coordinates in both sets, and returns its index.
static inline int32_t surface_add_vertex(BBSurface *surface, BBVec3 position, BBVec3 normal,
                                         float u, float v) {
    surface_check_room(surface, 1, 0);
    *BB_LIST_ADD(surface->vertices) =
        (BBVertex){position, normal, {255, 255, 255, 255}, {{u, v}, {u, v}}};
    surface_vertices_added(surface, 1);
    return surface->vertices.count - 1;
}

// Returns the triangle's index.
static inline int32_t surface_add_triangle(BBSurface *surface, int32_t a, int32_t b, int32_t c) {
    surface_check_room(surface, 0, 1);
    *BB_LIST_ADD(surface->triangles) = (BBTriangle){{a, b, c}};
    surface_triangles_changed(surface);
    return surface->triangles.count - 1;
}

// Adds two triangles that share the side from `a` to `c`.
static inline void surface_add_quad(BBSurface *surface, int32_t a, int32_t b, int32_t c,
                                    int32_t d) {
    surface_add_triangle(surface, a, b, c);
    surface_add_triangle(surface, a, c, d);
}

// Adds the square from -1 to 1 in x and y of `place`, seen from -z, with a whole texture on it.
static inline void surface_add_square(BBSurface *surface, const BBTransform *place, BBVec3 normal) {
    int32_t first = surface->vertices.count;
    for (int corner = 0; corner < 4; corner++) {
        float u = corner == 1 || corner == 2, v = corner >= 2;
        surface_add_vertex(surface, transform_point(place, vec3(2 * u - 1, 1 - 2 * v, 0)), normal,
                           u, v);
    }
    surface_add_quad(surface, first, first + 1, first + 2, first + 3);
}

#endif
