// Arithmetic on the types of geometry.h. Angles are radians.
//
// Positive pitch looks down, positive yaw turns left and positive roll tilts left. Roll is applied
// first and yaw last.
#ifndef ENGINE_MATHS3D_H
#define ENGINE_MATHS3D_H

#include "blitz/geometry.h"

#include <float.h>
#include <math.h>

#define PI_F 3.14159265359f
#define RADIANS_PER_DEGREE 0.01745329251994329577f
// Lengths and cosines that differ by less count as the same.
#define TINY 1e-6f

#define QUAT_IDENTITY ((BBQuat){1, 0, 0, 0})
#define MAT3_IDENTITY ((BBMat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
#define TRANSFORM_IDENTITY ((BBTransform){MAT3_IDENTITY, {0, 0, 0}})
#define BOX_EMPTY ((BBBox){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline float to_radians(float degrees) {
    return degrees * RADIANS_PER_DEGREE;
}

static inline float to_degrees(float radians) {
    return radians * (1 / RADIANS_PER_DEGREE);
}

static inline float lerp(float from, float to, float amount) {
    return (to - from) * amount + from;
}

// Takes NaN to `low`.
static inline float clamp(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low;
}

// Vectors

static inline BBVec3 vec3(float x, float y, float z) {
    return (BBVec3){x, y, z};
}

// From the 0 to 255 that programs give to 0 to 1, without clamping.
static inline BBVec3 vec3_from_color(float red, float green, float blue) {
    return vec3(red * (1.0f / 255), green * (1.0f / 255), blue * (1.0f / 255));
}

