// Gives the collision and picking commands seeded scenes, sensible and otherwise, and holds every
// pick of a mesh against a test of all its triangles. Usage: fuzz ROUNDS
#include "blitz/commands/collisions.h"
#include "blitz/commands/entities.h"
#include "blitz/commands/picking.h"
#include "blitz/places.h"
#include "blitz/program.h"
#include "collision/index.h"
#include "collision/probe.h"
#include "collision/update.h"

#include <assert.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ENTITIES = 6,
    TYPES = 3,
};

// What the compiler would define.
const bool bb_debug, bb_holds_undeclared_utf8, bb_is_graphical, bb_is_tss, bb_is_for_blitz3d,
    bb_entities_override;
const BBInstallation bb_installation;
const char *const bb_source_files[1];
const char *const bb_encoding = "cp1252";
const BBCodeUnit bb_code_units[1];

static bool wild;
static long hits;

static int below(int limit) {
    return (int)(lrand48() % limit);
}

// Whole numbers are frequent, since they make things lie exactly on edges and in planes.
static float number(void) {
    static const float extremes[] = {NAN, INFINITY, FLT_MAX, 1e20f, 1e-20f, FLT_TRUE_MIN, 0};
    if (wild && below(12) == 0) {
        return extremes[below(sizeof extremes / sizeof *extremes)] * (below(2) ? 1.0f : -1.0f);
    }
    return below(2) ? (float)(below(9) - 4) : (float)(drand48() * 8 - 4);
}

static BBVec3 point(void) {
    return (BBVec3){number(), number(), number()};
}

static void add_triangles(BBMesh *mesh) {
    BBSurface *surface = bb_mesh_add_surface(mesh, NULL);
    // Ever smaller triangles make the tree as deep as it can get, and equal ones cannot be cut.
    float scale = 1, shrinking = below(8) ? 1 : 0.7f;
    bool repeats = below(8) == 0;
    BBVertex vertices[3] = {0};
    for (int left = below(8) ? below(30) : 300; left > 0; left--, scale *= shrinking) {
        for (int corner = 0; corner < 3 && (!repeats || below(50) == 0); corner++) {
            BBVec3 p = point();
            vertices[corner].position = (BBVec3){p.x * scale, p.y * scale, p.z * scale};
        }
        BBTriangle triangle = {{0, 1, wild && below(20) == 0 ? 1000000 : 2}};
        bb_surface_append(surface, vertices, 3, &triangle, 1);
    }
}

static void place(BBEntityHandle entity) {
    bb_PositionEntity(entity, number(), number(), number(), false);
    if (below(2)) {
        bb_RotateEntity(entity, 45 * number(), 45 * number(), 45 * number(), false);
        bb_ScaleEntity(entity, number(), number(), number(), false);
    }
}

static BBEntityHandle make_entity(void) {
    BBEntity *entity =
        below(8) ? &bb_mesh_entity_new(NULL)->entity : bb_entity_new(&bb_pivot_class, NULL);
    if (entity->kind == &bb_mesh_class) {
        add_triangles(((BBMeshEntity *)entity)->mesh);
    }
    BBEntityHandle handle = entity->handle;
    place(handle);
    bb_EntityRadius(handle, fabsf(number()) / 4, below(2) ? number() : 0);
    bb_EntityBox(handle, number(), number(), number(), number(), number(), number());
    bb_EntityType(handle, below(TYPES), below(2));
    bb_EntityPickMode(handle, below(6) - 1, below(2));
    return handle;
}

static void check_against_all_triangles(BBMeshEntity *entity) {
    DFrame frame = dframe_squashed(bb_entity_world(&entity->entity), below(2) ? 1 : 0.4);
    BBSweep indexed = bb_sweep_begin(dvec_widen(point()), dvec_times(dvec_widen(point()), 3),
                                     below(2) ? number() / 4 : 0);
    indexed.guards_centre = below(2);
    BBSweep plain = indexed;
    bool hit = bb_sweep_mesh(&indexed, &frame, entity->mesh), plain_hit = false;
    const BBIndex *index = bb_index_of(entity->mesh);
    BBProbe probe = bb_probe_begin(&plain, &frame);
    for (int32_t at = 0; at < index->triangles.count; at++) {
        plain_hit |= bb_probe_triangle(&probe, index->triangles.items[at].corners);
    }
    assert(wild || (hit == plain_hit && fabs(indexed.hit.time - plain.hit.time) < 1e-6));
    hits += hit;
}

static void act(BBEntityHandle *handle, BBEntityHandle other) {
    BBEntity *entity = BB_ENTITY(*handle);
    BBMeshEntity *shape = entity->kind == &bb_mesh_class ? (BBMeshEntity *)entity : NULL;
    place(*handle);
    bb_collisions_update(1);
    for (int index = 1; index <= bb_CountCollisions(*handle); index++) {
        float time = bb_CollisionTime(*handle, index);
        assert(time >= 0 && time <= 1);
    }
    BBVec3 origin = bb_entity_world(entity)->origin;
    assert(wild || isfinite(origin.x + origin.y + origin.z));
    bb_EntityCollided(*handle, below(TYPES));
    bb_LinePick(number(), number(), number(), number(), number(), number(), number());
    bb_EntityPick(*handle, number());
    bb_EntityVisible(*handle, other);
    if (shape && BB_ENTITY(other)->kind == &bb_mesh_class) {
        bool touch = bb_MeshesIntersect(*handle, other);
        assert(touch == bb_MeshesIntersect(other, *handle) || wild);
    }
    for (int left = shape ? 10 : 0; left > 0; left--) {
        check_against_all_triangles(shape);
    }
    if (shape && below(8) == 0) {
        add_triangles(shape->mesh);
    } else if (below(8) == 0) {
        *handle = below(2) ? bb_CopyEntity(other, 0) : make_entity();
        bb_entity_free(entity);
    }
}

int main(int count, char **arguments) {
    assert(count == 2);
    for (int round = 0; round < atoi(arguments[1]); round++) {
        srand48(round);
        wild = round % 2;
        BBEntityHandle entities[ENTITIES];
        for (int index = 0; index < ENTITIES; index++) {
            entities[index] = make_entity();
            bb_Collisions(below(TYPES), below(TYPES), below(5), below(5));
        }
        for (int turn = 0; turn < 30; turn++) {
            act(&entities[below(ENTITIES)], entities[below(ENTITIES)]);
        }
        for (int index = 0; index < ENTITIES; index++) {
            bb_FreeEntity(entities[index]);
        }
        bb_ClearCollisions();
    }
    printf("%ld\n", hits);
}
