#include "collision/probe.h"

#include <float.h>

// Stands for the pace along an axis without any movement; an infinity would breed NaNs.
static const double STANDSTILL = 1e30;

// A length in the world, squared, is at least the weighted sum of its squares along the entity's
// axes. Returns false if those axes lean so far towards each other that no weights will do.
static bool weigh_axes(const DFrame *frame, double reach, float weights[3]) {
    double ij = fabs(dvec_dot(frame->i, frame->j)), jk = fabs(dvec_dot(frame->j, frame->k));
    double ki = fabs(dvec_dot(frame->k, frame->i)), scale = 1 / (reach * reach);
    weights[0] = (float)((dvec_dot(frame->i, frame->i) - ki - ij) * scale);
    weights[1] = (float)((dvec_dot(frame->j, frame->j) - ij - jk) * scale);
    weights[2] = (float)((dvec_dot(frame->k, frame->k) - jk - ki) * scale);
    return weights[0] > 0 && weights[1] > 0 && weights[2] > 0;
}

BBProbe bb_probe_begin(BBSweep *sweep, const DFrame *frame) {
    BBProbe probe = {.sweep = sweep, .frame = frame};
    // Divided by the volume, these are the rows of the inverse matrix.
    DVec rows[3] = {dvec_cross(frame->j, frame->k), dvec_cross(frame->k, frame->i),
                    dvec_cross(frame->i, frame->j)};
    double per_volume = 1 / dvec_dot(frame->i, rows[0]);
    DVec offset = dvec_minus(sweep->from, frame->origin);
    bool is_sphere = sweep->radius > sweep->tolerance;
    double world_reach =
        is_sphere ? sweep->radius + BB_SEAM : fabs(sweep->radius) + sweep->tolerance;
    probe.is_round =
        is_sphere && isfinite(per_volume) && weigh_axes(frame, world_reach, probe.weights);
    for (int axis = 0; axis < 3; axis++) {
        double from = 0, along = 0, reach = INFINITY; // an entity scaled flat has no inverse
        if (isfinite(per_volume)) {
            DVec row = dvec_times(rows[axis], per_volume);
            from = dvec_dot(row, offset);
            along = dvec_dot(row, sweep->along);
            reach = world_reach * dvec_length(row);
            reach += (fabs(from) + reach) * FLT_EPSILON;
        }
        double speed = fabs(along), sense = copysign(1, along);
        probe.first_side[axis] = sense < 0;
        probe.front[axis] = (float)(from + sense * reach);
        probe.back[axis] = (float)(from - sense * reach);
        probe.pace[axis] = (float)(sense * (speed * STANDSTILL > 1 ? 1 / speed : STANDSTILL));
        double middle = from + along / 2, half = speed / 2 + (fabs(from) + speed) * FLT_EPSILON;
        probe.path[0][axis] = (float)(middle - half);
        probe.path[1][axis] = (float)(middle + half);
    }
    return probe;
}

bool bb_probe_reaches(const BBProbe *probe, const BBBox *box) {
    const float sides[2][3] = {{box->min.x, box->min.y, box->min.z},
                               {box->max.x, box->max.y, box->max.z}};
    float enter = 0, leave = (float)probe->sweep->hit.time;
    for (int axis = 0; axis < 3; axis++) {
        int first = probe->first_side[axis];
        float in = (sides[first][axis] - probe->front[axis]) * probe->pace[axis];
        float out = (sides[!first][axis] - probe->back[axis]) * probe->pace[axis];
        enter = enter > in ? enter : in;
        leave = leave < out ? leave : out;
    }
    return enter <= leave * BB_PROBE_SLACK;
}

bool bb_probe_triangle(const BBProbe *probe, const BBVec3 corners[3]) {
    DVec placed[3];
    for (int index = 0; index < 3; index++) {
        placed[index] = dframe_point(probe->frame, corners[index]);
    }
    return bb_sweep_triangle(probe->sweep, placed);
}
