// What a program can learn about its own mistakes, and how it words its crashes.
#ifndef BLITZ_COMMANDS_ERRORS_H
#define BLITZ_COMMANDS_ERRORS_H

#include "blitz/string.h"

/// Removes and gives the oldest mistake that the program has survived; "" if there is none.
BB_EXTENSION BB_CORE BBString *bb_ErrorLog(void);
/// The latest mistake that the program has survived, as "Command: text"; "" if there is none.
BB_EXTENSION BB_CORE BBString *bb_GetException(void);
/// Forgets what GetException gives.
BB_EXTENSION BB_CORE void bb_ClearException(void);
/// Makes room for a program's own lines in the report of a crash, and says if they hold macros.
BB_EXTENSION BB_PYTHON void bb_InitErrorMsgs(BBInt number, BBInt has_macros BB_DEFAULT(0));
/// Sets one of those lines, counted from 0.
BB_EXTENSION BB_PYTHON void bb_SetErrorMsg(BBInt index, BBString *message);
/// Ends the program with an error that consists of those lines.
BB_EXTENSION BB_PYTHON void bb_MemoryAccessViolation(void);

#endif
