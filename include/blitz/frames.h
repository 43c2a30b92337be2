// Where in its source the program is. Generated code keeps this up; errors report it.
//
// A line is counted through the whole program: each file's lines follow those of the file before.
#ifndef BLITZ_FRAMES_H
#define BLITZ_FRAMES_H

#include "blitz/base.h"

typedef struct BBSourceFile {
    const char *name;
    int32_t lines_before;
} BBSourceFile;

// A running function. Only a debug build keeps these.
typedef struct BBFrame {
    struct BBFrame *caller;
    const char *function; // NULL for the main program
    int32_t line;
} BBFrame;

// Defined by the compiler: in order, and ended by one without a name.
extern const BBSourceFile bb_source_files[];

extern _Thread_local BBFrame *bb_frame;

// Returns the line of a pending Gosub, the latest at depth 0; or 0, as always in a release build.
int32_t bb_gosub_line(int32_t depth);

#endif
