// Meshes and their surfaces. Entities that are copies of each other share one mesh.
#ifndef BLITZ_MESH_H
#define BLITZ_MESH_H

#include "blitz/brush.h"
#include "blitz/memory.h"

enum {
    BB_MAX_VERTICES = 16000000, // of a surface
    BB_MAX_TRIANGLES = 2 * BB_MAX_VERTICES,
};

typedef struct BBVertex {
    BBVec3 position;
    BBVec3 normal;
    uint8_t color[4]; // R, G, B, A
    float uv[2][2];
} BBVertex;

// Indices may lie beyond the vertices, as programs add triangles first: readers must check.
typedef struct BBTriangle {
    uint32_t corners[3];
} BBTriangle;

// The parts of a buffer on the GPU.
typedef enum BBRegion {
    BB_REGION_STILL,
    BB_REGION_DYNAMIC, // for what has changed since it was first drawn
    BB_REGION_POSED,   // for what the GPU itself writes
    BB_REGION_COUNT,
} BBRegion;

// Where the draw list keeps a list on the GPU. All zeros is nowhere.
typedef struct BBPlacement {
    uint64_t epoch, version;
    int32_t first;
    BBRegion region;
} BBPlacement;

typedef struct BBResidence {
    uint64_t pass_number; // the last that drew the surface
    BBPlacement vertices, triangles;
} BBResidence;

typedef struct BBSurface {
    struct BBMesh *mesh;    // NULL for one that is only drawn, such as a posed copy
    BBSurfaceHandle handle; // 0 until a program asks for it
    BB_LIST(BBVertex) vertices;
    BB_LIST(BBTriangle) triangles;
    // Whoever changes a list counts its revision up.
    uint32_t vertex_revision, triangle_revision;
    BBResidence residence;
    // Has the same vertices and triangles, and is drawn in its place, while their revisions agree.
    struct BBSurface *pattern;
    // If not NULL, the GPU makes the vertices, and only their count is set.
    struct BBSkinning *skinning;
    BBBrush brush;
} BBSurface;

struct BBDrawing;
struct BBEntity;

// The first member of what another module keeps with a mesh.
typedef struct BBMeshPart {
    void (*release)(struct BBMeshPart *part);
    // For a skin or morph targets: culls and draws an entity of the mesh, in place of the usual
    // way.
    void (*draw)(struct BBEntity *entity, struct BBDrawing *drawing);
    // For morph targets: every position and normal of the mesh has been multiplied by these.
    void (*transform)(struct BBMeshPart *part, BBMat3 for_positions, BBMat3 for_normals);
} BBMeshPart;

typedef struct BBMesh {
    int32_t references;
    BB_LIST(BBSurface *) surfaces;
    struct BBBrushIndex *by_brush; // of a mesh with many surfaces, once it is searched; or NULL
    uint32_t shape_revision;       // counts changes to positions and triangles
    uint32_t box_revision;         // the shape that `box` was measured from
    bool watched;                  // a change of its shape sets bb_watched_mesh_changed
    BBBox box;
    BBBox cull_box;                              // set by MeshCullBox, else empty
    BBMeshPart *collision_index, *skin, *morphs; // or NULL; released with the mesh
    // All that the program has done to the whole of it, to be done again if --watch reloads it.
    BBTransform transformed;
    bool is_flipped;
} BBMesh;

extern bool bb_watched_mesh_changed;

// Returns an empty mesh with one reference.
BBMesh *bb_mesh_new(void);
// Returns its argument.
BBMesh *bb_mesh_retain(BBMesh *mesh);
void bb_mesh_release(BBMesh *mesh);
// Returns a new, empty surface. `brush` is copied, and NULL stands for a plain one.
BBSurface *bb_mesh_add_surface(BBMesh *mesh, const BBBrush *brush);
// Returns the first surface with an equal brush, or NULL.
BBSurface *bb_mesh_find_surface(BBMesh *mesh, const BBBrush *brush);
// Adds all of `source`, another mesh. Surfaces with equal brushes become one.
void bb_mesh_append(BBMesh *mesh, const BBMesh *source);
// Moves the vertices and turns their normals.
void bb_mesh_transform(BBMesh *mesh, const BBTransform *transform);
// Turns every triangle and normal round.
void bb_mesh_flip(BBMesh *mesh);
// Returns the box around the vertices.
BBBox bb_mesh_box(BBMesh *mesh);

// Adds vertices, and triangles whose indices count from the first of those vertices.
void bb_surface_append(BBSurface *surface, const BBVertex *vertices, int32_t vertex_count,
                       const BBTriangle *triangles, int32_t triangle_count);
// Copies the brush.
void bb_surface_paint(BBSurface *surface, const BBBrush *brush);
// Gives each vertex the mean normal of the triangles that meet at its position.
void bb_surface_update_normals(BBSurface *surface);
// Returns the handle, which is made on first need.
BBSurfaceHandle bb_surface_handle(BBSurface *surface);
// Frees all that a surface holds, but not the BBSurface itself.
void bb_surface_clear(BBSurface *surface);

#endif
