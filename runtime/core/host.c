#include "blitz/host.h"

#include "blitz/embedding.h"
#include "blitz/paths.h"
#include "blitz/platform/files.h"
#include "blitz/platform/libraries.h"
#include "blitz/platform/process.h"
#include "blitz/program.h"

#include <string.h>

void *(*bb_host_find_function)(const char *module, const char *name);
bool bb_host_is_starting;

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

static void check_fingerprint(void) {
    char fingerprint[128];
    const char *path = path_in(bb_installation.native_folder, "fingerprint.txt");
    FILE *file = bb_file_open(path, "r");
    if (!file) {
        fail_for_want_of(path);
    }
    if (!fgets(fingerprint, sizeof fingerprint, file) ||
        strcmp(fingerprint, bb_installation.fingerprint) != 0) {
        bb_fail("the blitzc installation that built this program has changed (%s)\n"
                "Build the program again.",
                bb_installation.native_folder);
    }
    fclose(file);
}

// Python is opened rather than linked, so that a program starts, and may finish, without it.
static void start_host(void) {
    check_fingerprint();
    const char *libraries = bb_installed_path(bb_installation.bundled_libraries);
    if (is_bundled() && !bb_libraries_provide(libraries)) {
        fail_for_want_of(libraries);
    }
    // Exported, because extension modules look for Python's symbols in the process.
    if (!bb_library_open(bb_installed_path(bb_installation.libpython), BB_LIBRARY_EXPORTED)) {
        if (is_bundled()) {
            fail_for_want_of(bb_library_error());
        }
        bb_fail("the Python library that this program was built with is gone (%s)\n"
                "Install that Python again, or build the program again.",
                bb_library_error());
    }
    void *library = bb_library_open(
        path_in(bb_installation.native_folder, "lib/libblitzembed" BB_LIBRARY_SUFFIX),
        BB_LIBRARY_OWN);
    typeof(bb_embed_python) *start =
        library ? bb_library_function(library, "bb_embed_python") : NULL;
    if (!start) {
        fail_for_want_of(bb_library_error());
    }
    // Loading a picture takes and frees some megabytes. Faulting them in again each time would take
    // longer than decoding most formats.
    bb_keep_freed_memory();
    start(&(BBEmbedding){
        .python = bb_installed_path(bb_installation.python),
        .native_folder = bb_installed_path(bb_installation.native_folder),
        .is_bundled = is_bundled(),
        .folder_alias = bb_folder_alias,
        .fail = bb_fail,
    });
}

void *bb_host_function(const char *module, const char *name) {
    if (!bb_host_find_function) {
        bb_host_is_starting = true;
        start_host();
        bb_host_is_starting = false;
    }
    return bb_host_find_function(module, name);
}
