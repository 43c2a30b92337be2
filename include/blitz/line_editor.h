// The line that Input lets the user type in a window.
#ifndef BLITZ_LINE_EDITOR_H
#define BLITZ_LINE_EDITOR_H

#include "blitz/string.h"

// Returns the line after what GetKey gave. `caret` counts the bytes before it, and is moved.
BB_PYTHON BBString *bb_edit_line(BBString *line, int32_t *caret, int32_t key);
BB_PYTHON BBString *bb_paste_into_line(BBString *line, int32_t *caret, BBString *pasted);

#endif
