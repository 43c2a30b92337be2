// Blitz's conversions between numbers and strings. Arguments are borrowed, results owned.
#ifndef BLITZ_NUMBER_H
#define BLITZ_NUMBER_H

#include "blitz/string.h"

BBString *bb_int_to_string(BBInt value);
// Keeps six significant digits and at least one decimal: "1.0", "0.333333", "1.23457e+008".
BBString *bb_float_to_string(BBFloat value);

// Both take the longest numeric prefix after blanks, or else give 0.
BBInt bb_string_to_int(const BBString *string);
BBFloat bb_string_to_float(const BBString *string);

#endif
