// Windows paths on a file system that minds case.
#ifndef BLITZ_PATHS_H
#define BLITZ_PATHS_H

#include "blitz/string.h"

// Returns the path to hand to the system. Both slashes separate. For each part an exact match
// wins, then one that ignores case; a part that does not exist stays as written.
BBString *bb_path_resolve(const BBString *path);
// Set while files are being saved on other threads. Waits if this is one, and returns whether it
// is.
extern bool (*bb_path_wait)(const char *path);
// Returns a folder as programs expect to be told it: with backslashes, and ending in one.
BBString *bb_path_of_folder(const char *folder);
// Returns the folder of the executable or, where blitzc runs the program itself, of its source.
const char *bb_path_of_program(void);

#endif
