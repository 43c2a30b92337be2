#include "blitz/commands/system.h"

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
        fprintf(stderr, "%s\n", text->bytes);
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
        room += strlen(arguments[index]) + sizeof "\"\"";
    }
    char *text = bb_allocate(room, 1), *end = text;
    for (int index = 1; index < argument_count; index++) {
        const char *argument = arguments[index];
        const char *quote = !*argument || strpbrk(argument, " \t") ? "\"" : "";
        end += sprintf(end, "%s%s%s%s", index > 1 ? " " : "", quote, argument, quote);
    }
    BBString *line = bb_string_from_c(text);
    bb_free(text);
    return line;
}

BBString *bb_SystemProperty(BBString *property) {
    struct utsname system = {0};
    uname(&system);
    if (strcasecmp(property->bytes, "os") == 0) {
        return bb_string_from_c(system.sysname);
    }
    if (strcasecmp(property->bytes, "cpu") == 0) {
        return bb_string_from_c(strstr(system.machine, "86") ? "Intel" : system.machine);
    }
    if (strcasecmp(property->bytes, "tempdir") == 0) {
        const char *folder = getenv("TMPDIR");
        return bb_path_of_folder(folder && *folder ? folder : P_tmpdir);
    }
    if (strcasecmp(property->bytes, "appdir") == 0) {
        return bb_path_of_folder(bb_path_of_program());
    }
    return bb_string_from_c("");
}

BBString *bb_GetEnv(BBString *env_var) {
    const char *value = getenv(env_var->bytes);
    size_t length = strlen(env_var->bytes);
    for (char **entry = environ; !value && entry && *entry; entry++) {
        if (strncasecmp(*entry, env_var->bytes, length) == 0 && (*entry)[length] == '=') {
            value = *entry + length + 1;
        }
    }
    return bb_string_from_c(value ? value : "");
}

void bb_SetEnv(BBString *env_var, BBString *value) {
    if (value->length) {
        setenv(env_var->bytes, value->bytes, true);
    } else {
        unsetenv(env_var->bytes);
    }
}
