// A sweep is a sphere that moves along a line, and the first thing that it has met so far. A ray is
// a sweep of radius 0.
//
// Each test returns whether it has replaced `hit`, which it does for a hit that comes no later.
// Only what the sphere moves towards counts, and faces have one side.
#ifndef BLITZ_COLLISION_SWEEP_H
#define BLITZ_COLLISION_SWEEP_H

#include "collision/precise.h"

// The gap that collisions leave, as in Blitz3D.
#define BB_SKIN 0.001
// Triangles overlap by this much, so that no ray slips between two that share an edge.
#define BB_SEAM 1e-7

enum {
    BB_NO_TRIANGLE = 0xFFFF, // what Blitz3D reports for a sphere or a box
};

typedef struct BBHit {
    double time; // 0 at the start of the line, 1 at its end
    DVec point, normal;
    struct BBSurface *surface; // or NULL
    int32_t triangle;
} BBHit;

typedef struct BBSweep {
    DVec from, along;
    double radius;
    // A sphere that starts deeper than this in something is free to go through it...
    double tolerance;
    // ...but with this, its centre still stops at a triangle.
    bool guards_centre;
    BBHit hit;
} BBSweep;

static inline BBSweep bb_sweep_begin(DVec from, DVec along, double radius) {
    return (BBSweep){from, along, radius, BB_SKIN, .hit.time = 1};
}

bool bb_sweep_sphere(BBSweep *sweep, DVec centre, double radius);
bool bb_sweep_triangle(BBSweep *sweep, const DVec corners[3]);
// The box turns and moves with `frame`, but is not scaled by it.
bool bb_sweep_box(BBSweep *sweep, const DFrame *frame, const BBBox *box);
// Tests the endless plane y = 0 of `frame`.
bool bb_sweep_plane(BBSweep *sweep, const DFrame *frame);

#endif
