// Entities take their turns in the order of the tree, as in Blitz3D. Each is swept from where it
// last settled to where the program has put it, past the others as they last settled.
#include "collision/update.h"

#include "maths3d.h"

#include <string.h>

enum {
    MAX_HITS = 9, // of one move; after that the entity goes back to where it was
};

typedef struct Type {
    BB_LIST(BBRule) rules;
    bool is_met_as[BB_SHAPE_COUNT];
    // Its entities as they last settled, and some that have since been hidden or given another
    // type.
    BBBroadPhase targets[BB_SHAPE_COUNT];
} Type;

static Type types[BB_COLLISION_TYPES];
static int64_t first_turn; // of this update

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
        memset(&type->rules, 0, sizeof type->rules);
        memset(type->is_met_as, 0, sizeof type->is_met_as);
    }
}

static void place_target(BBCollider *collider) {
    Type *type = &types[collider->type];
    for (BBShape shape = BB_SHAPE_SPHERE; shape < BB_SHAPE_COUNT; shape++) {
        if (type->is_met_as[shape]) {
            BBProxy *proxy = &collider->target_proxies[shape - BB_SHAPE_SPHERE];
            BBExtent extent = bb_collider_extent(collider, shape, &collider->settled);
            proxy->collider = collider;
            proxy->rank = collider->turn;
            bb_broad_phase_place(&type->targets[shape], proxy, &extent);
        }
    }
}

// The first thing in a sweep's way.
typedef struct Obstacle {
    BBCollider *collider; // or NULL
    BBResponse response;
} Obstacle;

static Obstacle find_obstacle(BBSweep *sweep, const BBCollider *mover, double squash) {
    static BBCandidates candidates;
    const Type *own = &types[mover->type];
    Obstacle obstacle = {0};
    for (const BBRule *rule = own->rules.items; rule < own->rules.items + own->rules.count;
         rule++) {
        BBPath path = bb_sweep_path(sweep, rule->shape, squash);
        BBBroadPhase *targets = &types[rule->target_type].targets[rule->shape];
        bb_broad_phase_find(targets, &path, INT32_MAX, &candidates);
        for (int32_t index = 0; index < candidates.count; index++) {
            BBProxy *proxy = candidates.items[index];
            BBCollider *target = proxy->collider;
            if (proxy->rank < first_turn) {
                bb_broad_phase_remove(proxy);
            } else if (target != mover) {
                DFrame frame = dframe_squashed(&target->settled, squash);
                if (bb_sweep_collider(sweep, &frame, target, rule->shape)) {
                    obstacle = (Obstacle){target, rule->response};
                }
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

static void take_turn(BBCollider *collider) {
    const Type *type = &types[collider->type];
    // As in Blitz3D, this drops the contacts that entities with earlier turns have just made.
    collider->contacts.count = 0;
    BBVec3 destination = bb_entity_world(collider->entity)->origin;
    if (type->rules.count && !vec3_equal(destination, collider->settled.origin)) {
        move_within_rules(collider, destination);
    }
    const BBTransform *world = bb_entity_world(collider->entity);
    if (memcmp(world, &collider->settled, sizeof *world) != 0) {
        collider->settled = *world;
        place_target(collider);
    }
}

void bb_collisions_update(float elapsed) {
    (void)elapsed;
    static BB_LIST(BBCollider *) turns;
    first_turn += turns.count;
    turns.count = 0;
    BB_EACH_SHOWN(entity) {
        BBCollider *collider = bb_collider_find(entity);
        if (collider && collider->type > 0 && collider->type < BB_COLLISION_TYPES) {
            collider->turn = first_turn + turns.count;
            *BB_LIST_ADD(turns) = collider;
            place_target(collider);
        }
    }
    for (int32_t index = 0; index < turns.count; index++) {
        take_turn(turns.items[index]);
    }
}
