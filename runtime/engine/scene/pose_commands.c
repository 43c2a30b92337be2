// The commands that move entities, and that tell where they are.
#include "blitz/commands/entities.h"
#include "maths3d.h"
#include "scene/arguments.h"

static BBVec3 tformed;

static BBQuat rotation_in_degrees(float pitch, float yaw, float roll) {
    return quat_from_angles(to_radians(pitch), to_radians(yaw), to_radians(roll));
}

static void mark_moved(BBEntity *entity) {
    if (entity->first_child || entity->watched) {
        bb_entity_moved(entity);
    }
    entity->moved = true;
}

static BBVec3 position_of(BBEntity *entity, bool global) {
    return global ? bb_entity_world(entity)->origin : entity->pose.position;
}

static void set_position(BBEntity *entity, BBVec3 position, bool global) {
    if (global) {
        bb_entity_set_world_position(entity, position);
    } else {
        entity->pose.position = position;
        mark_moved(entity);
    }
}

static BBQuat rotation_of(const BBEntity *entity, bool global) {
    return global ? bb_entity_world_rotation(entity) : entity->pose.rotation;
}

static inline void set_rotation(BBEntity *entity, BBQuat rotation, bool global) {
    if (global && entity->parent) {
        rotation = quat_multiply(quat_inverse(bb_entity_world_rotation(entity->parent)), rotation);
    }
    entity->pose.rotation = quat_normalize(rotation);
    mark_moved(entity);
}

static BBMat3 axes_of(const BBEntity *entity, bool global) {
    return mat3_from_quat(rotation_of(entity, global));
}

static BBVec3 way_between(BBEntity *from, BBEntity *to) {
    return vec3_subtract(position_of(to, true), position_of(from, true));
}

void bb_PositionEntity(BBEntityHandle entity, BBFloat x, BBFloat y, BBFloat z, BBInt global) {
    set_position(BB_ENTITY(entity), vec3(x, y, z), global);
}

void bb_MoveEntity(BBEntityHandle handle, BBFloat x, BBFloat y, BBFloat z) {
    BBEntity *entity = BB_ENTITY(handle);
    BBVec3 step = quat_apply(entity->pose.rotation, vec3(x, y, z));
    set_position(entity, vec3_add(entity->pose.position, step), false);
}

void bb_TranslateEntity(BBEntityHandle handle, BBFloat x, BBFloat y, BBFloat z, BBInt global) {
    BBEntity *entity = BB_ENTITY(handle);
    set_position(entity, vec3_add(position_of(entity, global), vec3(x, y, z)), global);
}

void bb_RotateEntity(BBEntityHandle entity, BBFloat pitch, BBFloat yaw, BBFloat roll,
                     BBInt global) {
    set_rotation(BB_ENTITY(entity), rotation_in_degrees(pitch, yaw, roll), global);
}

void bb_TurnEntity(BBEntityHandle handle, BBFloat pitch, BBFloat yaw, BBFloat roll, BBInt global) {
    BBEntity *entity = BB_ENTITY(handle);
    BBQuat turn = rotation_in_degrees(pitch, yaw, roll);
    if (global) {
        set_rotation(entity, quat_multiply(turn, rotation_of(entity, true)), true);
    } else {
        set_rotation(entity, quat_multiply(rotation_of(entity, false), turn), false);
    }
}

void bb_ScaleEntity(BBEntityHandle handle, BBFloat x, BBFloat y, BBFloat z, BBInt global) {
    BBEntity *entity = BB_ENTITY(handle);
    entity->pose.scale = vec3(x, y, z);
    for (const BBEntity *above = entity->parent; global && above; above = above->parent) {
        entity->pose.scale = vec3_divide(entity->pose.scale, above->pose.scale);
    }
    mark_moved(entity);
}

void bb_PointEntity(BBEntityHandle handle, BBEntityHandle target, BBFloat roll) {
    BBEntity *entity = BB_ENTITY(handle);
    BBVec3 way = way_between(entity, BB_ENTITY(target));
    set_rotation(entity, quat_from_angles(vec3_pitch(way), vec3_yaw(way), to_radians(roll)), true);
}

void bb_AlignToVector(BBEntityHandle handle, BBFloat x, BBFloat y, BBFloat z, BBInt axis,
                      BBFloat rate) {
    if (!(vec3_length(vec3(x, y, z)) > TINY)) { // Blitz3D then never looks at the entity
        if (!bb_handle_find(handle, BB_KIND_ENTITY)) {
            BB_SLIP("%s", bb_handle_problem(handle, BB_KIND_ENTITY));
        }
        return;
    }
    BBEntity *entity = BB_ENTITY(handle);
    BBQuat rotation = rotation_of(entity, true);
    BBMat3 m = mat3_from_quat(rotation);
    BBVec3 axes[] = {m.i, m.j, m.k};
    int index = axis == 1 || axis == 2 ? axis - 1 : 2;
    BBVec3 goal = vec3_normalize(vec3(x, y, z));
    float cosine = vec3_dot(goal, axes[index]);
    if (cosine >= 1 - TINY) {
        return;
    }
    // Straight backwards, any hinge would do: Blitz3D takes the entity's next axis.
    BBQuat turn = cosine <= TINY - 1 ? quat_about(axes[(index + 1) % 3], PI_F * rate)
                                     : quat_about(vec3_normalize(vec3_cross(goal, axes[index])),
                                                  acosf(cosine) * rate);
    set_rotation(entity, quat_multiply(turn, rotation), true);
}

BBFloat bb_EntityX(BBEntityHandle entity, BBInt global) {
    return position_of(BB_ENTITY(entity), global).x;
}

