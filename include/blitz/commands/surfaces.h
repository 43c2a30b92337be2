// Surfaces
#ifndef BLITZ_COMMANDS_SURFACES_H
#define BLITZ_COMMANDS_SURFACES_H

#include "blitz/base.h"

/// Adds an empty surface to a mesh.
BB_ENGINE BBSurfaceHandle bb_CreateSurface(BBEntityHandle mesh, BBBrushHandle brush BB_DEFAULT(0));
/// Gives the first surface that looks like a brush, or 0.
BB_ENGINE BBSurfaceHandle bb_FindSurface(BBEntityHandle mesh, BBBrushHandle brush);
/// Removes the vertices, the triangles or both.
BB_ENGINE void bb_ClearSurface(BBSurfaceHandle surface, BBInt clear_vertices BB_DEFAULT(1),
                               BBInt clear_triangles BB_DEFAULT(1));
/// Gives a surface the look of a brush.
BB_ENGINE void bb_PaintSurface(BBSurfaceHandle surface, BBBrushHandle brush);
/// Adds a white vertex and gives its index, which counts from 0. `w` has no effect.
BB_ENGINE BBInt bb_AddVertex(BBSurfaceHandle surface, BBFloat x, BBFloat y, BBFloat z,
                             BBFloat u BB_DEFAULT(0), BBFloat v BB_DEFAULT(0),
                             BBFloat w BB_DEFAULT(1));
/// Adds a triangle and gives its index. It is seen from where its corners run clockwise.
BB_ENGINE BBInt bb_AddTriangle(BBSurfaceHandle surface, BBInt v0, BBInt v1, BBInt v2);
/// Sets a vertex's position.
BB_ENGINE void bb_VertexCoords(BBSurfaceHandle surface, BBInt index, BBFloat x, BBFloat y,
                               BBFloat z);
/// Sets a vertex's normal.
BB_ENGINE void bb_VertexNormal(BBSurfaceHandle surface, BBInt index, BBFloat nx, BBFloat ny,
                               BBFloat nz);
/// Sets a vertex's colour, from 0 to 255, and its alpha, from 0 to 1. FX 2 shows them.
BB_ENGINE void bb_VertexColor(BBSurfaceHandle surface, BBInt index, BBFloat red, BBFloat green,
                              BBFloat blue, BBFloat alpha BB_DEFAULT(1));
/// Sets a vertex's texture coordinates in set 0 or 1. `w` has no effect.
BB_ENGINE void bb_VertexTexCoords(BBSurfaceHandle surface, BBInt index, BBFloat u, BBFloat v,
                                  BBFloat w BB_DEFAULT(1), BBInt coord_set BB_DEFAULT(0));

/// Gives the number of vertices.
BB_ENGINE BBInt bb_CountVertices(BBSurfaceHandle surface);
/// Gives the number of triangles.
BB_ENGINE BBInt bb_CountTriangles(BBSurfaceHandle surface);
/// Gives the x of a vertex's position.
BB_ENGINE BBFloat bb_VertexX(BBSurfaceHandle surface, BBInt index);
/// Gives the y of a vertex's position.
BB_ENGINE BBFloat bb_VertexY(BBSurfaceHandle surface, BBInt index);
/// Gives the z of a vertex's position.
BB_ENGINE BBFloat bb_VertexZ(BBSurfaceHandle surface, BBInt index);
/// Gives the x of a vertex's normal.
BB_ENGINE BBFloat bb_VertexNX(BBSurfaceHandle surface, BBInt index);
/// Gives the y of a vertex's normal.
BB_ENGINE BBFloat bb_VertexNY(BBSurfaceHandle surface, BBInt index);
/// Gives the z of a vertex's normal.
BB_ENGINE BBFloat bb_VertexNZ(BBSurfaceHandle surface, BBInt index);
/// Gives a vertex's red, from 0 to 255.
BB_ENGINE BBFloat bb_VertexRed(BBSurfaceHandle surface, BBInt index);
/// Gives a vertex's green, from 0 to 255.
BB_ENGINE BBFloat bb_VertexGreen(BBSurfaceHandle surface, BBInt index);
/// Gives a vertex's blue, from 0 to 255.
BB_ENGINE BBFloat bb_VertexBlue(BBSurfaceHandle surface, BBInt index);
/// Gives a vertex's alpha, from 0 to 1.
BB_ENGINE BBFloat bb_VertexAlpha(BBSurfaceHandle surface, BBInt index);
/// Gives a vertex's first texture coordinate in set 0 or 1.
BB_ENGINE BBFloat bb_VertexU(BBSurfaceHandle surface, BBInt index, BBInt coord_set BB_DEFAULT(0));
/// Gives a vertex's second texture coordinate in set 0 or 1.
BB_ENGINE BBFloat bb_VertexV(BBSurfaceHandle surface, BBInt index, BBInt coord_set BB_DEFAULT(0));
/// Gives 1, as there is no third texture coordinate.
BB_ENGINE BBFloat bb_VertexW(BBSurfaceHandle surface, BBInt index, BBInt coord_set BB_DEFAULT(0));
/// Gives the index of the vertex at corner 0, 1 or 2 of a triangle.
BB_ENGINE BBInt bb_TriangleVertex(BBSurfaceHandle surface, BBInt index, BBInt vertex);

#endif
