// Models
#ifndef BLITZ_COMMANDS_MODELS_H
#define BLITZ_COMMANDS_MODELS_H

#include "blitz/string.h"

/// Loads a .b3d, .3ds, .x or glTF model as one mesh, without animation; 0 if that fails.
BB_PYTHON BBEntityHandle bb_LoadMesh(BBString *file, BBEntityHandle parent BB_DEFAULT(0));
/// Loads a model as a hierarchy of entities, with its animation; 0 if that fails.
BB_PYTHON BBEntityHandle bb_LoadAnimMesh(BBString *file, BBEntityHandle parent BB_DEFAULT(0));
/// Loads a model as LoadAnimMesh does, and with its morph targets; 0 if that fails.
BB_EXTENSION BB_PYTHON BBEntityHandle bb_LoadModel(BBString *file,
                                                   BBEntityHandle parent BB_DEFAULT(0));
/// Says where the x, y and z axes of "x", "3ds" or "gltf" files go when they are loaded.
BB_PYTHON void bb_LoaderMatrix(BBString *file_ext, BBFloat xx, BBFloat xy, BBFloat xz, BBFloat yx,
                               BBFloat yy, BBFloat yz, BBFloat zx, BBFloat zy, BBFloat zz);
/// Adds the animation in a file to an entity, matching parts by name; returns its last sequence.
BB_PYTHON BBInt bb_LoadAnimSeq(BBEntityHandle entity, BBString *file);
/// Loads a Quake II model, without its skin; 0 if that fails.
BB_PYTHON BBEntityHandle bb_LoadMD2(BBString *file, BBEntityHandle parent BB_DEFAULT(0));

/// Multiplies the colours of an entity and all those below it. White restores them.
BB_EXTENSION BB_ENGINE void bb_ModelColor(BBEntityHandle entity, BBFloat red, BBFloat green,
                                          BBFloat blue);
/// Multiplies the opacity of an entity and all those below it, by 0 to 1.
BB_EXTENSION BB_ENGINE void bb_ModelAlpha(BBEntityHandle entity, BBFloat alpha);
/// Gives what ModelColor set, as $RRGGBB.
BB_EXTENSION BB_ENGINE BBInt bb_GetModelColor(BBEntityHandle entity);
/// Gives what ModelAlpha set.
BB_EXTENSION BB_ENGINE BBFloat bb_GetModelAlpha(BBEntityHandle entity);

/// Gives the extent of a whole model along x, in the entity's space or the world's.
BB_EXTENSION BB_ENGINE BBFloat bb_ModelWidth(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the extent of a whole model along y, in the entity's space or the world's.
BB_EXTENSION BB_ENGINE BBFloat bb_ModelHeight(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the extent of a whole model along z, in the entity's space or the world's.
BB_EXTENSION BB_ENGINE BBFloat bb_ModelDepth(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the least x of a whole model, in the entity's space or the world's.
BB_EXTENSION BB_ENGINE BBFloat bb_ModelMinX(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the least y of a whole model, in the entity's space or the world's.
BB_EXTENSION BB_ENGINE BBFloat bb_ModelMinY(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the least z of a whole model, in the entity's space or the world's.
BB_EXTENSION BB_ENGINE BBFloat bb_ModelMinZ(BBEntityHandle entity, BBInt global BB_DEFAULT(0));

#endif
