// Blitz strings: reference-counted runs of bytes.
//
// A command borrows its string arguments, which are never NULL, and returns a reference that the
// caller owns.
#ifndef BLITZ_STRING_H
#define BLITZ_STRING_H

#include "blitz/base.h"

typedef struct BBString {
    int32_t references;
    int32_t length;
    int32_t capacity;
    char bytes[]; // followed by a zero byte, for the C library's sake
} BBString;

BBString *bb_string_new(const char *bytes, int32_t length);
BBString *bb_string_from_c(const char *text);
// Returns its argument.
BBString *bb_string_retain(BBString *string);
void bb_string_release(BBString *string);

#endif
