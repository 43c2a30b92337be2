#include "blitz/host.h"

#include "blitz/paths.h"
#include "blitz/platform/files.h"
#include "blitz/platform/libraries.h"
#include "blitz/program.h"

#include <string.h>

void *(*bb_host_find_function)(const char *module, const char *name);

const char *bb_installed_path(const char *path) {
    return bb_path_from(bb_path_of_program(), path);
}

static bool is_bundled(void) {
    return *bb_installation.bundled_libraries;
}

static BB_NORETURN void fail_for_want_of(const char *what) {
    if (is_bundled()) {
        bb_fail("this program needs the whole of the folder that it came in (%s)", what);
    }
    bb_fail("the blitzc installation that built this program is gone (%s)\n"
            "Build the program again, or ship it with --bundle.",
            what);
}

static const char *path_in(const char *folder, const char *name) {
    return bb_path_from(bb_installed_path(folder), name);
}

static FILE *open_in(const char *folder, const char *name) {
    const char *path = path_in(folder, name);
    FILE *file = bb_file_open(path, "r");
    if (!file) {
        fail_for_want_of(path);
    }
    return file;
}

static void check_fingerprint(void) {
    char fingerprint[128];
    FILE *file = open_in(bb_installation.native_folder, "fingerprint.txt");
    if (!fgets(fingerprint, sizeof fingerprint, file) ||
        strcmp(fingerprint, bb_installation.fingerprint) != 0) {
        bb_fail("the blitzc installation that built this program has changed (%s)\n"
                "Build the program again.",
                bb_installation.native_folder);
    }
    fclose(file);
}

// Once open, a library answers to its name for all that need it. The machine's own comes first,
// because its graphics and sound drivers may need a newer one than the bundle has.
static void open_bundled_libraries(void) {
    char name[BB_NAME_SIZE];
    FILE *order = open_in(bb_installation.bundled_libraries, "order.txt");
    while (fscanf(order, "%255s", name) == 1) {
        if (!bb_library_open(name, BB_LIBRARY_DEPENDENCY)) {
            bb_library_open(path_in(bb_installation.bundled_libraries, name),
                            BB_LIBRARY_DEPENDENCY);
        }
    }
    fclose(order);
}

// Python is opened rather than linked, so that a program starts, and may finish, without it.
static void start_host(void) {
    check_fingerprint();
    if (is_bundled()) {
        open_bundled_libraries();
    }
    // Exported, because extension modules look for Python's symbols in the process.
    if (!bb_library_open(bb_installed_path(bb_installation.libpython), BB_LIBRARY_EXPORTED)) {
        if (is_bundled()) {
            fail_for_want_of(bb_library_error());
        }
        bb_fail("the Python library that this program was built with is gone (%s)\n"
                "On Debian or Ubuntu: apt install libpython3-dev",
                bb_library_error());
    }
    void *library = bb_library_open(
        path_in(bb_installation.native_folder, "lib/libblitzembed" BB_LIBRARY_SUFFIX),
        BB_LIBRARY_OWN);
    void (*start)(void) = library ? bb_library_function(library, "bb_embed_python") : NULL;
    if (!start) {
        fail_for_want_of(bb_library_error());
    }
    start();
}

void *bb_host_function(const char *module, const char *name) {
    if (!bb_host_find_function) {
        start_host();
    }
    return bb_host_find_function(module, name);
}
