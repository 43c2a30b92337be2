// Shared libraries, which stay open for good.
#ifndef BLITZ_PLATFORM_LIBRARIES_H
#define BLITZ_PLATFORM_LIBRARIES_H

#include "blitz/base.h"

#ifndef BB_CFFI

#define BB_LIBRARY_PREFIX "lib"
#ifdef _WIN32
#define BB_LIBRARY_SUFFIX ".dll"
#else
#define BB_LIBRARY_SUFFIX ".so"
#endif

typedef enum BBLibraryUse {
    BB_LIBRARY_OWN,      // its functions are looked up
    BB_LIBRARY_EXPORTED, // libraries that are opened later find them without naming it
} BBLibraryUse;

// Takes a path, or a name among the system's libraries. This and the next return NULL on failure.
void *bb_library_open(const char *path, BBLibraryUse use);
void *bb_library_function(void *library, const char *name);
// Says why the latest of them failed.
const char *bb_library_error(void);
// Whether a file with a library's name is meant for this system, and is no DLL from Blitz3D's time.
bool bb_library_is_native(const char *path);
// Lets libraries that are opened later find those in a bundle's folder. False if it is not there.
bool bb_libraries_provide(const char *folder);

#endif

#endif
