// The 3D world
#ifndef BLITZ_COMMANDS_WORLD_H
#define BLITZ_COMMANDS_WORLD_H

#include "blitz/base.h"

/// Advances animations by `elapsed_time` frames, then resolves collisions.
BB_ENGINE void bb_UpdateWorld(BBFloat elapsed_time BB_DEFAULT(1));
/// Notes the pose and alpha of every shown entity, for RenderWorld to tween from.
BB_ENGINE void bb_CaptureWorld(void);
/// Draws what each camera sees, `tween` of the way from the last CaptureWorld to now.
BB_ENGINE void bb_RenderWorld(BBFloat tween BB_DEFAULT(1));
/// Draws what one camera sees, even if it is hidden.
BB_EXTENSION BB_ENGINE void bb_RenderCamera(BBEntityHandle camera, BBFloat tween BB_DEFAULT(1));
/// Frees all entities, all brushes and all textures, or some of these.
BB_ENGINE void bb_ClearWorld(BBInt entities BB_DEFAULT(1), BBInt brushes BB_DEFAULT(1),
                             BBInt textures BB_DEFAULT(1));
/// Sets the light, from 0 to 255, that reaches everything. At first it is 127.5.
BB_ENGINE void bb_AmbientLight(BBFloat red, BBFloat green, BBFloat blue);
/// Draws only the edges of triangles.
BB_ENGINE void bb_WireFrame(BBInt enable);
/// Smooths the edges of triangles.
BB_ENGINE void bb_AntiAlias(BBInt enable);
/// Gives the number of triangles that the last RenderWorld drew.
BB_ENGINE BBInt bb_TrisRendered(void);
/// Gives 0: triangles tested by UpdateWorld; 1 and 2: most vertices and triangles of a terrain.
BB_ENGINE BBFloat bb_Stats3D(BBInt type);

/// Has no effect: colours always have 8 bits.
BB_ENGINE void bb_Dither(BBInt enable);
/// Has no effect: there is one kind of depth buffer.
BB_ENGINE void bb_WBuffer(BBInt enable);
/// Has no effect: all texture layers are always drawn at once.
BB_ENGINE void bb_HWMultiTex(BBInt enable);
/// Gives the number of texture layers that are drawn at once: 8.
BB_ENGINE BBInt bb_HWTexUnits(void);
/// Gives 110, which stands for a card with cube maps.
BB_ENGINE BBInt bb_GfxDriverCaps3D(void);

#endif
