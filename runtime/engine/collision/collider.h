// What an entity needs in order to collide or be picked. It gets one when a command first asks.
#ifndef BLITZ_COLLISION_COLLIDER_H
#define BLITZ_COLLISION_COLLIDER_H

#include "blitz/entity.h"
#include "collision/broad_phase.h"
#include "collision/sweep.h"

enum {
    BB_COLLISION_TYPES = 1000, // type 0, and any that is out of range, collides with nothing
};

// Both a collision's method and an entity's pick mode.
typedef enum BBShape {
    BB_SHAPE_NONE,
    BB_SHAPE_SPHERE,
    BB_SHAPE_POLYGONS,
    BB_SHAPE_BOX,
    BB_SHAPE_COUNT,
} BBShape;

// A hit as programs see it. The handles outlive what they stand for, and still compare equal.
typedef struct BBContact {
    BBEntityHandle entity;
    int32_t type; // that entity's, for when it has been freed
    BBVec3 point, normal;
    float time;
    BBSurfaceHandle surface;
    int32_t triangle;
} BBContact;

typedef struct BBCollider {
    BBPart part;
    BBEntity *entity;
    int32_t type;
    float x_radius, y_radius;
    BBBox box;
    BBShape pick_shape;
    bool obscures;
    bool is_stale;           // `pick_proxy` may no longer fit
    uint32_t shape_revision; // of the mesh, when that was fitted
    struct BBCollider *next_pickable, *previous_pickable;
    BBProxy pick_proxy;
    BBProxy target_proxies[BB_SHAPE_COUNT - 1]; // for each method by which it is met
    int64_t turn;                               // its latest; all updates' turns are counted
    BBTransform settled; // where the last UpdateWorld or reset left the entity
    BB_LIST(BBContact) contacts;
    int32_t most_contacts; // at any one time: so many items of the list have been set
} BBCollider;

// Returns NULL for an entity without one.
static inline BBCollider *bb_collider_find(const BBEntity *entity) {
    return (BBCollider *)entity->parts[BB_PART_COLLIDER];
}

BBCollider *bb_collider_of(BBEntity *entity);
void bb_collider_set_pick_shape(BBCollider *collider, BBShape shape);
// Call this after changing its radius or its box.
void bb_collider_reshaped(BBCollider *collider);
// Returns the colliders with a pick shape, where they are now. They rank in the order in which they
// got one.
BBBroadPhase *bb_colliders_pickable(void);

// Returns what holds a shape of the collider's entity, placed at `place`.
BBExtent bb_collider_extent(const BBCollider *collider, BBShape shape, const BBTransform *place);
// Returns the path by which to find shapes for a sweep through a world whose y axis is scaled.
BBPath bb_sweep_path(const BBSweep *sweep, BBShape shape, double squash);
// Tests a shape of the collider's entity, placed at `frame`.
bool bb_sweep_collider(BBSweep *sweep, const DFrame *frame, const BBCollider *collider,
                       BBShape shape);

// Returns no shape for a number that stands for none.
BBShape bb_shape_from_number(BBInt number);
BBContact bb_contact_with(const BBCollider *collider, const BBHit *hit);

#endif
