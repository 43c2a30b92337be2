// Blitz3D's space is left-handed: x right, y up, z forward. Front faces wind clockwise.
#ifndef BLITZ_GEOMETRY_H
#define BLITZ_GEOMETRY_H

#include "blitz/base.h"

typedef struct BBVec3 {
    float x, y, z;
} BBVec3;

// With the sense that Blitz3D and .b3d files give it: the conjugate of the textbook quaternion.
typedef struct BBQuat {
    float w, x, y, z;
} BBQuat;

// Where the x, y and z axes go.
typedef struct BBMat3 {
    BBVec3 i, j, k;
} BBMat3;

// Takes p to i * p.x + j * p.y + k * p.z + origin.
typedef struct BBTransform {
    BBMat3 axes;
    BBVec3 origin;
} BBTransform;

// Scales, then turns, then moves.
typedef struct BBPose {
    BBVec3 position;
    BBQuat rotation; // of unit length
    BBVec3 scale;
} BBPose;

// Empty when min.x > max.x.
typedef struct BBBox {
    BBVec3 min, max;
} BBBox;

#endif
