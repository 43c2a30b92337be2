// What the bytes of a program's strings mean: BLITZLLVM_CODE_PAGE, else bb_encoding, else
// Windows-1252. Every encoding has ASCII, but a later byte of a character may look like ASCII too.
// Any thread may call these.
#ifndef BLITZ_ENCODING_H
#define BLITZ_ENCODING_H

#include "blitz/string.h"

enum {
    BB_LONGEST_CHARACTER = 4,
    BB_REPLACEMENT_CHARACTER = 0xFFFD,
};

// A byte that begins no character counts as one that is not valid, with the replacement's code.
typedef struct BBCharacter {
    int32_t code; // in Unicode
    int16_t length;
    bool valid;
} BBCharacter;

// Stops the program if its encoding is unknown. The others do so when they first need it.
void bb_encoding_require(void);
// False where Windows-1252 is only the default.
bool bb_encoding_is_declared(void);

// Returns the first character of `length` bytes, which are at least one.
BBCharacter bb_character_at(const char *bytes, size_t length);
BBCharacter bb_utf8_character_at(const char *bytes, size_t length);
// Writes a character and returns its length, which is 0 if the encoding lacks it.
int32_t bb_character_bytes(int32_t code, char *bytes);

// These two are for showing text. What cannot be converted becomes U+FFFD or a question mark.
BBString *bb_string_to_utf8(const BBString *string);
BBString *bb_string_from_utf8(const BBString *utf8);

// These two are for file names and other text that must lose nothing. Each part between slashes is
// converted whole, or else keeps its bytes; and what kept them on the way in keeps them going out.
BBString *bb_string_to_system(const char *bytes, size_t length);
BBString *bb_string_from_system(const char *bytes, size_t length);
// Returns how many of a program's bytes come before the first slash or backslash.
size_t bb_path_part_length(const char *bytes, size_t length);

bool bb_is_ascii(const char *bytes, size_t length);
bool bb_is_utf8(const char *bytes, size_t length);
// Like strncasecmp, which follows the locale: in a Turkish one, I is not the capital of i.
bool bb_ascii_matches(const char *left, const char *right, size_t most);

#endif
