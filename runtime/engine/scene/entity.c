// The entity tree. Nothing here recurses, as a program may chain any number of entities.
#include "blitz/entity.h"

#include "blitz/program.h"
#include "blitz/screen.h"
#include "maths3d.h"
#include "scene/names.h"
#include "scene/prewarm.h"

#include <string.h>

const BBEntityClass bb_pivot_class = {"Pivot", "a pivot", .size = sizeof(BBEntity)};

// Holds the entities without a parent as its children, though they do not point back at it.
static BBEntity top_level;

BBEntity *bb_entity_first(void) {
    return top_level.first_child;
}

static void attach(BBEntity *entity, BBEntity *parent) {
    BBEntity *owner = parent ? parent : &top_level;
    entity->parent = parent;
    entity->previous = owner->last_child;
    entity->next = NULL;
    *(owner->last_child ? &owner->last_child->next : &owner->first_child) = entity;
    owner->last_child = entity;
    owner->child_count++;
}

static void detach(BBEntity *entity) {
    BBEntity *owner = entity->parent ? entity->parent : &top_level;
    *(entity->previous ? &entity->previous->next : &owner->first_child) = entity->next;
    *(entity->next ? &entity->next->previous : &owner->last_child) = entity->previous;
    owner->child_count--;
    if (entity->position < owner->first_children.count &&
        owner->first_children.items[entity->position] == entity) {
        owner->first_children.count = entity->position;
    }
}

BBEntity *bb_entity_child(BBEntity *parent, int32_t position) {
    if (position < 0 || position >= parent->child_count) {
        return NULL;
    }
    if (position == parent->child_count - 1) {
        return parent->last_child;
    }
    for (int32_t known = parent->first_children.count; known <= position; known++) {
        BBEntity *child =
            known ? parent->first_children.items[known - 1]->next : parent->first_child;
        child->position = known;
        *BB_LIST_ADD(parent->first_children) = child;
    }
    return parent->first_children.items[position];
}

BBEntity *bb_entity_new(const BBEntityClass *kind, BBEntity *parent) {
    if (!top_level.first_child) {
        bb_on_mode_change(bb_entity_free_all);
    }
    BBEntity *entity = bb_allocate(1, kind->size);
    entity->kind = kind;
    entity->handle = bb_handle_new(BB_KIND_ENTITY, entity);
    entity->pose = (BBPose){.rotation = QUAT_IDENTITY, .scale = {1, 1, 1}};
    entity->moved = true;
    entity->brush = bb_brush_plain();
    entity->response.channels = BB_ALL_CHANNELS;
    entity->tint = (BBTint){{1, 1, 1}, 1};
    attach(entity, parent);
    bb_prewarm_later(entity);
    return entity;
}

// Copies all but the children and the parts.
static BBEntity *copy_one(const BBEntity *original, BBEntity *parent) {
    const BBEntityClass *kind = original->kind->copies_as_pivot ? &bb_pivot_class : original->kind;
    BBEntity *copy = bb_entity_new(kind, parent);
    copy->order = original->order;
    copy->pose = original->pose;
    copy->response = original->response;
    copy->tinted = original->tinted;
    copy->tint = original->tint;
    copy->fades = original->fades;
    copy->fade_near = original->fade_near;
    copy->fade_far = original->fade_far;
    names_set(copy, original->name);
    bb_brush_assign(&copy->brush, &original->brush);
    memcpy(copy + 1, original + 1, kind->size - sizeof(BBEntity));
    if (kind->copy) {
        kind->copy(copy);
    }
    return copy;
}

static void copy_parts(const BBEntity *original) {
    for (int slot = 0; slot < BB_PART_COUNT; slot++) {
        const BBPart *part = original->parts[slot];
        if (part && part->kind->copy) {
            original->twin->parts[slot] = part->kind->copy(part, original->twin);
        }
    }
}

BBEntity *bb_entity_copy(BBEntity *original, BBEntity *parent) {
    BB_EACH_IN_TREE(entity, original) {
        bb_entity_await(entity);
        entity->twin = copy_one(entity, entity == original ? NULL : entity->parent->twin);
    }
    // Only now, as the parent may be in the tree that was copied.
    BBEntity *copy = original->twin;
    bb_entity_set_parent(copy, parent);
    BB_EACH_IN_TREE(entity, original) {
        if (entity->twin) {
            copy_parts(entity);
        }
    }
    BB_EACH_IN_TREE(entity, original) {
        entity->twin = NULL;
    }
    return copy;
}

