// Where in its source the program is. Generated code keeps this up; errors report it.
//
// A line is counted through the whole program: each file's lines follow those of the file before.
#ifndef BLITZ_FRAMES_H
#define BLITZ_FRAMES_H

#include "blitz/base.h"

// A file, or after a patch a stretch of one.
typedef struct BBSourceFile {
    const char *name;
    int32_t lines_before;
    int32_t skipped; // how many of the file's lines precede the stretch
} BBSourceFile;

// A running function. Only builds with -d or --watch keep these.
typedef struct BBFrame {
    struct BBFrame *caller;
    const char *function; // NULL for the main program
    int32_t line;
} BBFrame;

// Defined by the compiler: in order, and ended by one without a name.
extern const BBSourceFile bb_source_files[];

extern _Thread_local BBFrame *bb_frame;

void bb_frame_enter(BBFrame *frame, const char *function, int32_t line);
void bb_frame_leave(const BBFrame *frame);

// Programs that leave subroutines by Goto pile up returns. Blitz3D's stack held a quarter million.
enum {
    BB_MAX_GOSUBS = 1 << 22,
};

// The Gosubs that wait for a Return.
typedef struct BBGosubs {
    int32_t count;
    int32_t lines[BB_MAX_GOSUBS]; // oldest first; kept along with frames
} BBGosubs;

extern BBGosubs bb_gosubs;

#endif
