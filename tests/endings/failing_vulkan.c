// Stands in for libvulkan.so.1. Once the file "lose" exists, the device is lost: the function that
// FAILING names is the first to say so, and from then on all the others here do too.
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    VK_ERROR_DEVICE_LOST = -4,
};

// Every function here takes at most six arguments, none of them a float.
typedef int Function(void *, void *, void *, void *, void *, void *);
typedef void *Finder(void *owner, const char *name);

static bool is_lost(const char *name) {
    static bool lost;
    return lost |= strcmp(name, getenv("FAILING")) == 0 && access("lose", F_OK) == 0;
}

#define EACH_FAILING(APPLY)                                                                        \
    APPLY(vkQueueSubmit)                                                                           \
    APPLY(vkWaitSemaphores) APPLY(vkAcquireNextImageKHR) APPLY(vkQueuePresentKHR)

#define DEFINE(name)                                                                               \
    static Function *real_##name;                                                                  \
    static int failing_##name(void *a, void *b, void *c, void *d, void *e, void *f) {              \
        return is_lost(#name) ? VK_ERROR_DEVICE_LOST : real_##name(a, b, c, d, e, f);              \
    }
EACH_FAILING(DEFINE)

static Finder *real_device_finder;

static void *find_for_device(void *device, const char *wanted) {
    void *real = real_device_finder(device, wanted);
#define REPLACE(name)                                                                              \
    if (real && strcmp(wanted, #name) == 0) {                                                      \
        real_##name = real;                                                                        \
        return failing_##name;                                                                     \
    }
    EACH_FAILING(REPLACE)
    return real;
}

void *vkGetInstanceProcAddr(void *instance, const char *wanted) {
    Finder *find = dlsym(dlopen(REAL_LOADER, RTLD_NOW | RTLD_DEEPBIND), "vkGetInstanceProcAddr");
    if (strcmp(wanted, "vkGetDeviceProcAddr") == 0) {
        real_device_finder = find(instance, wanted);
        return find_for_device;
    }
    return find(instance, wanted);
}
