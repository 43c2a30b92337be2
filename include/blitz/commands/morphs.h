// Morph targets
#ifndef BLITZ_COMMANDS_MORPHS_H
#define BLITZ_COMMANDS_MORPHS_H

#include "blitz/string.h"

/// Sets the weight of every target with that name, in an entity from LoadModel and those below it.
BB_EXTENSION BB_ENGINE void bb_ModelMorph(BBEntityHandle entity, BBString *name, BBFloat weight);
/// The weight of the first target with that name.
BB_EXTENSION BB_ENGINE BBFloat bb_GetModelMorph(BBEntityHandle entity, BBString *name);
/// How many targets an entity and those below it have.
BB_EXTENSION BB_ENGINE BBInt bb_CountMorphs(BBEntityHandle entity);
/// The index of the first target with that name, or -1 if there is none.
BB_EXTENSION BB_ENGINE BBInt bb_FindMorph(BBEntityHandle entity, BBString *name);
/// The name of a target, counting from 0, or "" if it has none.
BB_EXTENSION BB_ENGINE BBString *bb_MorphName(BBEntityHandle entity, BBInt index);
/// Sets the weight of one target: at 0 it has no effect, and at 1 its full one.
BB_EXTENSION BB_ENGINE void bb_MorphWeight(BBEntityHandle entity, BBInt index, BBFloat weight);
/// The weight of one target, as the program or an animation last set it.
BB_EXTENSION BB_ENGINE BBFloat bb_GetMorphWeight(BBEntityHandle entity, BBInt index);

#endif
