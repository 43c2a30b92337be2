// The commands that work on a surface's vertices and triangles.
#include "blitz/commands/surfaces.h"
#include "maths3d.h"
#include "scene/arguments.h"
#include "scene/surface.h"

#define VERTEX(surface, index) vertex_at(surface, index, __func__)
#define UV(surface, index, set) uv_at(surface, index, set, __func__)

// Old programs loop up to CountVertices or CountTriangles inclusive, and Blitz3D lets them. So only
// a debug build refuses an index; in others, reading gives 0 and writing has no effect.
static bool exists(const char *what, int32_t index, int32_t count, const char *command) {
    bool found = (uint32_t)index < (uint32_t)count;
    if (!found && bb_debug) {
        bb_fail_in(command, "there is no %s %d among %d; they count from 0", what, index, count);
    }
    return found;
}

static BBVertex *spare_vertex(void) {
    static BBVertex spare;
    spare = (BBVertex){0};
    return &spare;
}

static BBVertex *vertex_at(BBSurface *surface, int32_t index, const char *command) {
    return exists("vertex", index, surface->vertices.count, command)
               ? &surface->vertices.items[index]
               : spare_vertex();
}

static float *uv_at(BBSurface *surface, int32_t index, int32_t set, const char *command) {
    return exists("coordinate set", set, 2, command) ? vertex_at(surface, index, command)->uv[set]
                                                     : spare_vertex()->uv[0];
}

BBSurfaceHandle bb_CreateSurface(BBEntityHandle mesh, BBBrushHandle brush) {
    return bb_surface_handle(bb_mesh_add_surface(BB_MESH(mesh), brush ? BRUSH(brush) : NULL));
}

BBSurfaceHandle bb_FindSurface(BBEntityHandle mesh, BBBrushHandle brush) {
    BBSurface *surface = bb_mesh_find_surface(BB_MESH(mesh), BRUSH(brush));
    return surface ? bb_surface_handle(surface) : 0;
}

void bb_ClearSurface(BBSurfaceHandle handle, BBInt clear_vertices, BBInt clear_triangles) {
    BBSurface *surface = SURFACE(handle);
    if (clear_vertices) {
        surface->vertices.count = 0;
        surface_vertices_moved(surface);
    }
    if (clear_triangles) {
        surface->triangles.count = 0;
        surface_triangles_changed(surface);
    }
}

void bb_PaintSurface(BBSurfaceHandle surface, BBBrushHandle brush) {
    bb_surface_paint(SURFACE(surface), BRUSH(brush));
}

BBInt bb_AddVertex(BBSurfaceHandle surface, BBFloat x, BBFloat y, BBFloat z, BBFloat u, BBFloat v,
                   BBFloat w) {
    (void)w;
    return surface_add_vertex(SURFACE(surface), vec3(x, y, z), vec3(0, 0, 0), u, v);
}

BBInt bb_AddTriangle(BBSurfaceHandle surface, BBInt v0, BBInt v1, BBInt v2) {
    return surface_add_triangle(SURFACE(surface), v0, v1, v2);
}

void bb_VertexCoords(BBSurfaceHandle handle, BBInt index, BBFloat x, BBFloat y, BBFloat z) {
    BBSurface *surface = SURFACE(handle);
    VERTEX(surface, index)->position = vec3(x, y, z);
    surface_vertices_moved(surface);
}

void bb_VertexNormal(BBSurfaceHandle handle, BBInt index, BBFloat nx, BBFloat ny, BBFloat nz) {
    BBSurface *surface = SURFACE(handle);
    VERTEX(surface, index)->normal = vec3(nx, ny, nz);
    surface->vertex_revision++;
}

void bb_VertexColor(BBSurfaceHandle handle, BBInt index, BBFloat red, BBFloat green, BBFloat blue,
                    BBFloat alpha) {
    BBSurface *surface = SURFACE(handle);
    uint8_t *color = VERTEX(surface, index)->color;
    color[0] = clamp(red, 0, 255);
    color[1] = clamp(green, 0, 255);
    color[2] = clamp(blue, 0, 255);
    color[3] = clamp(alpha * 255, 0, 255);
    surface->vertex_revision++;
}

void bb_VertexTexCoords(BBSurfaceHandle handle, BBInt index, BBFloat u, BBFloat v, BBFloat w,
                        BBInt coord_set) {
    (void)w;
    BBSurface *surface = SURFACE(handle);
    float *uv = UV(surface, index, coord_set);
    uv[0] = u;
    uv[1] = v;
    surface->vertex_revision++;
}

BBInt bb_CountVertices(BBSurfaceHandle surface) {
    return SURFACE(surface)->vertices.count;
}

BBInt bb_CountTriangles(BBSurfaceHandle surface) {
    return SURFACE(surface)->triangles.count;
}

BBFloat bb_VertexX(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->position.x;
}

BBFloat bb_VertexY(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->position.y;
}

BBFloat bb_VertexZ(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->position.z;
}

BBFloat bb_VertexNX(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->normal.x;
}

BBFloat bb_VertexNY(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->normal.y;
}

BBFloat bb_VertexNZ(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->normal.z;
}

BBFloat bb_VertexRed(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->color[0];
}

BBFloat bb_VertexGreen(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->color[1];
}

BBFloat bb_VertexBlue(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->color[2];
}

BBFloat bb_VertexAlpha(BBSurfaceHandle surface, BBInt index) {
    return VERTEX(SURFACE(surface), index)->color[3] / 255.0f;
}

BBFloat bb_VertexU(BBSurfaceHandle surface, BBInt index, BBInt coord_set) {
    return UV(SURFACE(surface), index, coord_set)[0];
}

BBFloat bb_VertexV(BBSurfaceHandle surface, BBInt index, BBInt coord_set) {
    return UV(SURFACE(surface), index, coord_set)[1];
}

// Blitz3D keeps no w, and does not look at the arguments.
BBFloat bb_VertexW(BBSurfaceHandle handle, BBInt index, BBInt coord_set) {
    const BBSurface *surface = bb_handle_find(handle, BB_KIND_SURFACE);
    if (surface) {
        EXPECT_RANGE("the vertex", index, 0, surface->vertices.count - 1);
        EXPECT_RANGE("the coordinate set", coord_set, 0, 1);
    } else {
        BB_SLIP("%s", bb_handle_problem(handle, BB_KIND_SURFACE));
    }
    return 1;
}

BBInt bb_TriangleVertex(BBSurfaceHandle handle, BBInt index, BBInt corner) {
    const BBSurface *surface = SURFACE(handle);
    bool found = exists("triangle", index, surface->triangles.count, __func__) &&
                 exists("corner", corner, 3, __func__);
    return found ? surface->triangles.items[index].corners[corner] : 0;
}
