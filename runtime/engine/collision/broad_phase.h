// The broad phase finds the few shapes that a sweep may meet, among any number that move about.
// It may offer too many but never too few, so it changes no result.
#ifndef BLITZ_COLLISION_BROAD_PHASE_H
#define BLITZ_COLLISION_BROAD_PHASE_H

#include "blitz/memory.h"
#include "collision/precise.h"

// All zeros is an empty one.
typedef struct BBBroadPhase {
    int32_t root;
    BB_LIST(int32_t) loose; // what is not in the tree, and so is looked at for every sweep
} BBBroadPhase;

// Stands for one shape of a collider.
typedef struct BBProxy {
    struct BBCollider *collider;
    int64_t rank;        // decides the order in which proxies are offered
    BBBroadPhase *phase; // or NULL
    int32_t leaf;
} BBProxy;

// A box that holds a shape. One that is not finite holds anything.
typedef struct BBExtent {
    DVec centre, half;
    double radius; // of a shape that an ellipsoid sees stretched; else 0
} BBExtent;

// Passes a shape if it comes within margin + stretch * radius of its box, along each axis.
typedef struct BBPath {
    DVec from, along, margin, stretch;
} BBPath;

typedef BB_LIST(BBProxy *) BBCandidates;

// Adds a proxy, or moves it, also from another broad phase.
void bb_broad_phase_place(BBBroadPhase *phase, BBProxy *proxy, const BBExtent *extent);
// Accepts a proxy that is in none.
void bb_broad_phase_remove(BBProxy *proxy);
// Lists what the path passes, by rising rank. Gives up, and returns false, if that looks like
// being more than `most`.
bool bb_broad_phase_find(BBBroadPhase *phase, const BBPath *path, int32_t most,
                         BBCandidates *found);

#endif
