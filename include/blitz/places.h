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

typedef struct BBFunctionLines {
    const char *name;     // NULL for the main program
    const int32_t *lines; // those that have code
} BBFunctionLines;

// The code of one object file. Each list of marks ascends from offset 0.
typedef struct BBCodeUnit {
    const char *start;
    const BBFunctionLines *functions;
    const BBMark *function_marks; // indexes into `functions`
    // Which of the function's lines, from 1. Negative if approximate, and 0 for none.
    const BBMark *line_marks;
    uint32_t size, function_mark_count, line_mark_count;
} BBCodeUnit;

// Defined by the compiler, and ended by one without a start.
extern const BBCodeUnit bb_code_units[];

#endif
