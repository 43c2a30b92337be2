// Terrains
#ifndef BLITZ_COMMANDS_TERRAINS_H
#define BLITZ_COMMANDS_TERRAINS_H

#include "blitz/string.h"

/// Makes a flat terrain of `grid_size` by `grid_size` squares, a power of two.
BB_ENGINE BBEntityHandle bb_CreateTerrain(BBInt grid_size, BBEntityHandle parent BB_DEFAULT(0));
/// Makes a terrain from a square picture, in which black is height 0 and white is height 1.
BB_PYTHON BBEntityHandle bb_LoadTerrain(BBString *heightmap_file,
                                        BBEntityHandle parent BB_DEFAULT(0));
/// Sets about how many triangles are drawn, at first 2000, and whether new ones grow in smoothly.
BB_ENGINE void bb_TerrainDetail(BBEntityHandle terrain, BBInt detail_level,
                                BBInt morph BB_DEFAULT(0));
/// Sets whether lights show the slopes.
BB_ENGINE void bb_TerrainShading(BBEntityHandle terrain, BBInt enable);
/// Gives the world x of the ground under or over a point of the world.
BB_ENGINE BBFloat bb_TerrainX(BBEntityHandle terrain, BBFloat world_x, BBFloat world_y,
                              BBFloat world_z);
/// Gives the world y of the ground under or over a point of the world.
BB_ENGINE BBFloat bb_TerrainY(BBEntityHandle terrain, BBFloat world_x, BBFloat world_y,
                              BBFloat world_z);
/// Gives the world z of the ground under or over a point of the world.
BB_ENGINE BBFloat bb_TerrainZ(BBEntityHandle terrain, BBFloat world_x, BBFloat world_y,
                              BBFloat world_z);
/// Gives the number of squares along a side.
BB_ENGINE BBInt bb_TerrainSize(BBEntityHandle terrain);
/// Gives the height of a grid point, from 0 to 1; 0 outside the grid.
BB_ENGINE BBFloat bb_TerrainHeight(BBEntityHandle terrain, BBInt terrain_x, BBInt terrain_z);
/// Sets the height of a grid point, from 0 to 1. `realtime` has no effect: every edit is cheap.
BB_ENGINE void bb_ModifyTerrain(BBEntityHandle terrain, BBInt terrain_x, BBInt terrain_z,
                                BBFloat height, BBInt realtime BB_DEFAULT(0));

#endif
