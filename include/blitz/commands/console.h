// Lines of text. They always reach stdout, and are drawn too once a graphics mode is set.
#ifndef BLITZ_COMMANDS_CONSOLE_H
#define BLITZ_COMMANDS_CONSOLE_H

#include "blitz/string.h"

/// Writes text at the cursor and stays on the line.
BB_CORE void bb_Write(BBString *string);
/// Writes text at the cursor and starts a new line.
BB_CORE void bb_Print(BBString *string BB_DEFAULT(""));
/// Reads a line from the window if there is one, else from stdin; "" once stdin has ended.
BB_CORE BBString *bb_Input(BBString *prompt BB_DEFAULT(""));
/// Moves the window's text cursor to a pixel.
BB_CORE void bb_Locate(BBInt x, BBInt y);

#endif
