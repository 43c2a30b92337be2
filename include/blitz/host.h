// The way from generated code and C into the Python host, which starts on first need.
#ifndef BLITZ_HOST_H
#define BLITZ_HOST_H

#include "blitz/base.h"

// Returns the address of the function `name` of the module blitzrt.<module>, whose type is
// declared as `BB_PYTHON ... bb_<name>(...)`. Callers keep the result.
void *bb_host_function(const char *module, const char *name);

// The function `name` of blitzrt.hooks.<module>: BB_HOOK(canvas, copy_canvas)(source, ...).
#define BB_HOOK(module, name)                                                                      \
    ({                                                                                             \
        static bb_##name *function;                                                                \
        function ? function : (function = bb_host_function("hooks." #module, #name));              \
    })

// Stays true if the host fails to start.
extern bool bb_host_is_starting;
// Set by the host as it starts.
extern void *(*bb_host_find_function)(const char *module, const char *name);

#endif
