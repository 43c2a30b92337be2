#include "blitz/commands/picking.h"

#include "collision/collider.h"
#include "scene/camera.h"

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

// As in Blitz3D, a miss leaves the point, the normal, the surface and the triangle as they were.
static BBEntityHandle pick(DVec from, DVec along, double radius) {
    BBSweep sweep = bb_sweep_begin(from, along, radius);
    const BBCollider *nearest = NULL;
    for (BBCollider *each = bb_collider_first_pickable(); each; each = each->next_pickable) {
        nearest = sweep_pickable(&sweep, each) ? each : nearest;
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
    for (BBCollider *each = bb_collider_first_pickable(); each; each = each->next_pickable) {
        if (each->obscures && each->entity != viewer && each->entity != seen &&
            sweep_pickable(&sweep, each)) {
            return false;
        }
    }
    return true;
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
