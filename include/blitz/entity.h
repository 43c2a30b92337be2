// The entity tree. A kind of entity is a struct that starts with a BBEntity, and a BBEntityClass.
//
// Keep a handle, not a pointer, to an entity that the program may free.
#ifndef BLITZ_ENTITY_H
#define BLITZ_ENTITY_H

#include "blitz/handles.h"
#include "blitz/mesh.h"
#include "blitz/string.h"

typedef struct BBEntity BBEntity;
typedef struct BBPart BBPart;
struct BBSweep;
struct DFrame;

// Any function may be NULL.
typedef struct BBEntityClass {
    const char *name;        // as EntityClass gives it: "Mesh"
    const char *description; // as an error gives it: "a mesh"
    size_t size;
    bool copies_as_pivot; // as cameras, lights and terrains do in Blitz3D
    bool never_fades;     // drawn whatever its alpha
    bool measurable;      // `draw` needs no view, and gives all that it draws to bb_drawing_add
    // `copy` holds the original's bytes: takes references, and forgets what cannot be shared.
    void (*copy)(BBEntity *copy);
    void (*release)(BBEntity *entity);
    // Culls, and hands surfaces to the pass; see scene/drawing.h. Only models have this.
    void (*draw)(BBEntity *entity, struct BBDrawing *drawing);
    // Tells the pass of the brushes that `draw` would use. If NULL, a class that extends no
    // other is taken to use the entity's own.
    void (*prewarm)(const BBEntity *entity);
    // Notes whatever else a tweened RenderWorld starts from.
    void (*capture)(BBEntity *entity);
    // Offers triangles that are in no mesh to a collision or a pick; see collision/probe.h.
    bool (*sweep)(BBEntity *entity, struct BBSweep *sweep, const struct DFrame *frame);
    // The class whose struct this one's starts with, and whose commands work on it too; or NULL.
    const struct BBEntityClass *extends;
} BBEntityClass;

// What other modules keep with an entity.
typedef enum BBPartSlot {
    BB_PART_COLLIDER,
    BB_PART_ANIMATION,
    BB_PART_COUNT,
} BBPartSlot;

// Only `release` is required.
typedef struct BBPartClass {
    // Returns the part for `copy`, or NULL. The whole tree has been copied and given its parent by
    // then, and `twin` leads from each of the originals to its copy.
    BBPart *(*copy)(const BBPart *part, BBEntity *copy);
    // The entity has jumped to where it is: it was shown, or reparented in local terms.
    void (*reset)(BBPart *part, BBEntity *entity);
    // The entity or an ancestor has moved since `watched` was set. It must not be looked at yet.
    void (*moved)(BBPart *part);
    // Notes what a tweened RenderWorld starts from.
    void (*capture)(BBPart *part);
    void (*release)(BBPart *part);
} BBPartClass;

// The first member of a part.
struct BBPart {
    const BBPartClass *kind;
};

// What ModelColor and ModelAlpha multiply an entity's look by. Each is from 0 to 1.
typedef struct BBTint {
    BBVec3 color;
    float alpha;
} BBTint;

struct BBEntity {
    const BBEntityClass *kind;
    BBEntity *parent, *first_child, *next;
    BBEntityHandle handle;
    int32_t order;
    bool hidden;  // and so are its descendants, whatever they say
    bool moved;   // `world` is stale, as it then is for every descendant
    bool watched; // its parts hear of its next move; set it only while `world` is up to date
    bool fades;
    bool tinted;       // `tint` is other than opaque white
    BBPose pose;       // in the parent's space; call bb_entity_moved after changing it
    BBTransform world; // read it through bb_entity_world
    BBLightResponse response;
    BBBrush brush;
    float fade_near, fade_far;
    BBPart *parts[BB_PART_COUNT];
    struct BBCapture *capture; // NULL until CaptureWorld
    BBEntity *last_child, *previous;
    BB_LIST(BBEntity *) first_children; // as many as bb_entity_child has come to
    int32_t child_count;
    int32_t position; // among its parent's `first_children`, if it is one of them
    BBEntity *twin;   // NULL except while it is being copied
    BBString *name;   // or NULL; see scene/names.h
    BBEntity *next_namesake, **namesake_link;
    BBTint tint;
};

typedef struct BBMeshEntity {
    BBEntity entity;
    BBMesh *mesh;
} BBMeshEntity;

extern const BBEntityClass bb_pivot_class, bb_mesh_class, bb_plane_class;

