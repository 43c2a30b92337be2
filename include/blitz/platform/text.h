// The system's knowledge of characters and numerals. None of it follows the player's locale.
#ifndef BLITZ_PLATFORM_TEXT_H
#define BLITZ_PLATFORM_TEXT_H

#include "blitz/base.h"

#ifndef BB_CFFI

enum {
    BB_CHARSET_INVALID = -1,
    BB_CHARSET_INCOMPLETE = -2,
};

// Chooses the encoding, once. `name` has only capitals and digits, like "CP1251" or "KOI8R".
bool bb_charset_open(const char *name);
// How a user gets an encoding that could not be opened.
extern const char bb_charset_advice[];
// Returns the character that is exactly these bytes.
int32_t bb_charset_decode(const char *bytes, size_t length);
// Returns how many bytes it wrote; 0 if there is no such character.
int32_t bb_charset_encode(int32_t code, char *bytes, size_t room);

int32_t bb_unicode_upper(int32_t code);
int32_t bb_unicode_lower(int32_t code);

// strtod, with a point for the decimal sign.
double bb_parse_decimal(const char *text);
// Returns where `wanted` first occurs in `bytes`, or NULL.
const char *bb_find_bytes(const char *bytes, size_t length, const char *wanted,
                          size_t wanted_length);

#endif

#endif
