#include "blitz/platform/process.h"

#include "console.h"
#include "wide.h"

#include <corecrt_startup.h>
#include <stdlib.h>

static char **arguments;
// Kept here in UTF-8, so that a value stays where it is, and keeps its very bytes.
static char **variables;
static size_t variable_count;

static void add_variable(char *entry) {
    variables = realloc(variables, (variable_count + 2) * sizeof *variables);
    variables[variable_count] = entry;
    variable_count += entry != NULL;
    variables[variable_count] = NULL;
}

static void read_variables(void) {
    wchar_t *entries = GetEnvironmentStringsW();
    add_variable(NULL);
    for (const wchar_t *entry = entries; *entry; entry += wcslen(entry) + 1) {
        add_variable(narrow(entry));
    }
    FreeEnvironmentStringsW(entries);
}

// Those of main have lost all that is not in the system's code page. CommandLineToArgvW would load
// shell32.dll and with it user32.dll, which console programs start without.
char **bb_process_begin(int *count, char **of_main) {
    (void)of_main;
    // Or Windows shows dialogs of its own, for a bad DLL or a drive without a disk.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    console_open();
    read_variables();
    _configure_wide_argv(_crt_argv_unexpanded_arguments);
    *count = __argc;
    arguments = calloc(*count + 1, sizeof *arguments);
    for (int index = 0; index < *count; index++) {
        arguments[index] = narrow(__wargv[index]);
    }
    return arguments;
}

const char *bb_process_name(void) {
    return arguments[0];
}

char *bb_process_executable(void) {
    WidePath path;
    return GetModuleFileNameW(NULL, path.text, BB_PATH_SIZE) ? narrow_path(path.text) : NULL;
}

static char **entry_of(const char *name) {
    size_t length = strlen(name);
    char **entry = variables;
    while (*entry && (!length || _strnicmp(*entry, name, length) || (*entry)[length] != '=')) {
        entry++;
    }
    return entry;
}

const char *bb_variable(const char *name) {
    const char *entry = *entry_of(name);
    return entry ? entry + strlen(name) + 1 : NULL;
}

char *const *bb_variables(void) {
    return variables;
}

void bb_variable_set(const char *name, const char *value) {
    if (!*name || strchr(name, '=')) {
        return;
    }
    char **older = entry_of(name);
    if (*older) {
        *older = variables[--variable_count];
        variables[variable_count] = NULL;
    }
    char *entry = malloc(strlen(name) + (value ? strlen(value) : 0) + sizeof "=");
    sprintf(entry, "%s=%s", name, value ? value : "");
    wchar_t *wide = widen(entry);
    _wputenv(wide);
    free(wide);
    if (value) {
        add_variable(entry);
    } else {
        free(entry);
    }
}

const char *bb_system_name(void) {
    return "Windows";
}

const char *bb_processor_name(void) {
    return "x86_64";
}

const char *bb_system_folder(BBSystemFolder which) {
    static char *known[BB_SYSTEM_FOLDER_COUNT];
    if (!known[which]) {
        WidePath path = {0};
        if (which == BB_TEMPORARY_FOLDER) {
            GetTempPathW(BB_PATH_SIZE, path.text);
        } else if (which == BB_WINDOWS_FOLDER) {
            GetWindowsDirectoryW(path.text, BB_PATH_SIZE);
        } else {
            GetSystemDirectoryW(path.text, BB_PATH_SIZE);
        }
        known[which] = narrow_path(path.text);
    }
    return known[which];
}

bool bb_has_desktop(void) {
    return true;
}

// user32.dll is not linked, so that console programs start without it.
void bb_alert(const char *text) {
    HMODULE user = LoadLibraryExW(L"user32.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    typeof(MessageBoxW) *show = (void *)GetProcAddress(user, "MessageBoxW");
    if (show) {
        show(NULL, widen(text), NULL, MB_ICONERROR | MB_SETFOREGROUND);
    }
}

static void (*exit_hook)(int status);

static void call_hook(void) {
    exit_hook(EXIT_FAILURE); // the C library does not tell the status
}

void bb_catch_exit(void (*hook)(int status)) {
    exit_hook = hook;
    atexit(call_hook);
}

// The heap of Windows has no such setting.
void bb_keep_freed_memory(void) {
}