// Returns an entity at its parent's origin, with the rest of its struct zeroed. `parent` may be
// NULL.
BBEntity *bb_entity_new(const BBEntityClass *kind, BBEntity *parent);
// The same, with an empty mesh.
BBMeshEntity *bb_mesh_entity_new(BBEntity *parent);
// Both include the descendants. Nothing in the copy is hidden.
BBEntity *bb_entity_copy(BBEntity *original, BBEntity *parent);
void bb_entity_free(BBEntity *entity);
// As a change of mode does.
void bb_entity_free_all(void);
// Keeps the pose, and makes it the last child. `parent` is NULL or no descendant.
void bb_entity_set_parent(BBEntity *entity, BBEntity *parent);
// Calls each part's `reset`.
void bb_entity_reset(BBEntity *entity);
// Returns a child by its position, from 0; or NULL.
BBEntity *bb_entity_child(BBEntity *parent, int32_t position);
// Whether neither it nor an ancestor is hidden.
bool bb_entity_is_shown(const BBEntity *entity);
// The first entity without a parent, or NULL; `next` leads to the others, oldest first.
BBEntity *bb_entity_first(void);

// Has the next RenderWorld get ready to draw it, whether it is in view or not.
void bb_prewarm_later(const BBEntity *entity);

void bb_entity_moved(BBEntity *entity);
// Brings `world` up to date.
void bb_entity_refresh(BBEntity *entity);
// Finds the nearest pose: shear and reflection are lost.
void bb_entity_set_world(BBEntity *entity, const BBTransform *world);
void bb_entity_set_world_position(BBEntity *entity, BBVec3 position);
// The product of the poses' rotations, which no scale disturbs.
BBQuat bb_entity_world_rotation(const BBEntity *entity);

// These stop the program with an error that names `command`. The first takes 0 for NULL.
BBEntity *bb_entity_or_none(BBEntityHandle handle, const char *command);
BBEntity *bb_entity_of_class(BBEntityHandle handle, const BBEntityClass *kind, const char *command);

// What UpdateWorld does, in this order. A module joins when it first has something to do.
typedef enum BBWorldStep {
    BB_STEP_ANIMATION,
    BB_STEP_COLLISIONS,
    BB_STEP_SOUND,
    BB_STEP_COUNT,
} BBWorldStep;

void bb_world_set_step(BBWorldStep step, void (*update)(float elapsed));

#ifndef BB_CFFI
// For commands: the entity behind a handle, or an error.
#define BB_ENTITY(handle) ((BBEntity *)bb_resolve(handle, BB_KIND_ENTITY, __func__))
#define BB_ENTITY_OR_NONE(handle) bb_entity_or_none(handle, __func__)
#define BB_MESH(handle)                                                                            \
    (((BBMeshEntity *)bb_entity_of_class(handle, &bb_mesh_class, __func__))->mesh)

static inline bool bb_entity_is(const BBEntity *entity, const BBEntityClass *kind) {
    return entity->kind == kind || entity->kind->extends == kind;
}

// For an entity that was reached through the tree: waits if it is a model that is still loading.
static inline void bb_entity_await(const BBEntity *entity) {
    (void)BB_ENTITY(entity->handle);
}

static inline const BBTransform *bb_entity_world(BBEntity *entity) {
    if (entity->moved) {
        bb_entity_refresh(entity);
    }
    return &entity->world;
}

// Walks the tree of `top`, or the whole world if that is NULL, parents first. Both return NULL at
// the end. The first passes over the descendants of `entity`.
static inline BBEntity *bb_entity_skip(const BBEntity *entity, const BBEntity *top) {
    for (; entity != top; entity = entity->parent) {
        if (entity->next) {
            return entity->next;
        }
    }
    return NULL;
}

static inline BBEntity *bb_entity_step(const BBEntity *entity, const BBEntity *top) {
    return entity->first_child ? entity->first_child : bb_entity_skip(entity, top);
}

// Returns `entity`, or else the next one in the world's walk that is not hidden.
static inline BBEntity *bb_entity_unhidden(BBEntity *entity) {
    while (entity && entity->hidden) {
        entity = bb_entity_skip(entity, NULL);
    }
    return entity;
}

#define BB_EACH_IN_TREE(entity, top)                                                               \
    for (BBEntity *entity = (top); entity; entity = bb_entity_step(entity, top))
#define BB_EACH_SHOWN(entity)                                                                      \
    for (BBEntity *entity = bb_entity_unhidden(bb_entity_first()); entity;                         \
         entity = bb_entity_unhidden(bb_entity_step(entity, NULL)))
#endif

#endif
