// Morph targets. Like a skin, they are applied when an entity is drawn: only if it is in view, and
// only if a weight has changed. A skin then poses the result.
#include "animation/morphs.h"

#include "animation/rig.h"
#include "scene/drawing.h"
#include "scene/tween.h"

#include <string.h>

// What one target does to one surface. Most move few of its vertices.
typedef struct Shape {
    int32_t target;
    BBDisplacement *displacements;
    int32_t count;
} Shape;

typedef BB_LIST(Shape) Shapes;

typedef struct Target {
    BBString *name; // or NULL
    BBVec3 reach;   // the most that it moves a vertex along each axis
} Target;

typedef struct Morphs {
    BBMeshPart part;
    BB_LIST(Target) targets;
    NameIndex by_name;
    BB_LIST(Shapes) surfaces;
} Morphs;

static BBMesh *mesh_of(const BBEntity *entity) {
    return ((const BBMeshEntity *)entity)->mesh;
}

// NULL for an entity without targets.
static Morphs *morphs_of(const BBEntity *entity) {
    return entity->kind == &bb_mesh_class ? (Morphs *)mesh_of(entity)->morphs : NULL;
}

BBVec3 morphs_weigh(BBEntity *entity) {
    Morphing *morphing = &rig_find(entity)->morphing;
    BBVec3 reach = {0};
    bool changed = false;
    for (int32_t index = 0; index < morphing->weights.count; index++) {
        Weight *weight = &morphing->weights.items[index];
        float shown = bb_entity_is_tweened(entity)
                          ? lerp(weight->captured, weight->value, bb_tween.fraction)
                          : weight->value;
        changed |= shown != weight->posed;
        weight->posed = shown;
        const Target *target = &morphs_of(entity)->targets.items[index];
        reach = vec3_add(reach, vec3_scale(target->reach, fabsf(shown)));
    }
    if (changed) {
        posed_surfaces_outdate(&morphing->surfaces);
    }
    return reach;
}

static void displace(BBSurface *surface, const Shape *shape, float weight) {
    for (int32_t index = 0; index < shape->count; index++) {
        const BBDisplacement *by = &shape->displacements[index];
        if (by->vertex < surface->vertices.count) { // a program may have cleared the surface
            BBVertex *vertex = &surface->vertices.items[by->vertex];
            vertex->position = vec3_add(vertex->position, vec3_scale(by->position, weight));
            vertex->normal = vec3_add(vertex->normal, vec3_scale(by->normal, weight));
        }
    }
}

BBSurface *morphs_surface(BBEntity *entity, int32_t index) {
    BBSurface *source = mesh_of(entity)->surfaces.items[index];
    const Morphs *morphs = morphs_of(entity);
    if (!morphs || index >= morphs->surfaces.count || !morphs->surfaces.items[index].count ||
        !source->vertices.count) {
        return source;
    }
    Morphing *morphing = &rig_find(entity)->morphing;
    Posed *posed = posed_surfaces_get(&morphing->surfaces, index);
    if (posed_follow(posed, source)) {
        memcpy(posed->surface.vertices.items, source->vertices.items,
               source->vertices.count * sizeof(BBVertex));
        const Shapes *shapes = &morphs->surfaces.items[index];
        for (const Shape *shape = shapes->items; shape < shapes->items + shapes->count; shape++) {
            float weight = morphing->weights.items[shape->target].posed;
            if (weight != 0) {
                displace(&posed->surface, shape, weight);
            }
        }
    }
    return &posed->surface;
}

static void draw_morphed(BBEntity *entity, BBDrawing *drawing) {
    BBMesh *mesh = mesh_of(entity);
    BBVec3 reach = morphs_weigh(entity);
    BBBox box =
        box_is_empty(mesh->cull_box) ? box_expand(bb_mesh_box(mesh), reach) : mesh->cull_box;
    if (bb_drawing_meets(drawing, drawing->world, box)) {
        for (int32_t index = mesh->surfaces.count; index--;) {
            bb_drawing_add(drawing, morphs_surface(entity, index), drawing->world);
        }
    }
}