static void free_childless(BBEntity *entity) {
    for (int slot = 0; slot < BB_PART_COUNT; slot++) {
        if (entity->parts[slot]) {
            entity->parts[slot]->kind->release(entity->parts[slot]);
        }
    }
    if (entity->kind->release) {
        entity->kind->release(entity);
    }
    names_set(entity, NULL);
    bb_brush_clear(&entity->brush);
    bb_handle_free(entity->handle);
    detach(entity);
    bb_free(entity->first_children.items);
    bb_free(entity->capture);
    bb_free(entity);
}

void bb_entity_free(BBEntity *entity) {
    const BBEntity *above = entity->parent;
    while (entity != above) {
        while (entity->last_child) {
            entity = entity->last_child;
        }
        BBEntity *parent = entity->parent;
        free_childless(entity);
        entity = parent;
    }
}

void bb_entity_free_all(void) {
    while (top_level.first_child) {
        bb_entity_free(top_level.first_child);
    }
}

void bb_entity_set_parent(BBEntity *entity, BBEntity *parent) {
    detach(entity);
    attach(entity, parent);
    bb_entity_moved(entity);
}

void bb_entity_reset(BBEntity *entity) {
    for (int slot = 0; slot < BB_PART_COUNT; slot++) {
        BBPart *part = entity->parts[slot];
        if (part && part->kind->reset) {
            part->kind->reset(part, entity);
        }
    }
}

bool bb_entity_is_shown(const BBEntity *entity) {
    while (entity && !entity->hidden) {
        entity = entity->parent;
    }
    return !entity;
}

static void tell_parts_of_move(BBEntity *entity) {
    entity->watched = false;
    for (int slot = 0; slot < BB_PART_COUNT; slot++) {
        BBPart *part = entity->parts[slot];
        if (part && part->kind->moved) {
            part->kind->moved(part);
        }
    }
}

void bb_entity_moved(BBEntity *top) {
    for (BBEntity *entity = top; entity;) {
        bool known = entity->moved;
        entity->moved = true;
        if (entity->watched) {
            tell_parts_of_move(entity);
        }
        entity = known ? bb_entity_skip(entity, top) : bb_entity_step(entity, top);
    }
}

// The parent is up to date.
static void refresh_one(BBEntity *entity) {
    BBTransform local = transform_from_pose(&entity->pose);
    entity->world = entity->parent ? transform_multiply(&entity->parent->world, &local) : local;
    entity->moved = false;
}

void bb_entity_refresh(BBEntity *entity) {
    static BB_LIST(BBEntity *) waiting;
    for (; entity->parent && entity->parent->moved; entity = entity->parent) {
        *BB_LIST_ADD(waiting) = entity;
    }
    refresh_one(entity);
    while (waiting.count) {
        refresh_one(waiting.items[--waiting.count]);
    }
}

void bb_entity_set_world(BBEntity *entity, const BBTransform *world) {
    BBTransform local = *world;
    if (entity->parent) {
        BBTransform to_parent = transform_inverse(bb_entity_world(entity->parent));
        local = transform_multiply(&to_parent, world);
    }
    entity->pose = pose_from_transform(&local);
    bb_entity_moved(entity);
}

void bb_entity_set_world_position(BBEntity *entity, BBVec3 position) {
    if (entity->parent) {
        BBTransform to_parent = transform_inverse(bb_entity_world(entity->parent));
        position = transform_point(&to_parent, position);
    }
    entity->pose.position = position;
    bb_entity_moved(entity);
}

BBQuat bb_entity_world_rotation(const BBEntity *entity) {
    BBQuat rotation = entity->pose.rotation;
    while ((entity = entity->parent)) {
        rotation = quat_multiply(entity->pose.rotation, rotation);
    }
    return rotation;
}

BBEntity *bb_entity_or_none(BBEntityHandle handle, const char *command) {
    return handle ? bb_resolve(handle, BB_KIND_ENTITY, command) : NULL;
}

BBEntity *bb_entity_of_class(BBEntityHandle handle, const BBEntityClass *kind,
                             const char *command) {
    BBEntity *entity = bb_resolve(handle, BB_KIND_ENTITY, command);
    if (!bb_entity_is(entity, kind)) {
        bb_fail_in(command, "the entity is %s, not %s", entity->kind->description,
                   kind->description);
    }
    return entity;
}
