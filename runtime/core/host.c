#include "blitz/host.h"

#include "blitz/program.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

void *(*bb_host_find_function)(const char *module, const char *name);

// Python is opened rather than linked, so that a program starts, and may finish, without it.
static void start_host(void) {
    // Global, because extension modules look for Python's symbols in the process.
    if (!dlopen(bb_installation.libpython, RTLD_NOW | RTLD_GLOBAL)) {
        bb_fail("this program needs Python's shared library: %s\n"
                "On Debian or Ubuntu: apt install libpython3-dev",
                dlerror());
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/libblitzembed.so", bb_installation.native_folder);
    void *library = dlopen(path, RTLD_NOW);
    void (*start)(void) = library ? dlsym(library, "bb_embed_python") : NULL;
    if (!start) {
        bb_fail("the blitzc installation that built this program is gone; build it again (%s)",
                dlerror());
    }
    start();
}

void *bb_host_function(const char *module, const char *name) {
    if (!bb_host_find_function) {
        start_host();
    }
    return bb_host_find_function(module, name);
}
