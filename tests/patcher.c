// Preloaded into a program, this runs the Python code in HOST_PATCH as the host starts, so that a
// test can stand in for a card that this computer does not have.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

void *PyImport_ImportModule(const char *name) {
    void *(*import)(const char *) = dlsym(RTLD_NEXT, "PyImport_ImportModule");
    void *module = import(name);
    static int patched;
    if (strcmp(name, "importlib") == 0 && !patched++) {
        int (*run)(const char *) = dlsym(RTLD_DEFAULT, "PyRun_SimpleString");
        if (run(getenv("HOST_PATCH")) != 0) {
            abort();
        }
    }
    return module;
}
