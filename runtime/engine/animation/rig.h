// The part of an entity that holds all that animation keeps with it.
#ifndef ANIMATION_RIG_H
#define ANIMATION_RIG_H

#include "animation/keys.h"
#include "animation/names.h"
#include "animation/player.h"
#include "animation/posed.h"

// Other entities, any of which the program may free.
typedef struct Members {
    BBEntityHandle *handles;
    int32_t count;
} Members;

// An entity has animation if it has a sequence.
typedef struct Animator {
    Members members;
    BB_LIST(Sequence *) sequences;
    NameIndex by_name;
    Player player;
    int32_t current;
    int32_t mode; // a PlayMode, or another number, which plays on for ever
    float time, speed;
    BBPose *blend_starts; // one for each member while a transition lasts, otherwise NULL
    float *weight_starts; // likewise, for each of the sequence's weight tracks
    float blend, blend_speed;
} Animator;

// One entity's own state of a skin, which belongs to the mesh.
typedef struct Skeleton {
    Members joints;
    BBTransform *matrices; // for each joint, as the surfaces were last posed
    PosedSurfaces surfaces;
} Skeleton;

typedef struct Weight {
    float value;
    float captured; // by CaptureWorld
    float posed;    // as the surfaces were last posed
} Weight;

// One entity's own state of morph targets, which belong to the mesh.
typedef struct Morphing {
    BB_LIST(Weight) weights;
    PosedSurfaces surfaces;
} Morphing;

typedef struct Rig {
    BBPart part;
    Keys noted; // by SetAnimKey
    Animator animator;
    Skeleton skeleton;
    Morphing morphing;
} Rig;

static inline Rig *rig_find(const BBEntity *entity) {
    return (Rig *)entity->parts[BB_PART_ANIMATION];
}

// Makes one if the entity has none.
Rig *rig_of(BBEntity *entity);

Members members_new(const BBEntityHandle *handles, int32_t count);

// NULL for one that has been freed.
static inline BBEntity *members_get(const Members *members, int32_t index) {
    return bb_handle_peek(members->handles[index], BB_KIND_ENTITY);
}

#endif
