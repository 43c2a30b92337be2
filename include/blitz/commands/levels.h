// Quake 3 levels
#ifndef BLITZ_COMMANDS_LEVELS_H
#define BLITZ_COMMANDS_LEVELS_H

#include "blitz/string.h"

/// Loads a Quake 3 level with its lights; 0 if the file is none. A gamma up to 1 brightens it.
BB_PYTHON BBEntityHandle bb_LoadBSP(BBString *file, BBFloat gamma_adj BB_DEFAULT(0),
                                    BBEntityHandle parent BB_DEFAULT(0));
/// Lights a level by its lightmaps, or else by its vertex colours and by point and spot lights.
BB_ENGINE void bb_BSPLighting(BBEntityHandle bsp, BBInt use_lightmaps);
/// Sets the colour that is added to a level's light. Levels ignore AmbientLight.
BB_ENGINE void bb_BSPAmbientLight(BBEntityHandle bsp, BBFloat red, BBFloat green, BBFloat blue);
/// Sets the colour that a level's light is multiplied by.
BB_EXTENSION BB_ENGINE void bb_BSPLightmapColor(BBEntityHandle bsp, BBFloat red, BBFloat green,
                                                BBFloat blue);

#endif
