// Shared libraries, which stay open for good.
#ifndef BLITZ_PLATFORM_LIBRARIES_H
#define BLITZ_PLATFORM_LIBRARIES_H

#include "blitz/base.h"

#ifndef BB_CFFI

#define BB_LIBRARY_PREFIX "lib"
#define BB_LIBRARY_SUFFIX ".so"

typedef enum BBLibraryUse {
    BB_LIBRARY_OWN,        // its functions are looked up
    BB_LIBRARY_DEPENDENCY, // it answers to its name for libraries that are opened later
    BB_LIBRARY_EXPORTED,   // those also find its functions without naming it
} BBLibraryUse;

// Takes a path, or a name among the system's libraries. This and the next return NULL on failure.
void *bb_library_open(const char *path, BBLibraryUse use);
void *bb_library_function(void *library, const char *name);
// Says why the latest of them failed.
const char *bb_library_error(void);

#endif

#endif
