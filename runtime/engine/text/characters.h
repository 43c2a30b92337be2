// Text as the program's bytes, and as code points.
#ifndef ENGINE_TEXT_CHARACTERS_H
#define ENGINE_TEXT_CHARACTERS_H

#include "blitz/memory.h"

typedef struct Text {
    const char *bytes;
    int32_t length;
} Text;

typedef struct Characters {
    const uint32_t *codes;
    int32_t count;
} Characters;

// All zeros is an empty one. It keeps its memory from one text to the next.
typedef struct DecodedText {
    BB_LIST(uint32_t) codes;
    BB_LIST(int32_t) starts; // in bytes: of each character, and then of the end
} DecodedText;

Characters characters_decode(DecodedText *decoded, Text text);

static inline Characters characters_between(Characters all, int32_t first, int32_t end) {
    return (Characters){all.codes + first, end - first};
}

// The caches take every digit for a zero, so that a number which changes is found again.
static inline uint32_t character_pattern(uint32_t code) {
    return code - '0' < 10 ? '0' : code;
}

#endif
