// The entities of each name, so that FindChild need not walk a large tree.
#ifndef SCENE_NAMES_H
#define SCENE_NAMES_H

#include "blitz/entity.h"

uint32_t names_hash(const BBString *name);
// Takes a reference to `name`, which may be NULL.
void names_set(BBEntity *entity, BBString *name);
// Returns the first of a chain, by `next_namesake`, that has all entities of this name and maybe
// others. The name is not empty.
BBEntity *names_first(const BBString *name);

#endif
