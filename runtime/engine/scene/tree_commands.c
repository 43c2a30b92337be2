// The commands that make, free, name and arrange entities.
#include "blitz/commands/entities.h"
#include "scene/arguments.h"
#include "scene/names.h"

#include <string.h>

static BBEntityHandle handle_of(const BBEntity *entity) {
    return entity ? entity->handle : 0;
}

BBEntityHandle bb_CreatePivot(BBEntityHandle parent) {
    return bb_entity_new(&bb_pivot_class, BB_ENTITY_OR_NONE(parent))->handle;
}

BBEntityHandle bb_CopyEntity(BBEntityHandle entity, BBEntityHandle parent) {
    return bb_entity_copy(BB_ENTITY(entity), BB_ENTITY_OR_NONE(parent))->handle;
}

void bb_FreeEntity(BBEntityHandle entity) {
    if (entity) {
        bb_handle_abandon(entity, BB_KIND_ENTITY);
        bb_entity_free(BB_ENTITY(entity));
    }
}

void bb_HideEntity(BBEntityHandle entity) {
    BB_ENTITY(entity)->hidden = true;
}

BBInt bb_EntityHidden(BBEntityHandle entity) {
    return BB_ENTITY(entity)->hidden;
}

void bb_ShowEntity(BBEntityHandle handle) {
    BBEntity *entity = BB_ENTITY(handle);
    entity->hidden = false;
    bb_entity_reset(entity);
}

void bb_NameEntity(BBEntityHandle handle, BBString *name) {
    names_set(BB_ENTITY(handle), name);
}

BBString *bb_EntityName(BBEntityHandle entity) {
    BBString *name = BB_ENTITY(entity)->name;
    return name ? bb_string_retain(name) : bb_string_from_c("");
}

BBString *bb_EntityClass(BBEntityHandle entity) {
    return bb_string_from_c(BB_ENTITY(entity)->kind->name);
}

static bool is_within(const BBEntity *entity, const BBEntity *top) {
    if (!top->first_child) {
        return entity == top;
    }
    while (entity && entity != top) {
        entity = entity->parent;
    }
    return entity;
}

void bb_EntityParent(BBEntityHandle handle, BBEntityHandle parent_handle, BBInt global) {
    BBEntity *entity = BB_ENTITY(handle), *parent = BB_ENTITY_OR_NONE(parent_handle);
    if (entity->parent == parent) {
        return;
    }
    if (is_within(parent, entity)) {
        BB_FAIL("an entity cannot be a child of itself or of its own descendant");
    }
    BBTransform world = *bb_entity_world(entity);
    bb_entity_set_parent(entity, parent);
    if (global) {
        bb_entity_set_world(entity, &world);
    } else {
        bb_entity_reset(entity);
    }
}

BBEntityHandle bb_GetParent(BBEntityHandle entity) {
    return handle_of(BB_ENTITY(entity)->parent);
}

BBInt bb_CountChildren(BBEntityHandle entity) {
    return BB_ENTITY(entity)->child_count;
}

BBEntityHandle bb_GetChild(BBEntityHandle entity, BBInt index) {
    return handle_of(bb_entity_child(BB_ENTITY(entity), index - 1));
}

static bool is_named(const BBEntity *entity, const BBString *name) {
    const BBString *own = entity->name;
    return own ? own->length == name->length && !memcmp(own->bytes, name->bytes, name->length)
               : !name->length;
}

// The tree may be large, and so may the number of entities with the name. Both are searched at
// once, and the second settles it unless it has two in the tree, or a model may still be loading.
BBEntityHandle bb_FindChild(BBEntityHandle handle, BBString *name) {
    BBEntity *top = BB_ENTITY(handle), *only = NULL;
    bool asks_names = name->length && !bb_handle_wait;
    BBEntity *namesake = asks_names ? names_first(name) : NULL;
    BB_EACH_IN_TREE(entity, top) {
        bb_entity_await(entity);
        if (is_named(entity, name)) {
            return entity->handle;
        }
        if (asks_names && !namesake) {
            return handle_of(only);
        }
        if (asks_names && is_named(namesake, name) && is_within(namesake, top)) {
            asks_names = !only;
            only = namesake;
        }
        namesake = asks_names ? namesake->next_namesake : NULL;
    }
    return 0;
}
