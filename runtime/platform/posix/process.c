#include "blitz/platform/process.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

char **bb_process_begin(int *count, char **of_main) {
    (void)count;
    return of_main;
}

const char *bb_process_name(void) {
    return program_invocation_name;
}

char *bb_process_executable(void) {
    return realpath("/proc/self/exe", NULL);
}

const char *bb_variable(const char *name) {
    return getenv(name);
}

char *const *bb_variables(void) {
    static char *const none[] = {NULL};
    return environ ? environ : none;
}

void bb_variable_set(const char *name, const char *value) {
    if (value) {
        setenv(name, value, true);
    } else {
        unsetenv(name);
    }
}

static const struct utsname *machine(void) {
    static struct utsname names;
    uname(&names);
    return &names;
}

const char *bb_system_name(void) {
    return machine()->sysname;
}

const char *bb_processor_name(void) {
    return machine()->machine;
}

static bool is_set(const char *name) {
    const char *value = getenv(name);
    return value && *value;
}

const char *bb_system_folder(BBSystemFolder which) {
    if (which != BB_TEMPORARY_FOLDER) {
        return NULL;
    }
    return is_set("TMPDIR") ? getenv("TMPDIR") : P_tmpdir;
}

bool bb_has_desktop(void) {
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

void bb_alert(const char *text) {
    (void)text;
}

static void call_hook(int status, void *hook) {
    ((void (*)(int))hook)(status & 0xFF);
}

void bb_catch_exit(void (*hook)(int status)) {
    on_exit(call_hook, hook);
}

void bb_keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}
