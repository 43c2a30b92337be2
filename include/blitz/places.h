// From an address in generated code to its place in the source.
#ifndef BLITZ_PLACES_H
#define BLITZ_PLACES_H

#include "blitz/base.h"

typedef struct BBPlace {
    int32_t line;         // counted through the whole program, as in frames.h
    const char *function; // the innermost, even if it was inlined; NULL for the main program
    // The optimiser has moved the instruction out of a loop, or made one of several. The line is
    // then that of the code which follows it.
    bool is_approximate;
} BBPlace;

// Returns false outside generated code, and in its helpers that stand for no line. Pass a return
// address less one. A debug build gives the place of bb_frame. Safe in a signal handler.
bool bb_place_of(uintptr_t address, BBPlace *place);

// Holds from `offset` bytes into a unit's code up to the next mark.
typedef struct BBMark {
    uint32_t offset;
    int32_t value;
} BBMark;

// The code of one object file. Each list of marks ascends from offset 0.
typedef struct BBCodeUnit {
    const char *start;
    const BBMark *lines;     // negative if approximate, and 0 for none
    const BBMark *functions; // offsets into bb_function_names
    uint32_t size, line_count, function_count;
} BBCodeUnit;

#ifndef BB_CFFI
// Defined by the compiler. The last unit has no start, and the main program's name is empty.
extern const BBCodeUnit bb_code_units[];
extern const char bb_function_names[];
#endif

#endif
