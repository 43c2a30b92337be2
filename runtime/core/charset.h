// The system's knowledge of characters: all that a port has to replace.
#ifndef CORE_CHARSET_H
#define CORE_CHARSET_H

#include "blitz/base.h"

enum {
    CHARSET_INVALID = -1,
    CHARSET_INCOMPLETE = -2,
};

// Chooses the encoding, once. `name` has only capitals and digits, like "CP1251" or "KOI8R".
bool charset_open(const char *name);
// Returns the character that is exactly these bytes.
int32_t charset_decode(const char *bytes, size_t length);
// Returns how many bytes it wrote, at most BB_LONGEST_CHARACTER; 0 if there is no such character.
int32_t charset_encode(int32_t code, char *bytes);

// Unicode's own letter case, the same in every language.
int32_t charset_upper(int32_t code);
int32_t charset_lower(int32_t code);

#endif
