// Every comparison here is written so that a NaN is a miss.
#include "collision/sweep.h"

// `reach` is how far the point of contact lies from the sphere's centre.
static bool record(BBSweep *sweep, double time, DVec normal, double reach) {
    DVec centre = dvec_step(sweep->from, sweep->along, time);
    sweep->hit = (BBHit){time, dvec_step(centre, normal, -reach), normal, NULL, BB_NO_TRIANGLE};
    return true;
}

// Finds when something at `offset` from a point, and moving by `along`, is `radius` away from it.
static bool closes_in(const BBSweep *sweep, DVec offset, DVec along, double radius, double *time) {
    double approach = -dvec_dot(offset, along);
    if (!(approach > 0)) {
        return false;
    }
    double distance_squared = dvec_dot(offset, offset);
    double excess = distance_squared - radius * radius;
    if (excess <= 0) {
        *time = 0;
        return distance_squared > 0 && sqrt(distance_squared) >= fabs(radius) - sweep->tolerance;
    }
    double discriminant = approach * approach - dvec_dot(along, along) * excess;
    if (!(discriminant > 0)) {
        return false;
    }
    *time = excess / (approach + sqrt(discriminant));
    return *time <= sweep->hit.time;
}

bool bb_sweep_sphere(BBSweep *sweep, DVec centre, double radius) {
    DVec offset = dvec_minus(sweep->from, centre);
    double time;
    return closes_in(sweep, offset, sweep->along, sweep->radius + radius, &time) &&
           record(sweep, time, dvec_unit(dvec_step(offset, sweep->along, time)), sweep->radius);
}

// Tests the line between two corners, without them.
static bool sweep_edge(BBSweep *sweep, DVec start, DVec end) {
    DVec edge = dvec_minus(end, start), offset = dvec_minus(sweep->from, start);
    DVec measure = dvec_times(edge, 1 / dvec_dot(edge, edge));
    double place = dvec_dot(offset, measure), drift = dvec_dot(sweep->along, measure);
    // Seen end on, the edge is a point.
    DVec across = dvec_step(offset, edge, -place), along = dvec_step(sweep->along, edge, -drift);
    double time;
    if (!closes_in(sweep, across, along, sweep->radius, &time)) {
        return false;
    }
    place += drift * time;
    return place >= 0 && place <= 1 &&
           record(sweep, time, dvec_unit(dvec_step(across, along, time)), sweep->radius);
}

// A convex polygon that a sweep moves towards.
typedef struct Face {
    const DVec *corners;
    int count;
    DVec normal;
    double height; // of the sweep's start above it
    double speed;  // at which the sweep comes down
} Face;

// Tells whether the line from `first` to `last`, seen from above, stays outside one of the edges by
// more than a margin.
static bool passes_by(const Face *face, DVec first, DVec last, double margin_squared) {
    bool outside = false;
    for (int start = face->count - 1, end = 0; end < face->count; start = end++) {
        DVec corner = face->corners[start];
        DVec outward = dvec_cross(dvec_minus(face->corners[end], corner), face->normal);
        double first_gap = dvec_dot(outward, dvec_minus(first, corner));
        double last_gap = dvec_dot(outward, dvec_minus(last, corner));
        double gap = first_gap < last_gap ? first_gap : last_gap;
        outside |= !(gap * fabs(gap) <= margin_squared * dvec_dot(outward, outward));
    }
    return outside;
}

// Returns when a sphere of radius `reach` comes down to the face's plane.
static double landing_time(const Face *face, double reach) {
    return face->height > reach ? (face->height - reach) / face->speed : 0;
}

// Tests the inside of a face against a sphere of radius `reach`.
static bool sweep_inside(BBSweep *sweep, const Face *face, double reach) {
    double time = landing_time(face, reach);
    DVec centre = dvec_step(sweep->from, sweep->along, time);
    return face->height >= reach - sweep->tolerance && time <= sweep->hit.time &&
           !passes_by(face, centre, centre, BB_SEAM * BB_SEAM) &&
           record(sweep, time, face->normal, reach);
}

// Rules out most faces around a sphere's path, by the widest disc that it cuts from their plane.
static bool is_out_of_reach(const BBSweep *sweep, const Face *face) {
    double lowest = face->height - face->speed * sweep->hit.time, radius = sweep->radius + BB_SEAM;
    lowest = lowest > 0 ? lowest : 0;
    return passes_by(face, dvec_step(sweep->from, sweep->along, landing_time(face, radius)),
                     dvec_step(sweep->from, sweep->along, sweep->hit.time),
                     radius * radius - lowest * lowest);
}

