// Vectors of doubles. Collisions keep things a thousandth of a unit apart, which floats cannot
// tell from touching once a level is a few thousand units wide.
#ifndef BLITZ_COLLISION_PRECISE_H
#define BLITZ_COLLISION_PRECISE_H

#include <math.h>

#include "blitz/geometry.h"

typedef struct DVec {
    double x, y, z;
} DVec;

// A BBTransform.
typedef struct DFrame {
    DVec i, j, k, origin;
} DFrame;

static inline DVec dvec_widen(BBVec3 v) {
    return (DVec){v.x, v.y, v.z};
}

static inline BBVec3 dvec_narrow(DVec v) {
    return (BBVec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline DVec dvec_minus(DVec a, DVec b) {
    return (DVec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline DVec dvec_times(DVec v, double factor) {
    return (DVec){v.x * factor, v.y * factor, v.z * factor};
}

// Returns from + along * amount.
static inline DVec dvec_step(DVec from, DVec along, double amount) {
    return (DVec){from.x + along.x * amount, from.y + along.y * amount, from.z + along.z * amount};
}

static inline DVec dvec_squash(DVec v, double y_factor) {
    return (DVec){v.x, v.y * y_factor, v.z};
}

static inline DVec dvec_abs(DVec v) {
    return (DVec){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double dvec_dot(DVec a, DVec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline DVec dvec_cross(DVec a, DVec b) {
    return (DVec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec_length(DVec v) {
    return sqrt(dvec_dot(v, v));
}

// Gives NaNs for a vector of no length.
static inline DVec dvec_unit(DVec v) {
    double length = dvec_length(v);
    return (DVec){v.x / length, v.y / length, v.z / length};
}

// Returns `transform`, followed by a scaling of the world's y axis.
static inline DFrame dframe_squashed(const BBTransform *transform, double y_factor) {
    return (DFrame){dvec_squash(dvec_widen(transform->axes.i), y_factor),
                    dvec_squash(dvec_widen(transform->axes.j), y_factor),
                    dvec_squash(dvec_widen(transform->axes.k), y_factor),
                    dvec_squash(dvec_widen(transform->origin), y_factor)};
}

static inline DVec dframe_point(const DFrame *frame, BBVec3 local) {
    DVec point = dvec_step(frame->origin, frame->i, local.x);
    return dvec_step(dvec_step(point, frame->j, local.y), frame->k, local.z);
}

#endif
