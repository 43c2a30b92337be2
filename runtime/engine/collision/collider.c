#include "collision/collider.h"

#include "collision/index.h"

static struct {
    BBCollider *first, *last;
} pickable;

BBCollider *bb_collider_first_pickable(void) {
    return pickable.first;
}

void bb_collider_set_pick_shape(BBCollider *collider, BBShape shape) {
    if (shape && !collider->pick_shape) {
        collider->previous_pickable = pickable.last;
        collider->next_pickable = NULL;
        *(pickable.last ? &pickable.last->next_pickable : &pickable.first) = collider;
        pickable.last = collider;
    } else if (!shape && collider->pick_shape) {
        BBCollider *previous = collider->previous_pickable, *next = collider->next_pickable;
        *(previous ? &previous->next_pickable : &pickable.first) = next;
        *(next ? &next->previous_pickable : &pickable.last) = previous;
    }
    collider->pick_shape = shape;
}

static void reset(BBPart *part, BBEntity *entity) {
    BBCollider *collider = (BBCollider *)part;
    collider->contacts.count = 0;
    collider->settled = *bb_entity_world(entity);
}

static BBPart *copy(const BBPart *part, BBEntity *entity) {
    const BBCollider *original = (const BBCollider *)part;
    BBCollider *collider = bb_collider_of(entity);
    collider->type = original->type;
    collider->x_radius = original->x_radius;
    collider->y_radius = original->y_radius;
    collider->box = original->box;
    collider->obscures = original->obscures;
    bb_collider_set_pick_shape(collider, original->pick_shape);
    return &collider->part;
}

static void release(BBPart *part) {
    BBCollider *collider = (BBCollider *)part;
    bb_collider_set_pick_shape(collider, BB_SHAPE_NONE);
    bb_free(collider->contacts.items);
    bb_free(collider);
}

BBCollider *bb_collider_of(BBEntity *entity) {
    static const BBPartClass kind = {.copy = copy, .reset = reset, .release = release};
    BBCollider *collider = bb_collider_find(entity);
    if (!collider) {
        collider = bb_allocate(1, sizeof *collider);
        *collider = (BBCollider){.part = {&kind},
                                 .entity = entity,
                                 .x_radius = 1,
                                 .y_radius = 1,
                                 .box = {{-1, -1, -1}, {1, 1, 1}},
                                 .settled = *bb_entity_world(entity)};
        entity->parts[BB_PART_COLLIDER] = &collider->part;
    }
    return collider;
}

static bool sweep_polygons(BBSweep *sweep, const DFrame *frame, BBEntity *entity) {
    if (entity->kind->sweep) {
        return entity->kind->sweep(entity, sweep, frame);
    }
    if (bb_entity_is(entity, &bb_mesh_class)) {
        return bb_sweep_mesh(sweep, frame, ((BBMeshEntity *)entity)->mesh);
    }
    return entity->kind == &bb_plane_class && bb_sweep_plane(sweep, frame);
}

bool bb_sweep_collider(BBSweep *sweep, const DFrame *frame, const BBCollider *collider,
                       BBShape shape) {
    switch (shape) {
    case BB_SHAPE_SPHERE:
        return bb_sweep_sphere(sweep, frame->origin, collider->x_radius);
    case BB_SHAPE_POLYGONS:
        return sweep_polygons(sweep, frame, collider->entity);
    case BB_SHAPE_BOX:
        return bb_sweep_box(sweep, frame, &collider->box);
    default:
        return false;
    }
}

BBShape bb_shape_from_number(BBInt number) {
    return number > 0 && number < BB_SHAPE_COUNT ? (BBShape)number : BB_SHAPE_NONE;
}

BBContact bb_contact_with(const BBCollider *collider, const BBHit *hit) {
    return (BBContact){.entity = collider->entity->handle,
                       .type = collider->type,
                       .point = dvec_narrow(hit->point),
                       // Adding 0 turns -0.0, which a program would print, into 0.0.
                       .normal = dvec_narrow(dvec_step((DVec){0, 0, 0}, hit->normal, 1)),
                       .time = (float)hit->time,
                       .surface = hit->surface ? bb_surface_handle(hit->surface) : 0,
                       .triangle = hit->triangle};
}
