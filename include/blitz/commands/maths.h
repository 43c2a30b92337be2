// Angles are degrees. Random numbers follow Blitz3D's sequence for every seed.
#ifndef BLITZ_COMMANDS_MATHS_H
#define BLITZ_COMMANDS_MATHS_H

#include "blitz/base.h"

/// Gives the sine of an angle.
BB_CORE BBFloat bb_Sin(BBFloat degrees);
/// Gives the cosine of an angle.
BB_CORE BBFloat bb_Cos(BBFloat degrees);
/// Gives the tangent of an angle.
BB_CORE BBFloat bb_Tan(BBFloat degrees);
/// Gives the angle, from -90 to 90, that has this sine.
BB_CORE BBFloat bb_ASin(BBFloat value);
/// Gives the angle, from 0 to 180, that has this cosine.
BB_CORE BBFloat bb_ACos(BBFloat value);
/// Gives the angle, from -90 to 90, that has this tangent.
BB_CORE BBFloat bb_ATan(BBFloat value);
/// Gives the angle, from -180 to 180, from the x axis to the point x, y.
BB_CORE BBFloat bb_ATan2(BBFloat y, BBFloat x);
/// Gives the square root.
BB_CORE BBFloat bb_Sqr(BBFloat value);
/// Rounds down, to a float.
BB_CORE BBFloat bb_Floor(BBFloat value);
/// Rounds up, to a float.
BB_CORE BBFloat bb_Ceil(BBFloat value);
/// Raises e to a power.
BB_CORE BBFloat bb_Exp(BBFloat value);
/// Gives the natural logarithm.
BB_CORE BBFloat bb_Log(BBFloat value);
/// Gives the logarithm to base 10.
BB_CORE BBFloat bb_Log10(BBFloat value);
/// Picks a random float between two bounds.
BB_CORE BBFloat bb_Rnd(BBFloat from, BBFloat to BB_DEFAULT(0));
/// Picks a random int between two bounds, both included.
BB_CORE BBInt bb_Rand(BBInt from, BBInt to BB_DEFAULT(1));
/// Sets the state from which Rnd and Rand go on.
BB_CORE void bb_SeedRnd(BBInt seed);
/// Gives the state from which Rnd and Rand go on.
BB_CORE BBInt bb_RndSeed(void);
/// The same as SeedRnd.
BB_EXTENSION BB_CORE void bb_SetRndSeed(BBInt seed);
/// The same as RndSeed.
BB_EXTENSION BB_CORE BBInt bb_GetRndSeed(void);
/// Gives the lesser of two floats; if one is NaN, the other.
BB_EXTENSION BB_CORE BBFloat bb_Min(BBFloat n, BBFloat m);
/// Gives the greater of two floats; if one is NaN, the other.
BB_EXTENSION BB_CORE BBFloat bb_Max(BBFloat n, BBFloat m);
/// Gives the float that is nearest to `value` from `low` to `high`.
BB_EXTENSION BB_CORE BBFloat bb_Clamp(BBFloat value, BBFloat low, BBFloat high);
/// Whether a float is not a number.
BB_EXTENSION BB_CORE BBInt bb_IsNaN(BBFloat value);
/// Gives the distance between two points, whose coordinates are paired by axis.
BB_EXTENSION BB_CORE BBFloat bb_Distance(BBFloat x1, BBFloat x2, BBFloat y1, BBFloat y2,
                                         BBFloat z1 BB_DEFAULT(0), BBFloat z2 BB_DEFAULT(0));
/// Gives the square of Distance.
BB_EXTENSION BB_CORE BBFloat bb_DistanceSquared(BBFloat x1, BBFloat x2, BBFloat y1, BBFloat y2,
                                                BBFloat z1 BB_DEFAULT(0), BBFloat z2 BB_DEFAULT(0));

#endif
