// Plays seeded scenes of many entities, and prints every pick and collision to the last bit. With
// -DBRUTE_FORCE, a broad phase that offers everything takes the place of the engine's.
#include "blitz/commands/collisions.h"
#include "blitz/commands/entities.h"
#include "blitz/commands/meshes.h"
#include "blitz/commands/picking.h"
#include "blitz/commands/world.h"
#include "blitz/entity.h"
#include "blitz/places.h"
#include "blitz/program.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ENTITIES = 150,
    TYPES = 4,
};

// What the compiler would define.
const bool bb_debug, bb_holds_undeclared_utf8, bb_is_graphical, bb_is_tss, bb_is_for_blitz3d,
    bb_entities_override;
const BBInstallation bb_installation;
const char *const bb_source_files[1];
const char *const bb_encoding = "cp1252";
const BBCodeUnit bb_code_units[1];

#ifdef BRUTE_FORCE
#include "collision/broad_phase.h"

static BBCandidates all; // by rank

void bb_broad_phase_remove(BBProxy *proxy) {
    int32_t kept = 0;
    for (int32_t index = 0; index < all.count; index++) {
        if (all.items[index] != proxy) {
            all.items[kept++] = all.items[index];
        }
    }
    all.count = kept;
}

void bb_broad_phase_place(BBBroadPhase *phase, BBProxy *proxy, const BBExtent *extent) {
    bb_broad_phase_remove(proxy);
    proxy->phase = phase;
    BBProxy **place = BB_LIST_ADD(all);
    for (; place > all.items && place[-1]->rank > proxy->rank; place--) {
        *place = place[-1];
    }
    *place = proxy;
}

bool bb_broad_phase_find(BBBroadPhase *phase, const BBPath *path, int32_t most,
                         BBCandidates *found) {
    found->count = 0;
    for (int32_t index = 0; index < all.count; index++) {
        if (all.items[index]->phase == phase) {
            *BB_LIST_ADD(*found) = all.items[index];
        }
    }
    return true;
}
#endif

static BBEntityHandle entities[ENTITIES];
static float width, middle;

static int below(int limit) {
    return (int)(lrand48() % limit);
}

// Whole numbers are frequent, since they make hits that come at the same time.
static float within(float limit) {
    float number = (float)(2 * drand48() - 1) * limit;
    return below(2) ? roundf(number) : number;
}

static float coordinate(void) {
    return middle + within(width);
}

static void shape(BBEntityHandle entity) {
    float size = below(30) ? 1 : 10;
    bb_EntityRadius(entity, within(size), below(2) ? within(3) : 0);
    bb_EntityBox(entity, within(size), within(size), within(size), within(2 * size),
                 within(2 * size), within(2 * size));
}

static void turn(BBEntityHandle entity) {
    bb_RotateEntity(entity, 90 * within(2), 90 * within(2), 90 * within(2), false);
    if (below(3) == 0) {
        bb_ScaleEntity(entity, 1 + within(2), 1 + within(0.4f), 1 + within(2), false);
    }
}

static BBEntityHandle make_entity(void) {
    BBEntityHandle entity = below(100) == 0 ? bb_entity_new(&bb_plane_class, NULL)->handle
                            : below(4)      ? bb_CreateCube(0)
                                            : bb_CreatePivot(0);
    bb_PositionEntity(entity, coordinate(), coordinate(), coordinate(), false);
    turn(entity);
    shape(entity);
    bb_EntityType(entity, below(TYPES), false);
    bb_EntityPickMode(entity, below(4), below(2));
    return entity;
}

static void replace(BBEntityHandle *entity, BBEntityHandle replacement) {
    while (bb_CountChildren(*entity)) {
        bb_EntityParent(bb_GetChild(*entity, 1), 0, true);
    }
    bb_FreeEntity(*entity);
    *entity = replacement;
}

static void change(BBEntityHandle *place, BBEntityHandle other) {
    BBEntityHandle entity = *place;
    bool is_alone = !bb_CountChildren(entity);
    switch (below(24)) {
    case 0:
        return shape(entity);
    case 1:
        return turn(entity);
    case 2:
        return below(3) ? bb_ShowEntity(entity) : bb_HideEntity(entity);
    case 3:
        return bb_EntityType(entity, below(TYPES), below(2));
    case 4:
        return bb_EntityPickMode(entity, below(4), below(2));
    case 5:
        return bb_EntityParent(entity, is_alone && entity != other && below(3) ? other : 0, true);
    case 6:
        return replace(place, is_alone && below(2) ? bb_CopyEntity(entity, 0) : make_entity());
    case 7:
        if (BB_ENTITY(entity)->kind == &bb_mesh_class) {
            bb_PositionMesh(entity, within(3), within(3), within(3));
        }
        return;
    case 8:
        return bb_PositionEntity(entity, coordinate(), coordinate(), coordinate(), true);
    default:
        return bb_TranslateEntity(entity, within(1), within(1), within(1), true);
    }
}

static void pick(void) {
    float length = below(2) ? 3 : 3 * width;
    BBEntityHandle picked = bb_LinePick(coordinate(), coordinate(), coordinate(), within(length),
                                        within(length), within(length), below(2) ? within(2) : 0);
    printf("%s %d %a %a %a %d %d\n", picked ? "pick" : "miss", picked, bb_PickedTime(),
           bb_PickedX(), bb_PickedNY(), bb_PickedTriangle(),
           bb_EntityVisible(entities[below(ENTITIES)], entities[below(ENTITIES)]));
}

static void update(void) {
    bb_UpdateWorld(1);
    for (BBEntityHandle *each = entities; each < entities + ENTITIES; each++) {
        for (int hit = 1; hit <= bb_CountCollisions(*each); hit++) {
            printf("collision %d %d %a %a %a\n", *each, bb_CollisionEntity(*each, hit),
                   bb_CollisionTime(*each, hit), bb_CollisionNY(*each, hit),
                   bb_EntityX(*each, true));
        }
    }
}

int main(int count, char **arguments) {
    for (int scene = 0; scene < atoi(arguments[1]); scene++) {
        srand48(scene);
        width = (float)(4 << below(3));
        middle = below(4) ? 0 : 20000;
        for (int index = 0; index < ENTITIES; index++) {
            entities[index] = make_entity();
        }
        for (int frame = 0; frame < 20; frame++) {
            if (frame % 10 == 0) {
                bb_ClearCollisions();
            }
            bb_Collisions(1 + below(TYPES - 1), 1 + below(TYPES - 1), 1 + below(3), 1 + below(3));
            for (int step = 0; step < 60; step++) {
                change(&entities[below(ENTITIES)], entities[below(ENTITIES)]);
                pick();
            }
            update();
        }
        bb_entity_free_all();
    }
}
