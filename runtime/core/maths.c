// Blitz3D computes these in double precision and then rounds, which sinf and its kin do not
// always match in the last bit.
#include "blitz/commands/maths.h"

#include <math.h>

static const float radians_per_degree = (float)(M_PI / 180);
static const float degrees_per_radian = (float)(180 / M_PI);

static uint32_t random_state = 0x1234;

BBFloat bb_Sin(BBFloat degrees) {
    return (float)sin(degrees * radians_per_degree);
}

BBFloat bb_Cos(BBFloat degrees) {
    return (float)cos(degrees * radians_per_degree);
}

BBFloat bb_Tan(BBFloat degrees) {
    return (float)tan(degrees * radians_per_degree);
}

BBFloat bb_ASin(BBFloat value) {
    return (float)asin(value) * degrees_per_radian;
}

BBFloat bb_ACos(BBFloat value) {
    return (float)acos(value) * degrees_per_radian;
}

BBFloat bb_ATan(BBFloat value) {
    return (float)atan(value) * degrees_per_radian;
}

BBFloat bb_ATan2(BBFloat y, BBFloat x) {
    return (float)atan2(y, x) * degrees_per_radian;
}

BBFloat bb_Sqr(BBFloat value) {
    return sqrtf(value);
}

BBFloat bb_Floor(BBFloat value) {
    return floorf(value);
}

BBFloat bb_Ceil(BBFloat value) {
    return ceilf(value);
}

BBFloat bb_Exp(BBFloat value) {
    return (float)exp(value);
}

BBFloat bb_Log(BBFloat value) {
    return (float)log(value);
}

BBFloat bb_Log10(BBFloat value) {
    return (float)log10(value);
}

// Steps the "minimal standard" generator, and returns a fraction strictly between 0 and 1.
static float next_fraction(void) {
    random_state = (uint32_t)((uint64_t)random_state * 48271 % INT32_MAX);
    return ((float)(random_state & 0xFFFF) + 0.5f) / 0x10000;
}

BBFloat bb_Rnd(BBFloat from, BBFloat to) {
    return next_fraction() * (to - from) + from;
}

BBInt bb_Rand(BBInt from, BBInt to) {
    BBInt low = from < to ? from : to;
    BBInt high = from < to ? to : from;
    // The product is rounded to a float, but the width of the range is not.
    return low + (BBInt)(float)((double)next_fraction() * (high - low + 1));
}

void bb_SeedRnd(BBInt seed) {
    random_state = seed & INT32_MAX ? seed & INT32_MAX : 1;
}

BBInt bb_RndSeed(void) {
    return (BBInt)random_state;
}

void bb_SetRndSeed(BBInt seed) {
    bb_SeedRnd(seed);
}

BBInt bb_GetRndSeed(void) {
    return bb_RndSeed();
}

BBFloat bb_Min(BBFloat n, BBFloat m) {
    return fminf(n, m);
}

BBFloat bb_Max(BBFloat n, BBFloat m) {
    return fmaxf(n, m);
}

BBFloat bb_Clamp(BBFloat value, BBFloat low, BBFloat high) {
    return value < low ? low : value > high ? high : value;
}

BBInt bb_IsNaN(BBFloat value) {
    return value != value;
}

BBFloat bb_DistanceSquared(BBFloat x1, BBFloat x2, BBFloat y1, BBFloat y2, BBFloat z1, BBFloat z2) {
    float x = x2 - x1, y = y2 - y1, z = z2 - z1;
    return x * x + y * y + z * z;
}

BBFloat bb_Distance(BBFloat x1, BBFloat x2, BBFloat y1, BBFloat y2, BBFloat z1, BBFloat z2) {
    return sqrtf(bb_DistanceSquared(x1, x2, y1, y2, z1, z2));
}
