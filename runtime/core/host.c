#include "blitz/host.h"

#include "blitz/paths.h"
#include "blitz/program.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

void *(*bb_host_find_function)(const char *module, const char *name);

const char *bb_installed_path(const char *path) {
    char *absolute;
    if (path[0] == '/' || asprintf(&absolute, "%s/%s", bb_path_of_program(), path) < 0) {
        return path;
    }
    return absolute;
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
    static char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", bb_installed_path(folder), name);
    return path;
}

static FILE *open_in(const char *folder, const char *name) {
    const char *path = path_in(folder, name);
    FILE *file = fopen(path, "r");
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
    char name[NAME_MAX + 1];
    FILE *order = open_in(bb_installation.bundled_libraries, "order.txt");
    while (fscanf(order, "%255s", name) == 1) {
        if (!dlopen(name, RTLD_LAZY)) {
            dlopen(path_in(bb_installation.bundled_libraries, name), RTLD_LAZY);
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
    // Global, because extension modules look for Python's symbols in the process.
    if (!dlopen(bb_installed_path(bb_installation.libpython), RTLD_NOW | RTLD_GLOBAL)) {
        if (is_bundled()) {
            fail_for_want_of(dlerror());
        }
        bb_fail("the Python library that this program was built with is gone (%s)\n"
                "On Debian or Ubuntu: apt install libpython3-dev",
                dlerror());
    }
    void *library =
        dlopen(path_in(bb_installation.native_folder, "lib/libblitzembed.so"), RTLD_NOW);
    void (*start)(void) = library ? dlsym(library, "bb_embed_python") : NULL;
    if (!start) {
        fail_for_want_of(dlerror());
    }
    start();
}

void *bb_host_function(const char *module, const char *name) {
    if (!bb_host_find_function) {
        start_host();
    }
    return bb_host_find_function(module, name);
}
