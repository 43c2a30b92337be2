// Hearing of the names that any program adds to a folder.
#ifndef BLITZ_PLATFORM_WATCHING_H
#define BLITZ_PLATFORM_WATCHING_H

#include "blitz/base.h"

#ifndef BB_CFFI

// Returns the folder's number, which is the same by any path, and small; or -1 where the system
// would not tell of every name.
int32_t bb_folder_watch(const char *path);
// Passes each name that has come since the last call. Returns false if some were lost.
bool bb_folders_read_news(void (*visit)(int32_t folder, const char *name));
// Their numbers may then be given again.
void bb_folders_stop_watching(void);

#endif

#endif
