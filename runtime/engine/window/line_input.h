// Input in a window.
#ifndef ENGINE_WINDOW_LINE_INPUT_H
#define ENGINE_WINDOW_LINE_INPUT_H

#include "blitz/string.h"

// Lets the user type a line at the cursor. `wait` passes a few milliseconds, and takes events.
BBString *line_input_read(bool (*wait)(void));

#endif
