#include "collision/collider.h"

#include "collision/index.h"
#include "maths3d.h"

// The stale ones come first.
static BBCollider *first_pickable;

static void link_pickable(BBCollider *collider) {
    collider->is_stale = true;
    collider->previous_pickable = NULL;
    collider->next_pickable = first_pickable;
    if (first_pickable) {
        first_pickable->previous_pickable = collider;
    }
    first_pickable = collider;
}

static void unlink_pickable(BBCollider *collider) {
    BBCollider *previous = collider->previous_pickable, *next = collider->next_pickable;
    *(previous ? &previous->next_pickable : &first_pickable) = next;
    if (next) {
        next->previous_pickable = previous;
    }
}

void bb_collider_reshaped(BBCollider *collider) {
    if (collider->pick_shape && !collider->is_stale) {
        unlink_pickable(collider);
        link_pickable(collider);
    }
}

void bb_collider_set_pick_shape(BBCollider *collider, BBShape shape) {
    static int64_t last_rank;
    if (shape && !collider->pick_shape) {
        collider->pick_proxy = (BBProxy){collider, .rank = ++last_rank};
        link_pickable(collider);
    } else if (!shape && collider->pick_shape) {
        unlink_pickable(collider);
        bb_broad_phase_remove(&collider->pick_proxy);
    }
    collider->pick_shape = shape;
    bb_collider_reshaped(collider);
}

// Returns the mesh whose triangles a shape stands for, or NULL.
static BBMesh *mesh_of(const BBCollider *collider, BBShape shape) {
    const BBEntity *entity = collider->entity;
    bool is_mesh = !entity->kind->sweep && bb_entity_is(entity, &bb_mesh_class);
    return shape == BB_SHAPE_POLYGONS && is_mesh ? ((const BBMeshEntity *)entity)->mesh : NULL;
}

static void find_changed_meshes(void) {
    for (BBCollider *each = first_pickable, *next; each; each = next) {
        next = each->next_pickable;
        const BBMesh *mesh = mesh_of(each, each->pick_shape);
        if (mesh && mesh->shape_revision != each->shape_revision) {
            bb_collider_reshaped(each);
        }
    }
}

BBBroadPhase *bb_colliders_pickable(void) {
    static BBBroadPhase pickable;
    if (bb_watched_mesh_changed) {
        bb_watched_mesh_changed = false;
        find_changed_meshes();
    }
    for (BBCollider *each = first_pickable; each && each->is_stale; each = each->next_pickable) {
        BBExtent extent = bb_collider_extent(each, each->pick_shape, bb_entity_world(each->entity));
        bb_broad_phase_place(&pickable, &each->pick_proxy, &extent);
        each->is_stale = false;
        each->entity->watched = true;
        BBMesh *mesh = mesh_of(each, each->pick_shape);
        if (mesh) {
            mesh->watched = true;
            each->shape_revision = mesh->shape_revision;
        }
    }
    return &pickable;
}

static void moved(BBPart *part) {
    bb_collider_reshaped((BBCollider *)part);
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
    for (int index = 0; index < BB_SHAPE_COUNT - 1; index++) {
        bb_broad_phase_remove(&collider->target_proxies[index]);
    }
    bb_free(collider->contacts.items);
    bb_free(collider);
}

BBCollider *bb_collider_of(BBEntity *entity) {
    static const BBPartClass kind = {
        .copy = copy, .reset = reset, .moved = moved, .release = release};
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

static const BBExtent EVERYWHERE = {.half = {INFINITY, INFINITY, INFINITY}};

static BBExtent extent_of_ball(DVec centre, double radius) {
    return (BBExtent){centre, {radius, radius, radius}, radius};
}

static BBExtent extent_of_mesh(BBMesh *mesh, const DFrame *frame) {
    BBBox box = bb_mesh_box(mesh);
    if (box_is_empty(box)) {
        return extent_of_ball(frame->origin, 0);
    }
    DVec low = dframe_point(frame, box.min);
    DVec size = dvec_minus(dvec_widen(box.max), dvec_widen(box.min));
    DVec half = dvec_times(dvec_abs(frame->i), size.x / 2);
    half =
        dvec_step(dvec_step(half, dvec_abs(frame->j), size.y / 2), dvec_abs(frame->k), size.z / 2);
    return (BBExtent){dvec_step(low, dvec_minus(dframe_point(frame, box.max), low), 0.5), half, 0};
}

static bool are_square(DVec a, DVec b) {
    double product = dvec_dot(a, b);
    return product * product < 1e-8 * dvec_dot(a, a) * dvec_dot(b, b);
}

// An ellipsoid sees a box turned otherwise than it is, so it gets the ball in which it can turn.
// Along axes that lean, a box can reach any distance.
static BBExtent extent_of_box(const BBBox *box, const DFrame *frame) {
    if (!are_square(frame->i, frame->j) || !are_square(frame->j, frame->k) ||
        !are_square(frame->k, frame->i)) {
        return EVERYWHERE;
    }
    DVec corner = dvec_widen(vec3_max(vec3_negate(box->min), box->max));
    bool is_number = !isnan(dvec_length(dvec_minus(dvec_widen(box->max), dvec_widen(box->min))));
    return is_number ? extent_of_ball(frame->origin, dvec_length(corner)) : EVERYWHERE;
}

BBExtent bb_collider_extent(const BBCollider *collider, BBShape shape, const BBTransform *place) {
    DFrame frame = dframe_squashed(place, 1);
    if (shape != BB_SHAPE_POLYGONS) {
        return shape == BB_SHAPE_BOX ? extent_of_box(&collider->box, &frame)
                                     : extent_of_ball(frame.origin, fabs(collider->x_radius));
    }
    BBMesh *mesh = mesh_of(collider, shape);
    const BBEntityClass *kind = collider->entity->kind;
    return mesh                                     ? extent_of_mesh(mesh, &frame)
           : kind->sweep || kind == &bb_plane_class ? EVERYWHERE
                                                    : extent_of_ball(frame.origin, 0);
}

BBPath bb_sweep_path(const BBSweep *sweep, BBShape shape, double squash) {
    // Scaling makes a box's axes lean, which lets it reach farther by the same factor at most.
    double lean = shape == BB_SHAPE_BOX ? 1.001 * fmax(squash, 1 / squash) : 1;
    DVec scale = dvec_squash((DVec){lean, lean, lean}, 1 / squash);
    return (BBPath){
        .from = dvec_squash(sweep->from, 1 / squash),
        .along = dvec_squash(sweep->along, 1 / squash),
        .margin = dvec_times(scale, fabs(sweep->radius) + 2 * sweep->tolerance),
        .stretch = {scale.x - 1, fmax(scale.y - 1, 0), scale.z - 1},
    };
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
