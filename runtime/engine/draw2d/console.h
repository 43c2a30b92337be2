// Print, Write, Locate and Input on the front buffer.
#ifndef ENGINE_DRAW2D_CONSOLE_H
#define ENGINE_DRAW2D_CONSOLE_H

#include "blitz/string.h"

// Makes Print draw from now on. `catch_up` draws the lines that were printed before.
void console_start(bool catch_up);
void console_locate(BBInt x, BBInt y);
// Lets the user type a line at the cursor. There is a window.
BBString *console_read_line(void);

#endif
