// Windows paths on a file system that minds case.
#ifndef BLITZ_PATHS_H
#define BLITZ_PATHS_H

#include "blitz/string.h"

// Returns the path to hand to the system. Both slashes separate. For each part its very bytes win,
// then its characters, then either in another case; a part that does not exist is only converted.
BBString *bb_path_resolve(const BBString *path);
// Set while files are being saved on other threads. Waits if this is one, and returns whether it
// is.
extern bool (*bb_path_wait)(const char *path);
// Returns a path of the system's, seen from `folder`, as a string that resolves to it again.
BBString *bb_path_for_program(const char *folder, const char *path);
// Orders two of the system's names as NTFS does, to which letter case makes no difference.
int bb_path_compare_names(const char *left, const char *right);
// Returns a folder as programs expect to be told it: with backslashes, and ending in one.
BBString *bb_path_of_folder(const char *folder);
// Returns the path of the executable or, where blitzc runs the program itself, of its source.
const char *bb_program_file(void);
// Returns the folder of that.
const char *bb_path_of_program(void);
// Returns a copy, for good, of one of the system's paths, with `folder` before it if it is
// relative.
const char *bb_path_from(const char *folder, const char *path);

#endif
