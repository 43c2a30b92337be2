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

// Stands for the NULL that a fresh variable holds. Only the program's own thread may use it.
extern BBString bb_string_empty;

// Returns a string whose bytes the caller is to fill in. A length past 2 GB is a runtime error.
BBString *bb_string_allocate(int64_t length);
BBString *bb_string_new(const char *bytes, int32_t length);
// Allocates nothing. Only the program's own thread may use it.
BBString *bb_string_of_byte(uint8_t byte);
BBString *bb_string_from_c(const char *text);
// Returns its argument.
BBString *bb_string_retain(BBString *string);
// Accepts NULL.
void bb_string_release(BBString *string);
// Frees a string whose last reference is gone.
void bb_string_free(BBString *string);

enum {
    BB_NOTED_STRINGS = 4,
};

// Strings of over 64 bytes about which something is remembered. One that is freed becomes NULL.
extern const BBString *bb_noted_strings[BB_NOTED_STRINGS];

// Orders bytewise, like memcmp.
BBInt bb_string_compare(const BBString *left, const BBString *right);

enum {
    BB_JOIN_MAX_PARTS = 32,
};

// Returns `count` parts end to end. Releases `replaced`, which is the old value of the variable
// that gets the result, or NULL; and releases part i where bit i of `owned` is set. Where that
// leaves the first part to nobody else it grows in place, which makes `s = s + x` linear.
BBString *bb_string_join(BBString *replaced, BBString *const *parts, int32_t count, uint32_t owned);

// How many strings this thread has made and not freed.
int32_t bb_string_count(void);

#endif
