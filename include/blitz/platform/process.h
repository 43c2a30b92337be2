// The process and the machine that it runs on. Text is the system's: see bb_string_to_system.
#ifndef BLITZ_PLATFORM_PROCESS_H
#define BLITZ_PLATFORM_PROCESS_H

#include "blitz/base.h"

#ifndef BB_CFFI

// Comes before all else. Takes the arguments of main, and returns them whole.
char **bb_process_begin(int *count, char **of_main);
// The name that it was started under.
const char *bb_process_name(void);
// Returns a path from the root, to be freed; or NULL.
char *bb_process_executable(void);

// Returns a variable of the environment, or NULL.
const char *bb_variable(const char *name);
// Returns every "name=value", and then NULL.
char *const *bb_variables(void);
// NULL removes it.
void bb_variable_set(const char *name, const char *value);

const char *bb_system_name(void);
const char *bb_processor_name(void);

typedef enum BBSystemFolder {
    BB_TEMPORARY_FOLDER,
    BB_WINDOWS_FOLDER,
    BB_WINDOWS_SYSTEM_FOLDER,
    BB_SYSTEM_FOLDER_COUNT,
} BBSystemFolder;

// NULL if this system has none.
const char *bb_system_folder(BBSystemFolder which);
// Whether the user's session offers a place for windows.
bool bb_has_desktop(void);
// Shows an error in a dialog and waits for the user, if the system has one of its own.
void bb_alert(const char *text);

// Calls `hook`, which does not return, if a library calls exit.
void bb_catch_exit(void (*hook)(int status));
// Tells malloc to keep some freed megabytes rather than hand them back to the system.
void bb_keep_freed_memory(void);

#endif

#endif
