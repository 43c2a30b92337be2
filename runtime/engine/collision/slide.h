// How a move goes on after a hit: it stops, or slides along the one or two walls that it touches.
#ifndef BLITZ_COLLISION_SLIDE_H
#define BLITZ_COLLISION_SLIDE_H

#include "collision/sweep.h"

typedef enum BBResponse {
    BB_RESPONSE_STOP = 1,
    BB_RESPONSE_SLIDE,
    BB_RESPONSE_SLIDE_WITHOUT_SLIPPING, // never further across the ground than it meant to go
} BBResponse;

// The sphere's centre has to stay where normal . p >= level.
typedef struct BBWall {
    DVec normal;
    double level;
} BBWall;

typedef struct BBMove {
    DVec position, goal;
    DVec intent;       // the whole move as the program asked for it
    double share_left; // of the intent's length
    double skin;       // the gap to keep
    BBWall walls[2];
    int wall_count;
} BBMove;

typedef enum BBOutcome {
    BB_MOVE_GOES_ON, // from its new position to its new goal
    BB_MOVE_ENDS,    // at its position
    BB_MOVE_SQUEEZED,
} BBOutcome;

BBMove bb_move_begin(DVec from, DVec to);
// `hit` is that of a sweep from the move's position to its goal.
BBOutcome bb_move_respond(BBMove *move, const BBHit *hit, BBResponse response);

#endif
