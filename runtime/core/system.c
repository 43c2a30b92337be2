#include "blitz/commands/system.h"

#include "blitz/encoding.h"
#include "blitz/memory.h"
#include "blitz/paths.h"
#include "blitz/platform/files.h"
#include "blitz/platform/process.h"
#include "blitz/platform/processor.h"
#include "blitz/platform/signals.h"
#include "blitz/program.h"
#include "blitz/settings.h"
#include "blitz/values.h"
#include "blitz/window_hooks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

// Where it can, the generated code traps after this, so that a debugger stops on the Blitz line.
void bb_Stop(void) {
    if (bb_debug) {
        bb_note("Stop");
        if (BB_STOP_HAS_BREAKPOINT) {
            bb_survive_breakpoints();
        } else {
            bb_break_into_debugger();
        }
    }
}

// A terminal shows UTF-8. A file or a pipe gets the program's own bytes.
static BBString *for_stderr(BBString *text) {
    return bb_file_is_terminal(stderr) ? bb_string_to_system(text->bytes, text->length)
                                       : bb_string_retain(text);
}

void bb_RuntimeError(BBString *message) {
    bb_fail("%s", for_stderr(message)->bytes);
}

void bb_DebugLog(BBString *text) {
    if (bb_debug) {
        bb_output_flush();
        BBString *shown = for_stderr(text);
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
    if (is_named(property, "os")) {
        return bb_string_from_c(bb_system_name());
    }
    if (is_named(property, "cpu")) {
        return bb_string_from_c(strstr(bb_processor_name(), "86") ? "Intel" : bb_processor_name());
    }
    static const char *const folders[BB_SYSTEM_FOLDER_COUNT] = {
        [BB_TEMPORARY_FOLDER] = "tempdir",
        [BB_WINDOWS_FOLDER] = "windowsdir",
        [BB_WINDOWS_SYSTEM_FOLDER] = "systemdir",
    };
    for (BBSystemFolder which = 0; which < BB_SYSTEM_FOLDER_COUNT; which++) {
        if (is_named(property, folders[which]) && bb_system_folder(which)) {
            return bb_path_of_folder(bb_system_folder(which));
        }
    }
    if (is_named(property, "apphwnd") && bb_window_hooks.handle) {
        char digits[16];
        snprintf(digits, sizeof digits, "%d", bb_window_hooks.handle());
        return bb_string_from_c(digits);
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

// Games written for Windows keep their files under these, and would otherwise do so in the root.
static BBString *like_windows(const BBString *name) {
    const char *home = bb_variable("HOME"), *data = bb_variable("XDG_DATA_HOME");
    char folder[BB_PATH_SIZE] = "";
    if (is_named(name, "Temp") || is_named(name, "Tmp")) {
        snprintf(folder, sizeof folder, "%s", bb_system_folder(BB_TEMPORARY_FOLDER));
    } else if (is_named(name, "UserProfile") && home) {
        snprintf(folder, sizeof folder, "%s", home);
    } else if (is_named(name, "AppData") || is_named(name, "LocalAppData")) {
        if (data && *data) {
            snprintf(folder, sizeof folder, "%s", data);
        } else if (home) {
            snprintf(folder, sizeof folder, "%s/.local", home);
            bb_folder_create(folder);
            snprintf(folder, sizeof folder, "%s/.local/share", home);
        }
        bb_folder_create(folder);
    }
    return *folder ? bb_path_for_program(".", folder) : bb_string_from_c("");
}

BBString *bb_GetEnv(BBString *env_var) {
    const char *value = bb_variable(env_var->bytes);
    size_t length = strlen(env_var->bytes);
    for (char *const *entry = bb_variables(); !value && *entry; entry++) {
        if (bb_ascii_matches(*entry, env_var->bytes, length) && (*entry)[length] == '=') {
            value = *entry + length + 1;
        }
    }
    if (!value) {
        return bb_is_for_blitz3d ? like_windows(env_var) : bb_string_from_c("");
    }
    return is_converted(value) ? bb_path_for_program(".", value) : bb_string_from_c(value);
}

void bb_SetEnv(BBString *env_var, BBString *value) {
    if (value->length) {
        BBString *text = is_converted(value->bytes)
                             ? bb_string_to_system(value->bytes, value->length)
                             : bb_string_retain(value);
        bb_variable_set(env_var->bytes, text->bytes);
        bb_string_release(text);
    } else {
        bb_variable_set(env_var->bytes, NULL);
    }
}
