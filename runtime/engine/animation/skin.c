// Skinning. An entity's vertices are posed when it is drawn: only if it is in view, and only if a
// joint has moved. They are then in the world's axes, around the entity's origin. The draw list
// decides whether that is done here or on the GPU.
#include "animation/morphs.h"
#include "animation/rig.h"
#include "draw/skins.h"
#include "maths3d.h"
#include "scene/drawing.h"
#include "scene/tween.h"

#include <string.h>

typedef struct Skin {
    BBMeshPart part;
    int32_t joint_count;
    BBTransform *inverse_binds;
    BB_LIST(BBBinding) surfaces;
    BBBox *boxes;          // around the vertices that each joint moves; NULL until measured
    uint32_t box_revision; // the shape that they were measured from
} Skin;

typedef float Row __attribute__((vector_size(16)));

// A joint's matrix, and the one for normals, as the processor's vectors.
typedef struct Rows {
    Row point[4], normal[3];
} Rows;

// Programs can add surfaces to a skinned mesh.
static const BBBinding *binding_of(const Skin *skin, int32_t surface) {
    static const BBBinding none;
    return surface < skin->surfaces.count ? &skin->surfaces.items[surface] : &none;
}

static void measure_boxes(Skin *skin, const BBMesh *mesh) {
    skin->boxes = bb_reallocate(skin->boxes, skin->joint_count, sizeof(BBBox));
    skin->box_revision = mesh->shape_revision;
    for (int32_t joint = 0; joint < skin->joint_count; joint++) {
        skin->boxes[joint] = BOX_EMPTY;
    }
    for (int32_t index = 0; index < mesh->surfaces.count; index++) {
        const BBSurface *surface = mesh->surfaces.items[index];
        for (int32_t vertex = 0; vertex < surface->vertices.count; vertex++) {
            const BBInfluence *influence = bb_influence_of(binding_of(skin, index), vertex);
            for (int n = 0; n < BB_JOINTS_PER_VERTEX && influence->weights[n] > 0; n++) {
                BBBox *box = &skin->boxes[influence->joints[n]];
                *box = box_include(*box, surface->vertices.items[vertex].position);
            }
        }
    }
}

// A posed vertex is a mean of places that lie in its joints' boxes, so this box holds it. Morph
// targets may first have moved it by up to `reach`.
static BBBox posed_box(Skin *skin, const BBMesh *mesh, const BBTransform *matrices, BBVec3 reach) {
    if (!skin->boxes || skin->box_revision != mesh->shape_revision) {
        measure_boxes(skin, mesh);
    }
    BBBox box = BOX_EMPTY;
    for (int32_t joint = 0; joint < skin->joint_count; joint++) {
        if (!box_is_empty(skin->boxes[joint])) {
            BBBox morphed = box_expand(skin->boxes[joint], reach);
            box = box_union(box, box_transform(&matrices[joint], morphed));
        }
    }
    return box;
}

// What a joint that has been freed held goes with the entity.
static void place_joints(Skeleton *skeleton, const Skin *skin, const BBTransform *world) {
    if (!skeleton->matrices) {
        skeleton->matrices = bb_allocate(skin->joint_count, sizeof(BBTransform));
    }
    bool moved = false;
    for (int32_t index = 0; index < skin->joint_count; index++) {
        BBEntity *joint = members_get(&skeleton->joints, index);
        BBTransform matrix = joint ? *bb_entity_tweened(joint) : *world;
        matrix.origin = vec3_subtract(matrix.origin, world->origin);
        matrix = joint ? transform_multiply(&matrix, &skin->inverse_binds[index]) : matrix;
        moved |= memcmp(&matrix, &skeleton->matrices[index], sizeof matrix) != 0;
        skeleton->matrices[index] = matrix;
    }
    if (moved) {
        posed_surfaces_outdate(&skeleton->surfaces);
    }
}

static Row row_of(BBVec3 v) {
    return (Row){v.x, v.y, v.z, 0};
}

// The result lasts until the next call.
static const Rows *spread(const BBTransform *matrices, int32_t count) {
    static BB_LIST(Rows) rows;
    BB_LIST_RESERVE(rows, count);
    for (int32_t index = 0; index < count; index++) {
        BBMat3 axes = matrices[index].axes, cofactor = mat3_cofactor(axes);
        rows.items[index] = (Rows){
            {row_of(axes.i), row_of(axes.j), row_of(axes.k), row_of(matrices[index].origin)},
            {row_of(cofactor.i), row_of(cofactor.j), row_of(cofactor.k)},
        };
    }
    return rows.items;
}

