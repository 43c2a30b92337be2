// Entities take their turns in the order of the tree, as in Blitz3D. Each is swept from where it
// last settled to where the program has put it, past the others as they last settled.
#include "collision/update.h"

#include "maths3d.h"

#include <string.h>

enum {
    MAX_HITS = 9, // of one move; after that the entity goes back to where it was
};

// A rectangle on the ground, outside which a shape cannot be met. It leaves out y, which each
// ellipsoid scales in its own way.
typedef struct Footprint {
    float min_x, min_z, max_x, max_z;
} Footprint;

typedef struct Target {
    Footprint footprints[BB_SHAPE_COUNT];
    BBCollider *collider;
} Target;

typedef struct Type {
    BB_LIST(BBRule) rules;
    bool is_met_as[BB_SHAPE_COUNT];
    BB_LIST(Target) targets; // its entities that are shown; empty outside an update
} Type;

typedef struct Turn {
    BBCollider *collider;
    int32_t target; // its place among the targets of its type
} Turn;

static Type types[BB_COLLISION_TYPES];

void bb_collisions_add_rule(int32_t mover_type, BBRule rule) {
    Type *type = &types[mover_type];
    for (int32_t index = 0; index < type->rules.count; index++) {
        if (type->rules.items[index].target_type == rule.target_type) {
            return;
        }
    }
    *BB_LIST_ADD(type->rules) = rule;
    types[rule.target_type].is_met_as[rule.shape] = true;
}

void bb_collisions_clear_rules(void) {
    for (Type *type = types; type < types + BB_COLLISION_TYPES; type++) {
        bb_free(type->rules.items);
        bb_free(type->targets.items);
        *type = (Type){0};
    }
}

// `margin` is widened by far more than floats can have lost on the way here.
static Footprint footprint_around(BBBox box, float margin) {
    margin = fabsf(margin);
    margin += 1e-5f *
              (margin + fabsf(box.min.x) + fabsf(box.max.x) + fabsf(box.min.z) + fabsf(box.max.z));
    return (Footprint){box.min.x - margin, box.min.z - margin, box.max.x + margin,
                       box.max.z + margin};
}

static bool lie_apart(Footprint a, Footprint b) {
    return (a.min_x > b.max_x) | (b.min_x > a.max_x) | (a.min_z > b.max_z) | (b.min_z > a.max_z);
}

static void measure_footprints(Target *target) {
    const BBCollider *collider = target->collider;
    const bool *is_met_as = types[collider->type].is_met_as;
    Footprint everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    BBVec3 origin = collider->settled.origin;
    target->footprints[BB_SHAPE_SPHERE] =
        footprint_around((BBBox){origin, origin}, collider->x_radius);
    target->footprints[BB_SHAPE_POLYGONS] = target->footprints[BB_SHAPE_BOX] = everywhere;
    if (is_met_as[BB_SHAPE_POLYGONS] && bb_entity_is(collider->entity, &bb_mesh_class)) {
        BBBox box = bb_mesh_box(((BBMeshEntity *)collider->entity)->mesh);
        target->footprints[BB_SHAPE_POLYGONS] =
            footprint_around(box_transform(&collider->settled, box), 0);
    }
}

// The first thing in a sweep's way.
typedef struct Obstacle {
    BBCollider *collider; // or NULL
    BBResponse response;
} Obstacle;

static Obstacle find_obstacle(BBSweep *sweep, const BBCollider *mover, double squash) {
    BBVec3 from = dvec_narrow(sweep->from),
           to = dvec_narrow(dvec_step(sweep->from, sweep->along, 1));
    Footprint path = footprint_around(box_between(from, to), mover->x_radius);
    const Type *own = &types[mover->type];
    Obstacle obstacle = {0};
    for (const BBRule *rule = own->rules.items; rule < own->rules.items + own->rules.count;
         rule++) {
        const Type *type = &types[rule->target_type];
        for (int32_t index = 0; index < type->targets.count; index++) {
            const Target *target = &type->targets.items[index];
            if (lie_apart(path, target->footprints[rule->shape]) || target->collider == mover) {
                continue;
            }
            DFrame frame = dframe_squashed(&target->collider->settled, squash);
            if (bb_sweep_collider(sweep, &frame, target->collider, rule->shape)) {
                obstacle = (Obstacle){target->collider, rule->response};
            }
        }
    }
    return obstacle;
}

