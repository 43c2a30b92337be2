// Strings are bytes, counted from 1.
#ifndef BLITZ_COMMANDS_STRINGS_H
#define BLITZ_COMMANDS_STRINGS_H

#include "blitz/string.h"

/// Repeats a string.
BB_CORE BBString *bb_String(BBString *string, BBInt repeat);
/// Takes the first `count` bytes.
BB_CORE BBString *bb_Left(BBString *string, BBInt count);
/// Takes the last `count` bytes.
BB_CORE BBString *bb_Right(BBString *string, BBInt count);
/// Takes `count` bytes from `start` on, or all the rest if `count` is negative.
BB_CORE BBString *bb_Mid(BBString *string, BBInt start, BBInt count BB_DEFAULT(-1));
/// Replaces every occurrence of `from`, left to right.
BB_CORE BBString *bb_Replace(BBString *string, BBString *from, BBString *to);
/// Finds where `find` first occurs at or after `from`; 0 if it does not.
BB_CORE BBInt bb_Instr(BBString *string, BBString *find, BBInt from BB_DEFAULT(1));
/// Turns the letters a to z into capitals.
BB_CORE BBString *bb_Upper(BBString *string);
/// Turns the letters A to Z into small ones.
BB_CORE BBString *bb_Lower(BBString *string);
/// Strips blanks and control characters from both ends.
BB_CORE BBString *bb_Trim(BBString *string);
/// Cuts or pads the end, to make exactly `size` bytes.
BB_CORE BBString *bb_LSet(BBString *string, BBInt size);
/// Cuts or pads the start, to make exactly `size` bytes.
BB_CORE BBString *bb_RSet(BBString *string, BBInt size);
/// Makes a string of one byte.
BB_CORE BBString *bb_Chr(BBInt ascii);
/// Gives the first byte, from 0 to 255; -1 for an empty string.
BB_CORE BBInt bb_Asc(BBString *string);
/// Counts the bytes.
BB_CORE BBInt bb_Len(BBString *string);
/// Writes a number as 8 hexadecimal digits.
BB_CORE BBString *bb_Hex(BBInt value);
/// Writes a number as 32 binary digits.
BB_CORE BBString *bb_Bin(BBInt value);
/// Writes a float with up to 20 significant digits.
BB_EXTENSION BB_PYTHON BBString *bb_HighPrecisionFloatString(BBFloat value);

#endif
