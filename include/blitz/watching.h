// What a --watch build needs to take patches while it runs.
#ifndef BLITZ_WATCHING_H
#define BLITZ_WATCHING_H

#include "blitz/frames.h"

// Generated code calls this as it starts, and wherever a main loop waits.
void bb_watch_poll(void);
extern bool bb_is_watched;

// Applies what has changed. `frame` is the innermost.
BB_PYTHON void bb_apply_changes(const BBFrame *frame);

// A patch sets this, to take the place of bb_source_files: it has moved the lines of older code.
extern const BBSourceFile *bb_moved_lines;

#endif
