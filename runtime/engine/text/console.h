// Print, Write and Locate on the front buffer.
#ifndef ENGINE_TEXT_CONSOLE_H
#define ENGINE_TEXT_CONSOLE_H

#include "blitz/canvas.h"
#include "blitz/string.h"

// Scrolls so that the cursor's line fits, and returns the front buffer, to draw on.
BBCanvas *console_make_room(void);
void console_draw(BBString *string, bool end_line);
void console_locate(BBInt x, BBInt y);
// Forgets what was printed before Print could draw. `catch_up` draws it first.
void console_end_backlog(bool catch_up);

#endif
