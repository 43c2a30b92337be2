#include "collision/slide.h"

#include <float.h>

// Blitz3D's bound for a length that is none, and for walls that are parallel.
static const double NEGLIGIBLE = 1e-6;

BBMove bb_move_begin(DVec from, DVec to) {
    // Far from the origin the gap widens, or storing the position as floats would close it.
    double rounding = dvec_length(from) * FLT_EPSILON;
    return (BBMove){from, to, dvec_minus(to, from), .share_left = 1,
                    .skin = rounding > BB_SKIN ? rounding : BB_SKIN};
}

static double clearance(const BBWall *wall, DVec point) {
    return dvec_dot(wall->normal, point) - wall->level;
}

static double ground_length(DVec v) {
    return dvec_length(dvec_squash(v, 0));
}

// Goes as far as the skin in front of what was hit, unless that lies behind, and returns its wall.
static BBWall approach(BBMove *move, const BBHit *hit) {
    DVec along = dvec_minus(move->goal, move->position);
    DVec touching = dvec_step(move->position, along, hit->time);
    BBWall wall = {hit->normal, dvec_dot(hit->normal, touching) + move->skin};
    double time = clearance(&wall, move->position) / -dvec_dot(wall.normal, along);
    if (time > 0 && time <= 1) {
        move->position = dvec_step(move->position, along, time);
        move->share_left *= 1 - time;
    }
    return wall;
}

// Puts the goal on the new wall or, if an older one is in the way there, on their crease.
static BBOutcome turn(BBMove *move, BBWall wall) {
    DVec goal = dvec_step(move->goal, wall.normal, -clearance(&wall, move->goal));
    bool blocked = false;
    for (int older = 0; older < move->wall_count; older++) {
        blocked |= clearance(&move->walls[older], goal) < 0;
    }
    if (!blocked) {
        move->wall_count = 0;
    } else if (move->wall_count == 2) {
        return BB_MOVE_ENDS;
    } else {
        const BBWall *older = &move->walls[0];
        double cosine = dvec_dot(older->normal, wall.normal);
        if (fabs(cosine) >= 1 - NEGLIGIBLE) {
            return BB_MOVE_SQUEEZED;
        }
        DVec within_wall = dvec_step(older->normal, wall.normal, -cosine);
        goal = dvec_step(goal, within_wall, -clearance(older, goal) / (1 - cosine * cosine));
    }
    move->walls[move->wall_count++] = wall;
    move->goal = goal;
    return BB_MOVE_GOES_ON;
}

// Keeps a slide from going backwards, and from being longer than what is left of the move.
static BBOutcome rein_in(BBMove *move, BBResponse response) {
    DVec slide = dvec_minus(move->goal, move->position);
    double (*measure)(DVec) =
        response == BB_RESPONSE_SLIDE_WITHOUT_SLIPPING ? ground_length : dvec_length;
    double length = measure(slide), allowed = measure(move->intent) * move->share_left;
    if (!(dvec_dot(slide, move->intent) > 0 && length > NEGLIGIBLE)) {
        return BB_MOVE_ENDS;
    }
    if (length > allowed) {
        move->goal = dvec_step(move->position, slide, allowed / length);
    }
    return BB_MOVE_GOES_ON;
}

BBOutcome bb_move_respond(BBMove *move, const BBHit *hit, BBResponse response) {
    BBWall wall = approach(move, hit);
    BBOutcome outcome = response == BB_RESPONSE_STOP ? BB_MOVE_ENDS : turn(move, wall);
    return outcome == BB_MOVE_GOES_ON ? rein_in(move, response) : outcome;
}
