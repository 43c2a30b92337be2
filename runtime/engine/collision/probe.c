#include "collision/probe.h"

#include <float.h>

// Stands for the pace along an axis without any movement; an infinity would breed NaNs.
static const double STANDSTILL = 1e30;

BBProbe bb_probe_begin(BBSweep *sweep, const DFrame *frame) {
    BBProbe probe = {.sweep = sweep, .frame = frame};
    // Divided by the volume, these are the rows of the inverse matrix.
    DVec rows[3] = {dvec_cross(frame->j, frame->k), dvec_cross(frame->k, frame->i),
                    dvec_cross(frame->i, frame->j)};
    double volume = dvec_dot(frame->i, rows[0]);
    DVec offset = dvec_minus(sweep->from, frame->origin);
    for (int axis = 0; axis < 3; axis++) {
        double from = 0, along = 0, reach = INFINITY; // an entity scaled flat has no inverse
        if (volume != 0) {
            DVec row = dvec_times(rows[axis], 1 / volume);
            from = dvec_dot(row, offset);
            along = dvec_dot(row, sweep->along);
            reach = (fabs(sweep->radius) + sweep->tolerance) * dvec_length(row);
            reach += (fabs(from) + reach) * 2 * FLT_EPSILON;
        }
        bool backwards = along < 0;
        double speed = fabs(along), pace = speed * STANDSTILL > 1 ? 1 / speed : STANDSTILL;
        probe.first_side[axis] = backwards;
        probe.front[axis] = (float)(backwards ? from - reach : from + reach);
        probe.back[axis] = (float)(backwards ? from + reach : from - reach);
        probe.pace[axis] = (float)(backwards ? -pace : pace);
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
