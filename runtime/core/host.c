#include "blitz/host.h"

#include "blitz/paths.h"
#include "blitz/program.h"

#include <dirent.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

void *(*bb_host_find_function)(const char *module, const char *name);

const char *bb_installed_path(const char *path) {
    char *absolute;
    if (path[0] == '/' || asprintf(&absolute, "%s/%s", bb_path_of_program(), path) < 0) {
        return path;
    }
    return absolute;
}

// Once open, they answer to their names wherever Python's modules would look for them.
static void open_bundled_libraries(void) {
    const char *path = bb_installed_path(bb_installation.bundled_libraries);
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        char library[2 * PATH_MAX];
        snprintf(library, sizeof library, "%s/%s", path, entry->d_name);
        if (entry->d_name[0] != '.') {
            dlopen(library, RTLD_LAZY);
        }
    }
    if (folder) {
        closedir(folder);
    }
}

static BB_NORETURN void fail_to_open(const char *remedy) {
    if (*bb_installation.bundled_libraries) {
        bb_fail("this program needs the whole of the folder that it came in (%s)", dlerror());
    }
    bb_fail("the blitzc installation that built this program is gone or has changed (%s)\n%s",
            dlerror(), remedy);
}

// Python is opened rather than linked, so that a program starts, and may finish, without it.
static void start_host(void) {
    if (*bb_installation.bundled_libraries) {
        open_bundled_libraries();
    }
    // Global, because extension modules look for Python's symbols in the process.
    if (!dlopen(bb_installed_path(bb_installation.libpython), RTLD_NOW | RTLD_GLOBAL)) {
        fail_to_open("It needs Python's shared library. On Debian or Ubuntu: "
                     "apt install libpython3-dev");
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/libblitzembed.so",
             bb_installed_path(bb_installation.native_folder));
    void *library = dlopen(path, RTLD_NOW);
    void (*start)(void) = library ? dlsym(library, "bb_embed_python") : NULL;
    if (!start) {
        fail_to_open("Build the program again, or ship it with --bundle.");
    }
    start();
}

void *bb_host_function(const char *module, const char *name) {
    if (!bb_host_find_function) {
        start_host();
    }
    return bb_host_find_function(module, name);
}
