#include "blitz/platform/libraries.h"

#include <dlfcn.h>

void *bb_library_open(const char *path, BBLibraryUse use) {
    static const int flags[] = {
        [BB_LIBRARY_OWN] = RTLD_NOW,
        [BB_LIBRARY_DEPENDENCY] = RTLD_LAZY,
        [BB_LIBRARY_EXPORTED] = RTLD_NOW | RTLD_GLOBAL,
    };
    return dlopen(path, flags[use]);
}

void *bb_library_function(void *library, const char *name) {
    return dlsym(library, name);
}

const char *bb_library_error(void) {
    return dlerror();
}