static void add_contact(BBCollider *collider, const BBCollider *other, const BBHit *hit) {
    *BB_LIST_ADD(collider->contacts) = bb_contact_with(other, hit);
    if (collider->most_contacts < collider->contacts.count) {
        collider->most_contacts = collider->contacts.count;
    }
}

// Blitz3D leaves the normal as it is in the squashed world.
static void note_contact(BBCollider *mover, BBCollider *other, BBHit hit, double squash) {
    hit.point = dvec_squash(hit.point, 1 / squash);
    add_contact(mover, other, &hit);
    add_contact(other, mover, &hit);
}

// Works in a world whose y axis is scaled so that the mover's ellipsoid is a sphere.
static void move_within_rules(BBCollider *mover, BBVec3 destination) {
    double squash = (double)mover->x_radius / mover->y_radius;
    squash = isnormal(squash) ? fabs(squash) : 1;
    BBMove move = bb_move_begin(dvec_squash(dvec_widen(mover->settled.origin), squash),
                                dvec_squash(dvec_widen(destination), squash));
    BBOutcome outcome = BB_MOVE_GOES_ON;
    for (int hits = 0; outcome == BB_MOVE_GOES_ON; hits++) {
        BBSweep sweep =
            bb_sweep_begin(move.position, dvec_minus(move.goal, move.position), mover->x_radius);
        sweep.tolerance = move.skin;
        sweep.guards_centre = true;
        Obstacle obstacle = find_obstacle(&sweep, mover, squash);
        if (!obstacle.collider && hits == 0) {
            return;
        }
        if (!obstacle.collider) {
            move.position = move.goal;
            outcome = BB_MOVE_ENDS;
        } else if (hits == MAX_HITS) {
            outcome = BB_MOVE_SQUEEZED;
        } else {
            note_contact(mover, obstacle.collider, sweep.hit, squash);
            outcome = bb_move_respond(&move, &sweep.hit, obstacle.response);
        }
    }
    BBVec3 end = dvec_narrow(dvec_squash(move.position, 1 / squash));
    bb_entity_set_world_position(mover->entity,
                                 outcome == BB_MOVE_ENDS ? end : mover->settled.origin);
}

static void take_turn(Turn turn) {
    BBCollider *collider = turn.collider;
    Type *type = &types[collider->type];
    // As in Blitz3D, this drops the contacts that entities with earlier turns have just made.
    collider->contacts.count = 0;
    BBVec3 destination = bb_entity_world(collider->entity)->origin;
    if (type->rules.count && !vec3_equal(destination, collider->settled.origin)) {
        move_within_rules(collider, destination);
    }
    const BBTransform *world = bb_entity_world(collider->entity);
    if (memcmp(world, &collider->settled, sizeof *world) != 0) {
        collider->settled = *world;
        measure_footprints(&type->targets.items[turn.target]);
    }
}

void bb_collisions_update(float elapsed) {
    (void)elapsed;
    static BB_LIST(Turn) turns;
    turns.count = 0;
    BB_EACH_SHOWN(entity) {
        BBCollider *collider = bb_collider_find(entity);
        if (collider && collider->type > 0 && collider->type < BB_COLLISION_TYPES) {
            Type *type = &types[collider->type];
            *BB_LIST_ADD(turns) = (Turn){collider, type->targets.count};
            Target *target = BB_LIST_ADD(type->targets);
            *target = (Target){.collider = collider};
            measure_footprints(target);
        }
    }
    for (int32_t index = 0; index < turns.count; index++) {
        take_turn(turns.items[index]);
    }
    for (int32_t index = 0; index < turns.count; index++) {
        types[turns.items[index].collider->type].targets.count = 0;
    }
}
