#include "scene/surface.h"

#include "blitz/handles.h"
#include "kernels/mesh.h"
#include "maths3d.h"

#include <string.h>

bool bb_watched_mesh_changed;

// The readers' vertices arrive as they are, although the kernels know no BBVec3.
#define IS_ALIKE(field) (offsetof(BBVertex, field) == offsetof(MeshVertex, field))
_Static_assert(sizeof(BBVertex) == sizeof(MeshVertex) && IS_ALIKE(normal) && IS_ALIKE(color) &&
                   IS_ALIKE(uv),
               "BBVertex and MeshVertex must have one layout");

void bb_surface_append(BBSurface *surface, const BBVertex *vertices, int32_t vertex_count,
                       const BBTriangle *triangles, int32_t triangle_count) {
    surface_check_room(surface, vertex_count, triangle_count);
    uint32_t first = surface->vertices.count;
    BB_LIST_RESERVE(surface->vertices, surface->vertices.count + vertex_count);
    for (int32_t index = 0; index < vertex_count; index++) {
        surface->vertices.items[surface->vertices.count++] = vertices[index];
    }
    BB_LIST_RESERVE(surface->triangles, surface->triangles.count + triangle_count);
    for (int32_t index = 0; index < triangle_count; index++) {
        const uint32_t *corners = triangles[index].corners;
        surface->triangles.items[surface->triangles.count++] =
            (BBTriangle){{first + corners[0], first + corners[1], first + corners[2]}};
    }
    surface_vertices_added(surface, vertex_count);
    surface_triangles_changed(surface);
}

// Positions with the same key count as one. The grid absorbs the rounding of sines and cosines at
// a seam; its step is a power of two, so that round numbers lie in the middle of a cell.
static BBVec3 weld_key(BBVec3 position) {
    BBVec3 scaled = vec3_scale(position, 1 << 18);
    // Adding zero turns -0 into 0.
    return vec3(rintf(scaled.x) + 0.0f, rintf(scaled.y) + 0.0f, rintf(scaled.z) + 0.0f);
}

static uint32_t hash_key(BBVec3 key) {
    uint32_t words[3];
    memcpy(words, &key, sizeof words);
    uint64_t hash = 0;
    for (int index = 0; index < 3; index++) {
        hash = (hash ^ hash >> 32 ^ words[index]) * 0x9E3779B97F4A7C15u;
    }
    return hash >> 32;
}

// Returns, for each vertex, the index of the first one at its position.
static uint32_t *weld(const BBSurface *surface) {
    uint32_t count = surface->vertices.count, mask = 1;
    while (mask < 2 * count) {
        mask = 2 * mask + 1;
    }
    struct {
        BBVec3 key;
        uint32_t leader; // counts from 1; 0 is a free slot
    } *slots = bb_allocate(mask + 1, sizeof *slots);
    uint32_t *leaders = bb_allocate(count, sizeof *leaders);
    for (uint32_t index = 0; index < count; index++) {
        BBVec3 key = weld_key(surface->vertices.items[index].position);
        uint32_t slot = hash_key(key) & mask;
        while (slots[slot].leader && memcmp(&slots[slot].key, &key, sizeof key)) {
            slot = (slot + 1) & mask;
        }
        if (!slots[slot].leader) {
            slots[slot].key = key;
            slots[slot].leader = index + 1;
        }
        leaders[index] = slots[slot].leader - 1;
    }
    bb_free(slots);
    return leaders;
}

void bb_surface_update_normals(BBSurface *surface) {
    BBVertex *vertices = surface->vertices.items;
    uint32_t count = surface->vertices.count;
    if (!count) {
        return;
    }
    uint32_t *leaders = weld(surface);
    EACH_VERTEX(vertex, surface) {
        vertex->normal = vec3(0, 0, 0);
    }
    for (int32_t index = 0; index < surface->triangles.count; index++) {
        const uint32_t *corners = surface->triangles.items[index].corners;
        if (corners[0] >= count || corners[1] >= count || corners[2] >= count) {
            continue;
        }
        BBVec3 origin = vertices[corners[0]].position;
        BBVec3 normal =
            vec3_normalize(vec3_cross(vec3_subtract(vertices[corners[1]].position, origin),
                                      vec3_subtract(vertices[corners[2]].position, origin)));
        for (int corner = 0; corner < 3; corner++) {
            BBVec3 *sum = &vertices[leaders[corners[corner]]].normal;
            *sum = vec3_add(*sum, normal);
        }
    }
    // A leader comes before its followers, so it is finished by the time that they copy it.
    for (uint32_t index = 0; index < count; index++) {
        BBVec3 normal = vertices[leaders[index]].normal;
        vertices[index].normal = leaders[index] == index ? vec3_normalize(normal) : normal;
    }
    bb_free(leaders);
    surface->vertex_revision++;
}

BBSurfaceHandle bb_surface_handle(BBSurface *surface) {
    if (!surface->handle) {
        surface->handle = bb_handle_new(BB_KIND_SURFACE, surface);
    }
    return surface->handle;
}

void bb_surface_clear(BBSurface *surface) {
    if (surface->handle) {
        bb_handle_free(surface->handle);
    }
    bb_free(surface->vertices.items);
    bb_free(surface->triangles.items);
    bb_brush_clear(&surface->brush);
    *surface = (BBSurface){.brush = bb_brush_plain()};
}
