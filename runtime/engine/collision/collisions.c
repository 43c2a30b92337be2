#include "blitz/commands/collisions.h"

#include "blitz/program.h"
#include "collision/index.h"
#include "collision/update.h"
#include "maths3d.h"
#include "scene/arguments.h"

void bb_Collisions(BBInt source_type, BBInt destination_type, BBInt method, BBInt response) {
    REQUIRE_RANGE("a collision type", source_type, 0, BB_COLLISION_TYPES - 1);
    EXPECT_RANGE("a collision type", destination_type, 0, BB_COLLISION_TYPES - 1);
    if ((uint32_t)destination_type >= BB_COLLISION_TYPES) {
        return;
    }
    BBRule rule = {destination_type, bb_shape_from_number(method), (BBResponse)response};
    bb_collisions_add_rule(source_type, rule);
}

void bb_ClearCollisions(void) {
    bb_collisions_clear_rules();
}

void bb_EntityType(BBEntityHandle entity, BBInt collision_type, BBInt recursive) {
    BBEntity *top = BB_ENTITY(entity);
    EXPECT_RANGE("a collision type", collision_type, 0, BB_COLLISION_TYPES - 1);
    bb_world_set_step(BB_STEP_COLLISIONS, bb_collisions_update);
    for (BBEntity *each = top; each; each = recursive ? bb_entity_step(each, top) : NULL) {
        bb_entity_await(each);
        bb_collider_of(each)->type = collision_type;
        bb_entity_reset(each);
    }
}

BBInt bb_GetEntityType(BBEntityHandle entity) {
    const BBCollider *collider = bb_collider_find(BB_ENTITY(entity));
    return collider ? collider->type : 0;
}

void bb_EntityRadius(BBEntityHandle entity, BBFloat x_radius, BBFloat y_radius) {
    BBCollider *collider = bb_collider_of(BB_ENTITY(entity));
    collider->x_radius = x_radius;
    collider->y_radius = y_radius != 0 ? y_radius : x_radius;
    bb_collider_reshaped(collider);
}

void bb_EntityBox(BBEntityHandle entity, BBFloat x, BBFloat y, BBFloat z, BBFloat width,
                  BBFloat height, BBFloat depth) {
    BBCollider *collider = bb_collider_of(BB_ENTITY(entity));
    collider->box = box_between(vec3(x, y, z), vec3(x + width, y + height, z + depth));
    bb_collider_reshaped(collider);
}

void bb_ResetEntity(BBEntityHandle entity) {
    bb_entity_reset(BB_ENTITY(entity));
}

BBEntityHandle bb_EntityCollided(BBEntityHandle entity, BBInt type) {
    const BBCollider *collider = bb_collider_find(BB_ENTITY(entity));
    for (int32_t index = 0; collider && index < collider->contacts.count; index++) {
        const BBContact *contact = &collider->contacts.items[index];
        const BBEntity *other = bb_handle_find(contact->entity, BB_KIND_ENTITY);
        const BBCollider *living = other ? bb_collider_find(other) : NULL;
        if ((living ? living->type : contact->type) == type) {
            return contact->entity;
        }
    }
    return 0;
}

BBInt bb_CountCollisions(BBEntityHandle entity) {
    const BBCollider *collider = bb_collider_find(BB_ENTITY(entity));
    return collider ? collider->contacts.count : 0;
}

static const BBContact *contact(BBEntityHandle entity, BBInt index, const char *command) {
    const BBCollider *collider = bb_collider_find(bb_resolve(entity, BB_KIND_ENTITY, command));
    int32_t count = collider ? collider->contacts.count : 0;
    if (index < 1 || index > count) {
        // Blitz3D still holds the collisions of earlier updates, and crashes beyond those.
        bool earlier = collider && index >= 1 && index <= collider->most_contacts;
        (earlier ? bb_slip_in : bb_fail_in)(command, "there is no collision %d: the entity has %d",
                                            index, count);
    }
    return &collider->contacts.items[index - 1];
}

BBFloat bb_CollisionX(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->point.x;
}

BBFloat bb_CollisionY(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->point.y;
}

BBFloat bb_CollisionZ(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->point.z;
}

BBFloat bb_CollisionNX(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->normal.x;
}

BBFloat bb_CollisionNY(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->normal.y;
}

BBFloat bb_CollisionNZ(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->normal.z;
}

BBFloat bb_CollisionTime(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->time;
}

BBEntityHandle bb_CollisionEntity(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->entity;
}

BBSurfaceHandle bb_CollisionSurface(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->surface;
}

BBInt bb_CollisionTriangle(BBEntityHandle entity, BBInt collision_index) {
    return contact(entity, collision_index, __func__)->triangle;
}

BBInt bb_MeshesIntersect(BBEntityHandle mesh_a, BBEntityHandle mesh_b) {
    DFrame a_frame = dframe_squashed(bb_entity_world(BB_ENTITY(mesh_a)), 1);
    DFrame b_frame = dframe_squashed(bb_entity_world(BB_ENTITY(mesh_b)), 1);
    return bb_meshes_touch(BB_MESH(mesh_a), &a_frame, BB_MESH(mesh_b), &b_frame);
}