BBFloat bb_EntityY(BBEntityHandle entity, BBInt global) {
    return position_of(BB_ENTITY(entity), global).y;
}

BBFloat bb_EntityZ(BBEntityHandle entity, BBInt global) {
    return position_of(BB_ENTITY(entity), global).z;
}

static BBVec3 scale_of(const BBEntity *entity, bool global) {
    BBVec3 scale = entity->pose.scale;
    for (const BBEntity *above = entity->parent; global && above; above = above->parent) {
        scale = vec3_multiply(scale, above->pose.scale);
    }
    return scale;
}

BBFloat bb_EntityScaleX(BBEntityHandle entity, BBInt global) {
    return scale_of(BB_ENTITY(entity), global).x;
}

BBFloat bb_EntityScaleY(BBEntityHandle entity, BBInt global) {
    return scale_of(BB_ENTITY(entity), global).y;
}

BBFloat bb_EntityScaleZ(BBEntityHandle entity, BBInt global) {
    return scale_of(BB_ENTITY(entity), global).z;
}

BBFloat bb_EntityPitch(BBEntityHandle entity, BBInt global) {
    return to_degrees(vec3_pitch(axes_of(BB_ENTITY(entity), global).k));
}

BBFloat bb_EntityYaw(BBEntityHandle entity, BBInt global) {
    return to_degrees(vec3_yaw(axes_of(BB_ENTITY(entity), global).k));
}

BBFloat bb_EntityRoll(BBEntityHandle entity, BBInt global) {
    BBMat3 axes = axes_of(BB_ENTITY(entity), global);
    return to_degrees(atan2f(axes.i.y, axes.j.y));
}

BBFloat bb_GetMatElement(BBEntityHandle entity, BBInt row, BBInt column) {
    const BBTransform *world = bb_entity_world(BB_ENTITY(entity));
    EXPECT_RANGE("the row", row, 0, 3);
    EXPECT_RANGE("the column", column, 0, 3);
    if (row < 0 || column < 0 || column > 3) {
        return 0;
    }
    row = row < 3 ? row : 3; // Blitz3D takes every further row for the position
    BBVec3 rows[] = {world->axes.i, world->axes.j, world->axes.k, world->origin};
    return column == 3 ? row == 3 : vec3_component(rows[row], column);
}

BBFloat bb_EntityDistance(BBEntityHandle source, BBEntityHandle destination) {
    return vec3_length(way_between(BB_ENTITY(source), BB_ENTITY(destination)));
}

BBFloat bb_EntityDistanceSquared(BBEntityHandle source, BBEntityHandle destination) {
    BBVec3 way = way_between(BB_ENTITY(source), BB_ENTITY(destination));
    return vec3_dot(way, way);
}

// In degrees, the shorter way round.
static float turn_to_face(BBEntity *from, BBEntity *to, float (*angle_of)(BBVec3)) {
    float turn = angle_of(way_between(from, to)) - angle_of(bb_entity_world(from)->axes.k);
    return to_degrees(turn < -PI_F ? turn + 2 * PI_F : turn >= PI_F ? turn - 2 * PI_F : turn);
}

BBFloat bb_DeltaPitch(BBEntityHandle source, BBEntityHandle destination) {
    return turn_to_face(BB_ENTITY(source), BB_ENTITY(destination), vec3_pitch);
}

BBFloat bb_DeltaYaw(BBEntityHandle source, BBEntityHandle destination) {
    return turn_to_face(BB_ENTITY(source), BB_ENTITY(destination), vec3_yaw);
}

BBFloat bb_VectorPitch(BBFloat x, BBFloat y, BBFloat z) {
    return to_degrees(vec3_pitch(vec3(x, y, z)));
}

BBFloat bb_VectorYaw(BBFloat x, BBFloat y, BBFloat z) {
    return to_degrees(vec3_yaw(vec3(x, y, z)));
}

static BBVec3 transform_vector(const BBTransform *transform, BBVec3 vector) {
    return mat3_apply(transform->axes, vector);
}

static BBVec3 transform_normal(const BBTransform *transform, BBVec3 normal) {
    return mat3_apply(mat3_cofactor(transform->axes), normal);
}

// NULL stands for the world.
static inline BBVec3 change_space(BBVec3 value, BBEntity *from, BBEntity *to,
                                  BBVec3 (*apply)(const BBTransform *, BBVec3)) {
    if (from) {
        value = apply(bb_entity_world(from), value);
    }
    if (to) {
        BBTransform inverse = transform_inverse(bb_entity_world(to));
        value = apply(&inverse, value);
    }
    return value;
}

void bb_TFormPoint(BBFloat x, BBFloat y, BBFloat z, BBEntityHandle from, BBEntityHandle to) {
    tformed = change_space(vec3(x, y, z), BB_ENTITY_OR_NONE(from), BB_ENTITY_OR_NONE(to),
                           transform_point);
}

void bb_TFormVector(BBFloat x, BBFloat y, BBFloat z, BBEntityHandle from, BBEntityHandle to) {
    tformed = change_space(vec3(x, y, z), BB_ENTITY_OR_NONE(from), BB_ENTITY_OR_NONE(to),
                           transform_vector);
}

void bb_TFormNormal(BBFloat x, BBFloat y, BBFloat z, BBEntityHandle from, BBEntityHandle to) {
    tformed = vec3_normalize(change_space(vec3(x, y, z), BB_ENTITY_OR_NONE(from),
                                          BB_ENTITY_OR_NONE(to), transform_normal));
}

BBFloat bb_TFormedX(void) {
    return tformed.x;
}

BBFloat bb_TFormedY(void) {
    return tformed.y;
}

BBFloat bb_TFormedZ(void) {
    return tformed.z;
}
