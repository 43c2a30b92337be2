// Meshes and their surfaces. Entities that are copies of each other share one mesh.
#ifndef BLITZ_MESH_H
#define BLITZ_MESH_H

#include "blitz/brush.h"
#include "blitz/memory.h"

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

// Where the draw list keeps a surface on the card. All zeros is nowhere.
typedef struct BBResidence {
    uint32_t epoch;
    uint32_t vertex_revision, triangle_revision;
    int32_t first_vertex, vertex_room, vertex_count;
    int32_t first_triangle, triangle_room;
} BBResidence;

typedef struct BBSurface {
    struct BBMesh *mesh;    // NULL for one that is only drawn, such as a posed copy
    BBSurfaceHandle handle; // 0 until a program asks for it
    BB_LIST(BBVertex) vertices;
    BB_LIST(BBTriangle) triangles;
    // Whoever changes a list counts its revision up.
    uint32_t vertex_revision, triangle_revision;
    BBResidence residence;
    BBBrush brush;
} BBSurface;

typedef struct BBMesh {
    int32_t references;
    BB_LIST(BBSurface *) surfaces;
    uint32_t shape_revision; // counts changes to positions and triangles
} BBMesh;

#endif