static inline bool sweep_polygon(BBSweep *sweep, const DVec *corners, int count) {
    DVec area = dvec_cross(dvec_minus(corners[1], corners[0]), dvec_minus(corners[2], corners[0]));
    double size_squared = dvec_dot(area, area), radius = sweep->radius;
    // Both are still multiplied by the size, as most faces are done with before its root is needed.
    double speed = -dvec_dot(area, sweep->along);
    double height = dvec_dot(area, dvec_minus(sweep->from, corners[0]));
    double lowest = height - speed * sweep->hit.time, reach = fabs(radius) + BB_SEAM;
    if (!(speed > 0) | !(lowest * fabs(lowest) <= reach * reach * size_squared)) {
        return false;
    }
    double size = sqrt(size_squared);
    Face face = {corners, count, dvec_unit(area), height / size, speed / size};
    if (radius <= 0) {
        return sweep_inside(sweep, &face, radius);
    }
    if (face.height < -radius - sweep->tolerance || is_out_of_reach(sweep, &face)) {
        return false;
    }
    if (sweep_inside(sweep, &face, radius)) {
        return true;
    }
    bool hit = sweep->guards_centre && face.height < radius && sweep_inside(sweep, &face, 0);
    for (int start = count - 1, end = 0; end < count; start = end++) {
        hit |= sweep_edge(sweep, corners[start], corners[end]);
        hit |= bb_sweep_sphere(sweep, corners[end], 0);
    }
    return hit;
}

bool bb_sweep_triangle(BBSweep *sweep, const DVec corners[3]) {
    return sweep_polygon(sweep, corners, 3);
}

static DVec measure_along(const DFrame *axes, DVec v) {
    return (DVec){dvec_dot(v, axes->i), dvec_dot(v, axes->j), dvec_dot(v, axes->k)};
}

// Tells whether a stretch of one axis comes within `reach` of the stretch from `low` to `high`.
static bool comes_near(double from, double along, double reach, double low, double high) {
    double to = from + along;
    return (from >= low - reach || to >= low - reach) &&
           (from <= high + reach || to <= high + reach);
}

bool bb_sweep_box(BBSweep *sweep, const DFrame *frame, const BBBox *box) {
    DFrame axes = {dvec_unit(frame->i), dvec_unit(frame->j), dvec_unit(frame->k), {0, 0, 0}};
    BBSweep local = *sweep;
    local.from = measure_along(&axes, dvec_minus(sweep->from, frame->origin));
    local.along = measure_along(&axes, sweep->along);
    local.guards_centre = false;
    double reach = fabs(sweep->radius) + sweep->tolerance;
    DVec ends[2] = {dvec_widen(box->min), dvec_widen(box->max)};
    if (!comes_near(local.from.x, local.along.x, reach, ends[0].x, ends[1].x) ||
        !comes_near(local.from.z, local.along.z, reach, ends[0].z, ends[1].z) ||
        !comes_near(local.from.y, local.along.y, reach, ends[0].y, ends[1].y)) {
        return false;
    }

    // Bits 1, 2 and 4 of a corner's number choose the high end of x, y and z.
    static const uint8_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    bool hit = false;
    for (int side = 0; side < 6; side++) {
        DVec corners[4];
        for (int index = 0; index < 4; index++) {
            int bits = sides[side][index];
            corners[index] = (DVec){ends[bits & 1].x, ends[bits >> 1 & 1].y, ends[bits >> 2].z};
        }
        hit |= sweep_polygon(&local, corners, 4);
    }
    return hit && record(sweep, local.hit.time, dframe_point(&axes, dvec_narrow(local.hit.normal)),
                         sweep->radius);
}

bool bb_sweep_plane(BBSweep *sweep, const DFrame *frame) {
    DVec normal = dvec_unit(dvec_cross(frame->k, frame->i));
    // Blitz3D measures the radius in the plane's own units, so its scale counts, and an ellipsoid
    // rests on it at its x radius.
    double clearance = sweep->radius * dvec_dot(normal, frame->j);
    double gap = dvec_dot(normal, dvec_minus(sweep->from, frame->origin)) - clearance;
    double speed = -dvec_dot(normal, sweep->along);
    double time = gap > 0 ? gap / speed : 0;
    return speed > 0 && gap >= -sweep->tolerance && time < sweep->hit.time &&
           record(sweep, time, normal, sweep->radius);
}
