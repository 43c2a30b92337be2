// Strings as characters of the program's encoding, counted from 1.
#ifndef BLITZ_COMMANDS_CHARACTERS_H
#define BLITZ_COMMANDS_CHARACTERS_H

#include "blitz/string.h"

/// Counts the characters.
BB_EXTENSION BB_CORE BBInt bb_CharLen(BBString *string);
/// Takes the first `count` characters.
BB_EXTENSION BB_CORE BBString *bb_CharLeft(BBString *string, BBInt count);
/// Takes the last `count` characters.
BB_EXTENSION BB_CORE BBString *bb_CharRight(BBString *string, BBInt count);
/// Takes `count` characters from `start` on, or all the rest if `count` is negative.
BB_EXTENSION BB_CORE BBString *bb_CharMid(BBString *string, BBInt start,
                                          BBInt count BB_DEFAULT(-1));
/// Finds the character at which `find` first occurs, at or after `from`; 0 if it does not.
BB_EXTENSION BB_CORE BBInt bb_CharInstr(BBString *string, BBString *find, BBInt from BB_DEFAULT(1));
/// Turns the letters of any alphabet into capitals.
BB_EXTENSION BB_CORE BBString *bb_CharUpper(BBString *string);
/// Turns the letters of any alphabet into small ones.
BB_EXTENSION BB_CORE BBString *bb_CharLower(BBString *string);
/// Gives the Unicode number of the first character; -1 for an empty string.
BB_EXTENSION BB_CORE BBInt bb_CodePoint(BBString *string);
/// Makes the character that has a Unicode number; "" if the program's encoding lacks it.
BB_EXTENSION BB_CORE BBString *bb_FromCodePoint(BBInt code);
/// Converts a string from the program's encoding to UTF-8.
BB_EXTENSION BB_CORE BBString *bb_ToUTF8(BBString *string);
/// Converts UTF-8 to the program's encoding, with "?" for each character that it lacks.
BB_EXTENSION BB_CORE BBString *bb_FromUTF8(BBString *string);
/// The same as ToUTF8.
BB_EXTENSION BB_CORE BBString *bb_ConvertToUTF8(BBString *string);
/// The same as FromUTF8.
BB_EXTENSION BB_CORE BBString *bb_ConvertToANSI(BBString *string);
/// Whether a string's bytes are well-formed UTF-8.
BB_EXTENSION BB_CORE BBInt bb_IsValidUTF8String(BBString *string);
/// Like CharMid, but `start` is counted from 0.
BB_EXTENSION BB_CORE BBString *bb_Substr(BBString *string, BBInt start, BBInt count);

#endif
