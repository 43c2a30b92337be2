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

#endif
