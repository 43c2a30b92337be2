// The latest loads that gave 0, for the error that comes when a program uses such a 0.
#ifndef BLITZ_CORE_LOAD_FAILURES_H
#define BLITZ_CORE_LOAD_FAILURES_H

#include "blitz/handles.h"

enum {
    LOAD_FAILURES_TEXT_SIZE = 8192,
};

// Writes the clause that follows "its handle is 0", which is empty if no such load has failed.
void load_failures_describe(BBKind kind, char text[LOAD_FAILURES_TEXT_SIZE]);

#endif