static void pose_vertices(const BBSurface *source, const BBBinding *binding, const Rows *joints,
                          BBVertex *posed) {
    for (int32_t index = 0; index < source->vertices.count; index++) {
        const BBInfluence *influence = bb_influence_of(binding, index);
        BBVec3 p = source->vertices.items[index].position;
        BBVec3 n = source->vertices.items[index].normal;
        Row position = {0}, normal = {0};
        for (int at = 0; at < BB_JOINTS_PER_VERTEX && influence->weights[at] > 0; at++) {
            const Row *point = joints[influence->joints[at]].point;
            const Row *turn = joints[influence->joints[at]].normal;
            float weight = influence->weights[at];
            position += (point[0] * p.x + point[1] * p.y + point[2] * p.z + point[3]) * weight;
            normal += (turn[0] * n.x + turn[1] * n.y + turn[2] * n.z) * weight;
        }
        posed[index].position = vec3(position[0], position[1], position[2]);
        posed[index].normal = vec3(normal[0], normal[1], normal[2]);
    }
}

static void draw_skinned(BBEntity *entity, BBDrawing *drawing) {
    const BBMesh *mesh = ((BBMeshEntity *)entity)->mesh;
    Skin *skin = (Skin *)mesh->skin;
    Skeleton *skeleton = &rig_find(entity)->skeleton;
    const BBTransform world = *drawing->world, at_origin = {MAT3_IDENTITY, world.origin};
    place_joints(skeleton, skin, &world);
    BBVec3 reach = morphs_weigh(entity);
    if (box_is_empty(mesh->cull_box)
            ? !bb_drawing_meets(drawing, &at_origin,
                                posed_box(skin, mesh, skeleton->matrices, reach))
            : !bb_drawing_meets(drawing, &world, mesh->cull_box)) {
        return;
    }
    const Rows *joints = NULL;
    for (int32_t index = mesh->surfaces.count; index--;) {
        const BBSurface *source = morphs_surface(entity, index);
        Posed *posed = posed_surfaces_get(&skeleton->surfaces, index);
        // Morphed vertices would have to be sent each time, which costs more than posing them.
        if (!drawing->measure && source->mesh && index < skin->surfaces.count &&
            bb_draw_takes_skin(source->vertices.count)) {
            posed_leave_to_gpu(posed, &(BBSkinning){source, &skin->surfaces.items[index],
                                                    skeleton->matrices, skin->joint_count});
        } else if (posed_follow(posed, source)) {
            joints = joints ? joints : spread(skeleton->matrices, skin->joint_count);
            pose_vertices(source, binding_of(skin, index), joints, posed->surface.vertices.items);
        }
        bb_drawing_add(drawing, &posed->surface, &at_origin);
    }
}

static void release_skin(BBMeshPart *part) {
    Skin *skin = (Skin *)part;
    for (int32_t index = 0; index < skin->surfaces.count; index++) {
        bb_free(skin->surfaces.items[index].influences);
    }
    bb_free(skin->surfaces.items);
    bb_free(skin->inverse_binds);
    bb_free(skin->boxes);
    bb_free(skin);
}

void bb_skin_attach(BBMeshEntity *owner, const BBEntityHandle *joints,
                    const BBTransform *inverse_binds, int32_t count) {
    Skin *skin = bb_allocate(1, sizeof *skin);
    skin->part = (BBMeshPart){.release = release_skin, .draw = draw_skinned};
    skin->joint_count = count;
    skin->inverse_binds = bb_duplicate(inverse_binds, count, sizeof *inverse_binds);
    owner->mesh->skin = &skin->part;
    rig_of(&owner->entity)->skeleton.joints = members_new(joints, count);
}

void bb_skin_add_surface(BBMeshEntity *owner, const BBInfluence *influences, int32_t count) {
    Skin *skin = (Skin *)owner->mesh->skin;
    *BB_LIST_ADD(skin->surfaces) =
        (BBBinding){bb_duplicate(influences, count, sizeof *influences), .count = count};
}
