// The commands on morph targets. An entity's are its own, and then those of each entity below it.
#include "animation/morphs.h"
#include "animation/names.h"
#include "animation/rig.h"
#include "blitz/commands/morphs.h"
#include "blitz/program.h"

// One target of a tree. `owner` is NULL past the last.
typedef struct Place {
    BBEntity *owner;
    int32_t target; // among the owner's own
    int32_t index;  // in the whole tree
} Place;

// Returns the place `steps` further on.
static Place advance(Place place, int32_t steps, const BBEntity *top) {
    place.target += steps;
    place.index += steps;
    for (; place.owner; place.owner = bb_entity_step(place.owner, top)) {
        bb_entity_await(place.owner);
        int32_t count = bb_morph_target_count(place.owner);
        if (place.target < count) {
            break;
        }
        place.target -= count;
    }
    return place;
}

static Place at_index(BBEntity *top, int32_t index) {
    return advance((Place){.owner = top}, index, top);
}

// Returns the first with that name from `place` on.
static Place seek(Place place, const BBString *name, const BBEntity *top) {
    for (const BBEntity *searched = NULL; place.owner && place.owner != searched;) {
        searched = place.owner;
        place = advance(place, morphs_find(searched, name, place.target) - place.target, top);
    }
    return place;
}

static int32_t count_targets(BBEntity *top) {
    int32_t count = 0;
    BB_EACH_IN_TREE(entity, top) {
        bb_entity_await(entity);
        count += bb_morph_target_count(entity);
    }
    return count;
}

static void require_targets(BBEntity *top, const char *command) {
    if (!count_targets(top)) {
        bb_fail_in(command, "the entity has no morph targets; only LoadModel loads them");
    }
}

static Place require_index(BBEntity *top, int32_t index, const char *command) {
    Place place = index < 0 ? (Place){0} : at_index(top, index);
    if (!place.owner) {
        require_targets(top, command);
        bb_fail_in(command, "the entity has no morph target %d, only 0 to %d", index,
                   count_targets(top) - 1);
    }
    return place;
}

static Place require_name(BBEntity *top, const BBString *name, const char *command) {
    Place place = seek(at_index(top, 0), name, top);
    if (!place.owner) {
        require_targets(top, command);
        bb_fail_in(command, "the entity has no morph target named \"%.80s\"", name->bytes);
    }
    return place;
}

static float *weight_at(Place place) {
    return &rig_find(place.owner)->morphing.weights.items[place.target].value;
}

static void set_weight(Place place, float weight, const char *command) {
    if (!__builtin_isfinite(weight)) {
        bb_fail_in(command, "the weight must be a finite number");
    }
    *weight_at(place) = weight;
}

void bb_ModelMorph(BBEntityHandle entity, BBString *name, BBFloat weight) {
    BBEntity *top = BB_ENTITY(entity);
    Place place = require_name(top, name, __func__);
    for (; place.owner; place = seek(advance(place, 1, top), name, top)) {
        set_weight(place, weight, __func__);
    }
}

BBFloat bb_GetModelMorph(BBEntityHandle entity, BBString *name) {
    return *weight_at(require_name(BB_ENTITY(entity), name, __func__));
}

BBInt bb_CountMorphs(BBEntityHandle entity) {
    return count_targets(BB_ENTITY(entity));
}

BBInt bb_FindMorph(BBEntityHandle entity, BBString *name) {
    BBEntity *top = BB_ENTITY(entity);
    Place place = seek(at_index(top, 0), name, top);
    return place.owner ? place.index : -1;
}

BBString *bb_MorphName(BBEntityHandle entity, BBInt index) {
    Place place = require_index(BB_ENTITY(entity), index, __func__);
    return name_for_program(bb_morph_target_name(place.owner, place.target));
}

void bb_MorphWeight(BBEntityHandle entity, BBInt index, BBFloat weight) {
    set_weight(require_index(BB_ENTITY(entity), index, __func__), weight, __func__);
}

BBFloat bb_GetMorphWeight(BBEntityHandle entity, BBInt index) {
    return *weight_at(require_index(BB_ENTITY(entity), index, __func__));
}
