// Loading models
#ifndef BLITZ_COMMANDS_MODELS_H
#define BLITZ_COMMANDS_MODELS_H

#include "blitz/string.h"

/// Loads a .b3d, .3ds, .x or glTF model as one mesh, without animation; 0 if that fails.
BB_PYTHON BBEntityHandle bb_LoadMesh(BBString *file, BBEntityHandle parent BB_DEFAULT(0));
/// Loads a model as a hierarchy of entities, with its animation; 0 if that fails.
BB_PYTHON BBEntityHandle bb_LoadAnimMesh(BBString *file, BBEntityHandle parent BB_DEFAULT(0));
/// Says where the x, y and z axes of "x", "3ds" or "gltf" files go when they are loaded.
BB_PYTHON void bb_LoaderMatrix(BBString *file_ext, BBFloat xx, BBFloat xy, BBFloat xz, BBFloat yx,
                               BBFloat yy, BBFloat yz, BBFloat zx, BBFloat zy, BBFloat zz);
/// Adds the animation in a file to an entity, matching parts by name; returns its last sequence.
BB_PYTHON BBInt bb_LoadAnimSeq(BBEntityHandle entity, BBString *file);
/// Loads a Quake II model, without its skin; 0 if that fails.
BB_PYTHON BBEntityHandle bb_LoadMD2(BBString *file, BBEntityHandle parent BB_DEFAULT(0));

#endif
