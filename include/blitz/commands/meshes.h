// Meshes
#ifndef BLITZ_COMMANDS_MESHES_H
#define BLITZ_COMMANDS_MESHES_H

#include "blitz/base.h"

/// Makes a mesh without surfaces.
BB_ENGINE BBEntityHandle bb_CreateMesh(BBEntityHandle parent BB_DEFAULT(0));
/// Makes a cube from -1 to 1.
BB_ENGINE BBEntityHandle bb_CreateCube(BBEntityHandle parent BB_DEFAULT(0));
/// Makes a sphere of radius 1, with `segments` bands from pole to pole.
BB_ENGINE BBEntityHandle bb_CreateSphere(BBInt segments BB_DEFAULT(8),
                                         BBEntityHandle parent BB_DEFAULT(0));
/// Makes an upright cylinder from -1 to 1. If solid, its ends are a second surface.
BB_ENGINE BBEntityHandle bb_CreateCylinder(BBInt segments BB_DEFAULT(8), BBInt solid BB_DEFAULT(1),
                                           BBEntityHandle parent BB_DEFAULT(0));
/// Makes an upright cone from -1 to 1. If solid, its base is a second surface.
BB_ENGINE BBEntityHandle bb_CreateCone(BBInt segments BB_DEFAULT(8), BBInt solid BB_DEFAULT(1),
                                       BBEntityHandle parent BB_DEFAULT(0));
/// Makes a mesh with its own copy of another's surfaces.
BB_ENGINE BBEntityHandle bb_CopyMesh(BBEntityHandle mesh, BBEntityHandle parent BB_DEFAULT(0));
/// Adds one mesh's triangles to another. Surfaces with equal brushes become one.
BB_ENGINE void bb_AddMesh(BBEntityHandle source_mesh, BBEntityHandle dest_mesh);

/// Scales every vertex.
BB_ENGINE void bb_ScaleMesh(BBEntityHandle mesh, BBFloat x_scale, BBFloat y_scale, BBFloat z_scale);
/// Turns every vertex about the origin.
BB_ENGINE void bb_RotateMesh(BBEntityHandle mesh, BBFloat pitch, BBFloat yaw, BBFloat roll);
/// Moves every vertex.
BB_ENGINE void bb_PositionMesh(BBEntityHandle mesh, BBFloat x, BBFloat y, BBFloat z);
/// Scales and moves the vertices to fill a box or, if `uniform`, to fit it in proportion.
BB_ENGINE void bb_FitMesh(BBEntityHandle mesh, BBFloat x, BBFloat y, BBFloat z, BBFloat width,
                          BBFloat height, BBFloat depth, BBInt uniform BB_DEFAULT(0));
/// Turns a mesh inside out.
BB_ENGINE void bb_FlipMesh(BBEntityHandle mesh);
/// Paints every surface.
BB_ENGINE void bb_PaintMesh(BBEntityHandle mesh, BBBrushHandle brush);
/// Gives each vertex the mean normal of its surface's triangles that meet at its position.
BB_ENGINE void bb_UpdateNormals(BBEntityHandle mesh);
/// Adds to the vertex colours: evenly, or with a range as a point light at x, y, z would.
BB_ENGINE void bb_LightMesh(BBEntityHandle mesh, BBFloat red, BBFloat green, BBFloat blue,
                            BBFloat range BB_DEFAULT(0), BBFloat x BB_DEFAULT(0),
                            BBFloat y BB_DEFAULT(0), BBFloat z BB_DEFAULT(0));
/// Sets the box that decides whether the mesh is in view, in place of the vertices' own.
BB_ENGINE void bb_MeshCullBox(BBEntityHandle mesh, BBFloat x, BBFloat y, BBFloat z, BBFloat width,
                              BBFloat height, BBFloat depth);

/// Gives the extent of the vertices along x, whatever the entity's scale.
BB_ENGINE BBFloat bb_MeshWidth(BBEntityHandle mesh);
/// Gives the extent of the vertices along y, whatever the entity's scale.
BB_ENGINE BBFloat bb_MeshHeight(BBEntityHandle mesh);
/// Gives the extent of the vertices along z, whatever the entity's scale.
BB_ENGINE BBFloat bb_MeshDepth(BBEntityHandle mesh);
/// Gives the number of surfaces.
BB_ENGINE BBInt bb_CountSurfaces(BBEntityHandle mesh);
/// Gives a surface, counting from 1.
BB_ENGINE BBSurfaceHandle bb_GetSurface(BBEntityHandle mesh, BBInt surface_index);

#endif
