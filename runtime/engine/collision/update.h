// UpdateWorld's step that holds moving entities to the rules of Collisions.
#ifndef BLITZ_COLLISION_UPDATE_H
#define BLITZ_COLLISION_UPDATE_H

#include "collision/collider.h"
#include "collision/slide.h"

typedef struct BBRule {
    int32_t target_type;
    BBShape shape;
    BBResponse response;
} BBRule;

// Does nothing if there is a rule for that pair of types already.
void bb_collisions_add_rule(int32_t mover_type, BBRule rule);
void bb_collisions_clear_rules(void);
void bb_collisions_update(float elapsed);

#endif
