// Blitz's conversions between numbers and strings. Arguments are borrowed, results owned.
#ifndef BLITZ_NUMBER_H
#define BLITZ_NUMBER_H

#include "blitz/string.h"

BBString *bb_int_to_string(BBInt value);
BBString *bb_long_to_string(BBLong value);
BBString *bb_ulong_to_string(BBULong value);
// Hex and Bin, for 64 bits.
BBString *bb_long_to_digits(BBULong value, BBInt bits_per_digit);
// Keeps six significant digits and at least one decimal: "1.0", "0.333333", "1.23457e+008".
BBString *bb_float_to_string(BBFloat value);
// Likewise with fifteen digits, or up to seventeen if it takes them to read back the same value.
BBString *bb_double_to_string(BBDouble value);

// These take the longest numeric prefix after blanks, or else give 0. Integers wrap.
BBInt bb_string_to_int(const BBString *string);
BBLong bb_string_to_long(const BBString *string);
BBFloat bb_string_to_float(const BBString *string);
BBDouble bb_string_to_double(const BBString *string);

// These give the bits of the nearest integer in a range that holds 0, which is what NaN becomes.
BBLong bb_string_to_clamped(const BBString *string, BBLong lowest, BBULong highest);
BBLong bb_double_to_clamped(BBDouble value, BBLong lowest, BBULong highest);

// A Half is passed as its sixteen bits.
BBFloat bb_half_to_float(BBUInt bits);
BBUInt bb_double_to_half(BBDouble value);

#endif
