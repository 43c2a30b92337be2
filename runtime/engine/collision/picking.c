#include "blitz/commands/picking.h"

#include "collision/collider.h"
#include "scene/camera.h"

enum {
    FEW = 16, // candidates, which are sooner tested than narrowed down
};

static const double SHORTEST_SHARE = 1e-4;

static BBCandidates candidates;
static BBContact picked = {.time = 1, .triangle = BB_NO_TRIANGLE};

void bb_EntityPickMode(BBEntityHandle entity, BBInt pick_geometry, BBInt obscurer) {
    BBCollider *collider = bb_collider_of(BB_ENTITY(entity));
    bb_collider_set_pick_shape(collider, bb_shape_from_number(pick_geometry));
    collider->obscures = obscurer;
}

static bool sweep_pickable(BBSweep *sweep, const BBCollider *collider) {
    if (!bb_entity_is_shown(collider->entity)) {
        return false;
    }
    DFrame frame = dframe_squashed(bb_entity_world(collider->entity), 1);
    return bb_sweep_collider(sweep, &frame, collider, collider->pick_shape);
}

// Lists the candidates for a share of the sweep, from its start. Returns false for more than
// `most`.
static bool find_candidates(const BBSweep *sweep, double share, int32_t most) {
    BBPath path = bb_sweep_path(sweep, BB_SHAPE_BOX, 1);
    path.along = dvec_times(path.along, share);
    return bb_broad_phase_find(bb_colliders_pickable(), &path, most, &candidates);
}

// A long line through a crowd usually ends early, so it is tried in ever longer stretches. Returns
// the share of the first, whose candidates are then listed.
static double first_stretch(const BBSweep *sweep) {
    double share = 1;
    while (!find_candidates(sweep, share, share > SHORTEST_SHARE ? FEW : INT32_MAX)) {
        share /= 8;
    }
    return share;
}

static double longer_stretch(const BBSweep *sweep, double share) {
    share = fmin(4 * share, sweep->hit.time);
    find_candidates(sweep, share, INT32_MAX);
    return share;
}

// As in Blitz3D, a miss leaves the point, the normal, the surface and the triangle as they were.
static BBEntityHandle pick(DVec from, DVec along, double radius) {
    BBSweep sweep = bb_sweep_begin(from, along, radius);
    const BBCollider *nearest;
    for (double share = first_stretch(&sweep);; share = longer_stretch(&sweep, share)) {
        // Afresh, since the order decides between hits at the same time.
        sweep = bb_sweep_begin(from, along, radius);
        nearest = NULL;
        for (int32_t index = 0; index < candidates.count; index++) {
            const BBCollider *each = candidates.items[index]->collider;
            nearest = sweep_pickable(&sweep, each) ? each : nearest;
        }
        if (sweep.hit.time <= share) {
            break;
        }
    }
    if (nearest) {
        picked = bb_contact_with(nearest, &sweep.hit);
    } else {
        picked.entity = 0;
        picked.time = 1;
    }
    return picked.entity;
}

BBEntityHandle bb_LinePick(BBFloat x, BBFloat y, BBFloat z, BBFloat dx, BBFloat dy, BBFloat dz,
                           BBFloat radius) {
    return pick((DVec){x, y, z}, (DVec){dx, dy, dz}, radius);
}

BBEntityHandle bb_CameraPick(BBEntityHandle camera, BBFloat viewport_x, BBFloat viewport_y) {
    BBVec3 start, end;
    bb_camera_ray(BB_CAMERA(camera), viewport_x, viewport_y, &start, &end);
    return pick(dvec_widen(start), dvec_minus(dvec_widen(end), dvec_widen(start)), 0);
}

BBEntityHandle bb_EntityPick(BBEntityHandle entity, BBFloat range) {
    const BBTransform *world = bb_entity_world(BB_ENTITY(entity));
    return pick(dvec_widen(world->origin), dvec_times(dvec_widen(world->axes.k), range), 0);
}

BBInt bb_EntityVisible(BBEntityHandle src_entity, BBEntityHandle dest_entity) {
    BBEntity *viewer = BB_ENTITY(src_entity), *seen = BB_ENTITY(dest_entity);
    DVec from = dvec_widen(bb_entity_world(viewer)->origin);
    DVec to = dvec_widen(bb_entity_world(seen)->origin);
    BBSweep sweep = bb_sweep_begin(from, dvec_minus(to, from), 0);
    for (double share = first_stretch(&sweep);; share = longer_stretch(&sweep, share)) {
        for (int32_t index = 0; index < candidates.count; index++) {
            const BBCollider *each = candidates.items[index]->collider;
            if (each->obscures && each->entity != viewer && each->entity != seen &&
                sweep_pickable(&sweep, each)) {
                return false;
            }
        }
        if (share == 1) {
            return true;
        }
    }
}

BBFloat bb_PickedX(void) {
    return picked.point.x;
}

BBFloat bb_PickedY(void) {
    return picked.point.y;
}

BBFloat bb_PickedZ(void) {
    return picked.point.z;
}

BBFloat bb_PickedNX(void) {
    return picked.normal.x;
}

BBFloat bb_PickedNY(void) {
    return picked.normal.y;
}

BBFloat bb_PickedNZ(void) {
    return picked.normal.z;
}

BBFloat bb_PickedTime(void) {
    return picked.time;
}

BBEntityHandle bb_PickedEntity(void) {
    return picked.entity;
}

BBSurfaceHandle bb_PickedSurface(void) {
    return picked.surface;
}

BBInt bb_PickedTriangle(void) {
    return picked.triangle;
}
