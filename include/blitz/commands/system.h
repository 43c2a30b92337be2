// The program, its surroundings and the time.
#ifndef BLITZ_COMMANDS_SYSTEM_H
#define BLITZ_COMMANDS_SYSTEM_H

#include "blitz/string.h"

/// Ends the program.
BB_CORE void bb_End(void);
/// Under -d, notes the place on stderr and halts in a debugger if one is attached.
BB_CORE void bb_Stop(void);
/// Ends the program with an error message and exit status 1.
BB_CORE void bb_RuntimeError(BBString *message);
/// Under -d, writes a line to stderr.
BB_CORE void bb_DebugLog(BBString *text);
/// Under -d, writes to stderr how many strings and objects there are.
BB_CORE void bb_RuntimeStats(void);
/// Sets the window's title.
BB_CORE void bb_AppTitle(BBString *title, BBString *close_prompt BB_DEFAULT(""));
/// Gives the program's arguments, with quotes around any that holds a blank.
BB_CORE BBString *bb_CommandLine(void);
/// Gives the property "os", "cpu", "appdir", "tempdir", "windowsdir", "systemdir" or "apphwnd".
BB_CORE BBString *bb_SystemProperty(BBString *property);
/// Gives an environment variable, or ""; an exact name wins over one in another case.
BB_CORE BBString *bb_GetEnv(BBString *env_var);
/// Sets an environment variable for this program and those that it starts; "" removes it.
BB_CORE void bb_SetEnv(BBString *env_var, BBString *value);
/// The system's folder for this user's saves of a game, made if need be and ending in a slash.
BB_EXTENSION BB_PYTHON BBString *bb_SaveFolder(BBString *name);
/// Starts a program, or opens a document or web address, without waiting and without a shell.
BB_PYTHON void bb_ExecFile(BBString *command);
/// Calls `int function(void *in, int in_size, void *out, int out_size)` in a shared library.
BB_CORE BBInt bb_CallDLL(BBString *dll_name, BBString *func_name,
                         BBBankHandle in_bank BB_DEFAULT(0), BBBankHandle out_bank BB_DEFAULT(0));
/// Lets go of an object that a Python function of a .decls file has given. 0 does nothing.
BB_EXTENSION BB_PYTHON void bb_FreePythonObject(BBInt object);

/// Counts milliseconds from an arbitrary moment.
BB_CORE BBInt bb_MilliSecs(void);
/// Counts microseconds, from a start that is not fixed. It never wraps or goes back.
BB_EXTENSION BB_CORE BBULong bb_Microseconds(void);
/// Waits.
BB_CORE void bb_Delay(BBInt millisecs);
/// Makes a timer that ticks every 1000 / `hertz` whole milliseconds.
BB_CORE BBTimerHandle bb_CreateTimer(BBInt hertz);
/// Waits for a tick unless one is due, and returns the number of ticks since the last wait.
BB_CORE BBInt bb_WaitTimer(BBTimerHandle timer);
/// Frees a timer.
BB_CORE void bb_FreeTimer(BBTimerHandle timer);
/// Gives the local date, like "07 Mar 2004".
BB_CORE BBString *bb_CurrentDate(void);
/// Gives the local time, like "21:05:09".
BB_CORE BBString *bb_CurrentTime(void);

#endif
