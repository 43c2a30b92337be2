#include "blitz/platform/libraries.h"

#include "blitz/platform/files.h"

#include <dlfcn.h>

void *bb_library_open(const char *path, BBLibraryUse use) {
    return dlopen(path, RTLD_NOW | (use == BB_LIBRARY_EXPORTED ? RTLD_GLOBAL : 0));
}

void *bb_library_function(void *library, const char *name) {
    return dlsym(library, name);
}

const char *bb_library_error(void) {
    return dlerror();
}

bool bb_library_is_native(const char *path) {
    return bb_file_status(path).kind != BB_FILE_MISSING;
}

// Once open, a library answers to its name for all that need it. The machine's own comes first,
// because its graphics and sound drivers may need a newer one than the bundle has.
bool bb_libraries_provide(const char *folder) {
    char name[BB_NAME_SIZE], path[BB_PATH_SIZE + BB_NAME_SIZE];
    snprintf(path, sizeof path, "%s/order.txt", folder);
    FILE *order = bb_file_open(path, "r");
    if (!order) {
        return false;
    }
    while (fscanf(order, "%255s", name) == 1) {
        snprintf(path, sizeof path, "%s/%s", folder, name);
        if (!dlopen(name, RTLD_LAZY)) {
            dlopen(path, RTLD_LAZY);
        }
    }
    fclose(order);
    return true;
}
