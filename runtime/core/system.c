#include "blitz/commands/system.h"

#include "blitz/encoding.h"
#include "blitz/memory.h"
#include "blitz/paths.h"
#include "blitz/program.h"
#include "blitz/settings.h"
#include "blitz/values.h"
#include "blitz/window_hooks.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

BBString *bb_app_title, *bb_close_prompt;

static int argument_count;
static char **arguments;

void bb_set_command_line(int argc, char **argv) {
    argument_count = argc;
    arguments = argv;
}

static bool is_named(const BBString *string, const char *name) {
    return bb_ascii_matches(string->bytes, name, SIZE_MAX);
}

void bb_End(void) {
    bb_exit(EXIT_SUCCESS);
}

static void go_on(int number) {
    (void)number;
}

// On x86 the generated code traps after this, so that a debugger stops on the Blitz line.
void bb_Stop(void) {
    if (bb_debug) {
        bb_note("Stop");
        signal(SIGTRAP, go_on);
#ifndef __x86_64__
        raise(SIGTRAP);
#endif
    }
}

void bb_RuntimeError(BBString *message) {
    bb_fail("%s", message->bytes);
}

void bb_DebugLog(BBString *text) {
    if (bb_debug) {
        bb_output_flush();
        BBString *shown = isatty(STDERR_FILENO) ? bb_string_to_system(text->bytes, text->length)
                                                : bb_string_retain(text);
        fprintf(stderr, "%s\n", shown->bytes);
        bb_string_release(shown);
    }
}

void bb_RuntimeStats(void) {
    if (bb_debug) {
        bb_output_flush();
        fprintf(stderr, "Active strings :%d\nActive objects :%d\nUnreleased objs:%d\n",
                bb_string_count(), bb_object_counts.live, bb_object_counts.unreleased);
    }
}

static void keep(BBString **place, BBString *string) {
    bb_string_retain(string);
    if (*place) {
        bb_string_release(*place);
    }
    *place = string;
}

void bb_AppTitle(BBString *title, BBString *close_prompt) {
    keep(&bb_app_title, title);
    keep(&bb_close_prompt, close_prompt);
    if (bb_window_hooks.retitle) {
        bb_window_hooks.retitle();
    }
}

BBString *bb_CommandLine(void) {
    size_t room = 1;
    for (int index = 1; index < argument_count; index++) {
        room += BB_LONGEST_CHARACTER * strlen(arguments[index]) + sizeof "\"\"";
    }
    char *text = bb_allocate(room, 1), *end = text;
    for (int index = 1; index < argument_count; index++) {
        BBString *converted = bb_path_for_program(".", arguments[index]);
        const char *argument = converted->bytes;
        const char *quote = !*argument || strpbrk(argument, " \t") ? "\"" : "";
        end += sprintf(end, "%s%s%s%s", index > 1 ? " " : "", quote, argument, quote);
        bb_string_release(converted);
    }
    BBString *line = bb_string_from_c(text);
    bb_free(text);
    return line;
}

BBString *bb_SystemProperty(BBString *property) {
    struct utsname system = {0};
    uname(&system);
    if (is_named(property, "os")) {
        return bb_string_from_c(system.sysname);
    }
    if (is_named(property, "cpu")) {
        return bb_string_from_c(strstr(system.machine, "86") ? "Intel" : system.machine);
    }
    if (is_named(property, "tempdir")) {
        const char *folder = getenv("TMPDIR");
        return bb_path_of_folder(folder && *folder ? folder : P_tmpdir);
    }
    if (is_named(property, "appdir")) {
        return bb_path_of_folder(bb_path_of_program());
    }
    return bb_string_from_c("");
}

// Without a declared encoding, a program gets back the very bytes that it set.
static bool is_converted(const char *value) {
    return !bb_is_ascii(value, strlen(value)) && bb_encoding_is_declared();
}

BBString *bb_GetEnv(BBString *env_var) {
    const char *value = getenv(env_var->bytes);
    size_t length = strlen(env_var->bytes);
    for (char **entry = environ; !value && entry && *entry; entry++) {
        if (bb_ascii_matches(*entry, env_var->bytes, length) && (*entry)[length] == '=') {
            value = *entry + length + 1;
        }
    }
    value = value ? value : "";
    return is_converted(value) ? bb_path_for_program(".", value) : bb_string_from_c(value);
}

void bb_SetEnv(BBString *env_var, BBString *value) {
    if (value->length) {
        BBString *text = is_converted(value->bytes)
                             ? bb_string_to_system(value->bytes, value->length)
                             : bb_string_retain(value);
        setenv(env_var->bytes, text->bytes, true);
        bb_string_release(text);
    } else {
        unsetenv(env_var->bytes);
    }
}