static void extend_reach(Morphs *morphs, const Shape *shape) {
    BBVec3 *reach = &morphs->targets.items[shape->target].reach;
    for (int32_t index = 0; index < shape->count; index++) {
        *reach = vec3_max(*reach, vec3_abs(shape->displacements[index].position));
    }
}

static void transform_shape(Shape *shape, BBMat3 for_positions, BBMat3 for_normals) {
    for (int32_t index = 0; index < shape->count; index++) {
        BBDisplacement *by = &shape->displacements[index];
        by->position = mat3_apply(for_positions, by->position);
        by->normal = mat3_apply(for_normals, by->normal);
    }
}

static void transform_morphs(BBMeshPart *part, BBMat3 for_positions, BBMat3 for_normals) {
    Morphs *morphs = (Morphs *)part;
    for (int32_t index = 0; index < morphs->targets.count; index++) {
        morphs->targets.items[index].reach = (BBVec3){0};
    }
    for (int32_t surface = 0; surface < morphs->surfaces.count; surface++) {
        Shapes *shapes = &morphs->surfaces.items[surface];
        for (int32_t index = 0; index < shapes->count; index++) {
            transform_shape(&shapes->items[index], for_positions, for_normals);
            extend_reach(morphs, &shapes->items[index]);
        }
    }
}

static void release_morphs(BBMeshPart *part) {
    Morphs *morphs = (Morphs *)part;
    for (int32_t index = 0; index < morphs->targets.count; index++) {
        bb_string_release(morphs->targets.items[index].name);
    }
    for (int32_t surface = 0; surface < morphs->surfaces.count; surface++) {
        Shapes *shapes = &morphs->surfaces.items[surface];
        for (int32_t index = 0; index < shapes->count; index++) {
            bb_free(shapes->items[index].displacements);
        }
        bb_free(shapes->items);
    }
    bb_free(morphs->targets.items);
    name_index_free(&morphs->by_name);
    bb_free(morphs->surfaces.items);
    bb_free(morphs);
}

void bb_morph_add_target(BBMeshEntity *owner, BBString *name, float weight) {
    Morphs *morphs = morphs_of(&owner->entity);
    if (!morphs) {
        morphs = bb_allocate(1, sizeof *morphs);
        morphs->part = (BBMeshPart){release_morphs, draw_morphed, transform_morphs};
        owner->mesh->morphs = &morphs->part;
    }
    *BB_LIST_ADD(morphs->targets) = (Target){.name = name};
    Morphing *morphing = &rig_of(&owner->entity)->morphing;
    *BB_LIST_ADD(morphing->weights) = (Weight){.value = weight};
}

void bb_morph_displace(BBMeshEntity *owner, int32_t surface, const BBDisplacement *displacements,
                       int32_t count) {
    Morphs *morphs = morphs_of(&owner->entity);
    while (morphs->surfaces.count <= surface) {
        *BB_LIST_ADD(morphs->surfaces) = (Shapes){0};
    }
    Shape shape = {morphs->targets.count - 1,
                   bb_duplicate(displacements, count, sizeof *displacements), count};
    extend_reach(morphs, &shape);
    *BB_LIST_ADD(morphs->surfaces.items[surface]) = shape;
}

int32_t bb_morph_target_count(const BBEntity *entity) {
    return morphs_of(entity) ? morphs_of(entity)->targets.count : 0;
}

static BBString *target_name(const void *targets, int32_t number) {
    return ((const Target *)targets)[number].name;
}

int32_t morphs_find(const BBEntity *entity, const BBString *name, int32_t start) {
    Morphs *morphs = morphs_of(entity);
    NamedList list = {morphs->targets.items, morphs->targets.count, target_name};
    return name_index_find(&morphs->by_name, list, name, start);
}

BBString *bb_morph_target_name(const BBEntity *entity, int32_t target) {
    return morphs_of(entity)->targets.items[target].name;
}