static inline float vec3_component(BBVec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline BBVec3 vec3_add(BBVec3 a, BBVec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline BBVec3 vec3_subtract(BBVec3 a, BBVec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline BBVec3 vec3_multiply(BBVec3 a, BBVec3 b) {
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline BBVec3 vec3_divide(BBVec3 a, BBVec3 b) {
    return vec3(a.x / b.x, a.y / b.y, a.z / b.z);
}

static inline BBVec3 vec3_scale(BBVec3 v, float factor) {
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

static inline BBVec3 vec3_negate(BBVec3 v) {
    return vec3(-v.x, -v.y, -v.z);
}

static inline BBVec3 vec3_abs(BBVec3 v) {
    return vec3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

// Where `b` has NaN, these two keep `a`.
static inline BBVec3 vec3_min(BBVec3 a, BBVec3 b) {
    return vec3(b.x < a.x ? b.x : a.x, b.y < a.y ? b.y : a.y, b.z < a.z ? b.z : a.z);
}

static inline BBVec3 vec3_max(BBVec3 a, BBVec3 b) {
    return vec3(b.x > a.x ? b.x : a.x, b.y > a.y ? b.y : a.y, b.z > a.z ? b.z : a.z);
}

static inline BBVec3 vec3_lerp(BBVec3 from, BBVec3 to, float amount) {
    return vec3_add(vec3_scale(vec3_subtract(to, from), amount), from);
}

static inline bool vec3_equal(BBVec3 a, BBVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline float vec3_dot(BBVec3 a, BBVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// A front face (a, b, c) looks along cross(b - a, c - a).
static inline BBVec3 vec3_cross(BBVec3 a, BBVec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(BBVec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(BBVec3 a, BBVec3 b) {
    return vec3_length(vec3_subtract(a, b));
}

// Leaves a vector of no length as it is.
static inline BBVec3 vec3_normalize(BBVec3 v) {
    float length = vec3_length(v);
    return length > 0 ? vec3(v.x / length, v.y / length, v.z / length) : v;
}

static inline float vec3_yaw(BBVec3 v) {
    return -atan2f(v.x, v.z);
}

static inline float vec3_pitch(BBVec3 v) {
    return -atan2f(v.y, sqrtf(v.x * v.x + v.z * v.z));
}

// Matrices

static inline BBVec3 mat3_apply(BBMat3 m, BBVec3 v) {
    return vec3_add(vec3_add(vec3_scale(m.i, v.x), vec3_scale(m.j, v.y)), vec3_scale(m.k, v.z));
}

// Does `inner`, then `outer`. So do the other products.
static inline BBMat3 mat3_multiply(BBMat3 outer, BBMat3 inner) {
    return (BBMat3){mat3_apply(outer, inner.i), mat3_apply(outer, inner.j),
                    mat3_apply(outer, inner.k)};
}

// Scales first, then does `m`.
static inline BBMat3 mat3_scale(BBMat3 m, BBVec3 scale) {
    return (BBMat3){vec3_scale(m.i, scale.x), vec3_scale(m.j, scale.y), vec3_scale(m.k, scale.z)};
}

static inline BBMat3 mat3_transpose(BBMat3 m) {
    return (BBMat3){{m.i.x, m.j.x, m.k.x}, {m.i.y, m.j.y, m.k.y}, {m.i.z, m.j.z, m.k.z}};
}

static inline float mat3_determinant(BBMat3 m) {
    return vec3_dot(m.i, vec3_cross(m.j, m.k));
}

// What `m` does to normals, up to their length.
static inline BBMat3 mat3_cofactor(BBMat3 m) {
    return (BBMat3){vec3_cross(m.j, m.k), vec3_cross(m.k, m.i), vec3_cross(m.i, m.j)};
}

static inline BBMat3 mat3_inverse(BBMat3 m) {
    float factor = 1 / mat3_determinant(m);
    return mat3_scale(mat3_transpose(mat3_cofactor(m)), vec3(factor, factor, factor));
}

// The rotation that looks along `forward`, with its y axis as near to `up` as can be.
static inline BBMat3 mat3_looking(BBVec3 forward, BBVec3 up) {
    BBVec3 k = vec3_normalize(forward);
    BBVec3 i = vec3_normalize(vec3_cross(up, k));
    return (BBMat3){i, vec3_cross(k, i), k};
}

static inline BBMat3 mat3_from_angles(float pitch, float yaw, float roll) {
    float cp = cosf(pitch), sp = sinf(pitch), cy = cosf(yaw), sy = sinf(yaw);
    float cr = cosf(roll), sr = sinf(roll);
    BBMat3 unrolled = {{cy, 0, sy}, {-sy * sp, cp, cy * sp}, {-sy * cp, -sp, cy * cp}};
    return mat3_multiply(unrolled, (BBMat3){{cr, sr, 0}, {-sr, cr, 0}, {0, 0, 1}});
}

// Quaternions

// A quaternion's w, x, y and z in one register, for what programs do to every entity every frame.
typedef float Four __attribute__((vector_size(sizeof(BBQuat))));
#define FOUR_PICK(four, a, b, c, d) ((Four){(four)[a], (four)[b], (four)[c], (four)[d]})

static inline Four four_from_quat(BBQuat q) {
    return (Four){q.w, q.x, q.y, q.z};
}

static inline BBQuat quat_from_four(Four four) {
    return (BBQuat){four[0], four[1], four[2], four[3]};
}

// Of the last three; the first becomes 0.
static inline Four four_cross(Four a, Four b) {
    Four turned = a * FOUR_PICK(b, 0, 2, 3, 1) - FOUR_PICK(a, 0, 2, 3, 1) * b;
    return FOUR_PICK(turned, 0, 2, 3, 1);
}

static inline BBQuat quat_multiply(BBQuat outer, BBQuat inner) {
    Four a = four_from_quat(outer);
    Four by_w = a * inner.w;
    Four by_x = FOUR_PICK(a, 1, 0, 3, 2) * ((Four){-1, 1, -1, 1} * inner.x);
    Four by_y = FOUR_PICK(a, 2, 3, 0, 1) * ((Four){-1, 1, 1, -1} * inner.y);
    Four by_z = FOUR_PICK(a, 3, 2, 1, 0) * ((Four){-1, -1, 1, 1} * inner.z);
    return quat_from_four((by_w + by_x) + (by_y + by_z));
}

static inline BBQuat quat_inverse(BBQuat q) {
    return (BBQuat){q.w, -q.x, -q.y, -q.z};
}

static inline float quat_dot(BBQuat a, BBQuat b) {
    return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;
}

// Takes a quaternion of no length for no rotation.
static inline BBQuat quat_normalize(BBQuat q) {
    Four four = four_from_quat(q), squares = four * four;
    squares += FOUR_PICK(squares, 2, 3, 0, 1);
    float square = squares[0] + squares[1];
    if (fabsf(square - 1) < 2 * FLT_EPSILON) {
        return q; // as after most turns: the root and the division could not improve on it
    }
    return square == 0 ? QUAT_IDENTITY : quat_from_four(four / sqrtf(square));
}

// Turns `a` towards `b` if `axis` is cross(b, a), of unit length.
static inline BBQuat quat_about(BBVec3 axis, float angle) {
    BBVec3 v = vec3_scale(axis, sinf(angle / 2));
    return (BBQuat){cosf(angle / 2), v.x, v.y, v.z};
}

// A frame's turns are small, and for those a short series is as exact as the C library.
static inline void four_sines(Four angles, Four *sines, Four *cosines) {
    Four square = angles * angles;
    if (square[0] + square[1] + square[2] + square[3] < 0.125f) {
        Four odd = -1 / 6.0f + square * (1 / 120.0f - square * (1 / 5040.0f));
        Four even = 1 / 24.0f - square * (1 / 720.0f);
        *sines = angles + angles * square * odd;
        *cosines = 1 - (square * 0.5f - square * square * even);
        return;
    }
    *sines = angles, *cosines = (Four){1, 1, 1, 1};
    for (int lane = 0; lane < 4; lane++) {
        if (angles[lane] != 0) {
            (*sines)[lane] = sinf(angles[lane]), (*cosines)[lane] = cosf(angles[lane]);
        }
    }
}

static inline BBQuat quat_from_angles(float pitch, float yaw, float roll) {
    Four sines, cosines;
    four_sines((Four){-pitch, yaw, roll, 0} * 0.5f, &sines, &cosines);
    Four aimed = (Four){cosines[1], cosines[1], sines[1], sines[1]} *
                 (Four){cosines[0], sines[0], cosines[0], sines[0]};
    Four rolled = FOUR_PICK(aimed, 3, 2, 1, 0) * ((Four){1, 1, -1, -1} * sines[2]);
    return quat_from_four(aimed * cosines[2] + rolled + 0.0f); // which turns -0 into 0
}

// Goes the shorter way round.
static inline BBQuat quat_slerp(BBQuat from, BBQuat to, float amount) {
    float cosine = quat_dot(from, to);
    float a = 1 - amount, b = amount;
    if (fabsf(cosine) < 1 - TINY) {
        float angle = acosf(fabsf(cosine)), sine = sinf(angle);
        a = sinf(a * angle) / sine;
        b = sinf(b * angle) / sine;
    }
    b = cosine < 0 ? -b : b;
    return (BBQuat){from.w * a + to.w * b, from.x * a + to.x * b, from.y * a + to.y * b,
                    from.z * a + to.z * b};
}

static inline BBMat3 mat3_from_quat(BBQuat q) {
    float w = q.w, x = q.x, y = q.y, z = q.z;
    return (BBMat3){
        {1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)},
        {2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)},
        {2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)},
    };
}

static inline BBVec3 quat_apply(BBQuat q, BBVec3 v) {
    Four axis = four_from_quat(q), vector = {0, v.x, v.y, v.z};
    Four twist = 2 * four_cross(vector, axis);
    Four turned = vector + q.w * twist + four_cross(twist, axis);
    return vec3(turned[1], turned[2], turned[3]);
}

// Ignores scale and shear.
static inline BBQuat quat_from_mat3(BBMat3 any) {
    BBMat3 m = mat3_looking(any.k, any.j);
    // Each row is the answer times four times one of its components; the largest is the most exact.
    float wx = m.k.y - m.j.z, wy = m.i.z - m.k.x, wz = m.j.x - m.i.y;
    float xy = m.j.x + m.i.y, xz = m.i.z + m.k.x, yz = m.k.y + m.j.z;
    float ww = 1 + m.i.x + m.j.y + m.k.z, xx = 1 + m.i.x - m.j.y - m.k.z;
    float yy = 1 - m.i.x + m.j.y - m.k.z, zz = 1 - m.i.x - m.j.y + m.k.z;
    float largest = fmaxf(fmaxf(ww, xx), fmaxf(yy, zz));
    return quat_normalize(largest == ww   ? (BBQuat){ww, wx, wy, wz}
                          : largest == xx ? (BBQuat){wx, xx, xy, xz}
                          : largest == yy ? (BBQuat){wy, xy, yy, yz}
                                          : (BBQuat){wz, xz, yz, zz});
}

// Transforms and poses

static inline BBVec3 transform_point(const BBTransform *t, BBVec3 point) {
    return vec3_add(mat3_apply(t->axes, point), t->origin);
}

static inline BBTransform transform_multiply(const BBTransform *outer, const BBTransform *inner) {
    return (BBTransform){mat3_multiply(outer->axes, inner->axes),
                         transform_point(outer, inner->origin)};
}

static inline BBTransform transform_inverse(const BBTransform *t) {
    BBMat3 axes = mat3_inverse(t->axes);
    return (BBTransform){axes, mat3_apply(axes, vec3_negate(t->origin))};
}

static inline BBTransform transform_from_pose(const BBPose *pose) {
    return (BBTransform){mat3_scale(mat3_from_quat(pose->rotation), pose->scale), pose->position};
}

// Loses shear, and any reflection.
static inline BBPose pose_from_transform(const BBTransform *t) {
    BBMat3 m = t->axes;
    return (BBPose){t->origin, quat_from_mat3(m),
                    vec3(vec3_length(m.i), vec3_length(m.j), vec3_length(m.k))};
}

static inline BBPose pose_blend(const BBPose *from, const BBPose *to, float amount) {
    return (BBPose){vec3_lerp(from->position, to->position, amount),
                    quat_slerp(from->rotation, to->rotation, amount),
                    vec3_lerp(from->scale, to->scale, amount)};
}

// Boxes

static inline bool box_is_empty(BBBox box) {
    return box.min.x > box.max.x;
}

static inline BBBox box_between(BBVec3 a, BBVec3 b) {
    return (BBBox){vec3_min(a, b), vec3_max(a, b)};
}

static inline BBBox box_include(BBBox box, BBVec3 point) {
    return (BBBox){vec3_min(box.min, point), vec3_max(box.max, point)};
}

static inline BBBox box_union(BBBox a, BBBox b) {
    return (BBBox){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

static inline BBBox box_expand(BBBox box, BBVec3 margin) {
    return (BBBox){vec3_subtract(box.min, margin), vec3_add(box.max, margin)};
}

static inline BBVec3 box_centre(BBBox box) {
    return vec3_scale(vec3_add(box.min, box.max), 0.5f);
}

static inline BBVec3 box_size(BBBox box) {
    return vec3_subtract(box.max, box.min);
}

// The box around a transformed one, which is not empty.
static inline BBBox box_transform(const BBTransform *t, BBBox box) {
    BBMat3 reach = {vec3_abs(t->axes.i), vec3_abs(t->axes.j), vec3_abs(t->axes.k)};
    BBVec3 centre = transform_point(t, box_centre(box));
    return box_expand((BBBox){centre, centre}, mat3_apply(reach, vec3_scale(box_size(box), 0.5f)));
}

#endif
