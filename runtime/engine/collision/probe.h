// A probe is a sweep as one entity sees it, for walking through boxes and triangles that are kept
// in that entity's own space. The triangles are tested in the world, where the sphere is round.
#ifndef BLITZ_COLLISION_PROBE_H
#define BLITZ_COLLISION_PROBE_H

#include "collision/sweep.h"

// Covers the rounding of the few float operations that find when a box is entered.
#define BB_PROBE_SLACK 1.000001f

typedef struct BBProbe {
    BBSweep *sweep;
    const DFrame *frame;
    // For each axis: which side of a box is met first (0: min, 1: max), where the front and the
    // back of the sphere start, and the time that they take for one unit.
    int first_side[3];
    float front[3], back[3], pace[3];
    // The box around the centre's path. A sphere cannot reach a place whose gaps to that box,
    // squared and weighted, add up to more than 1. Only a probe that is round has weights.
    float path[2][3], weights[3];
    bool is_round;
} BBProbe;

BBProbe bb_probe_begin(BBSweep *sweep, const DFrame *frame);
// Returns false only if nothing in the box can replace the sweep's hit.
bool bb_probe_reaches(const BBProbe *probe, const BBBox *box);
bool bb_probe_triangle(const BBProbe *probe, const BBVec3 corners[3]);

#endif
