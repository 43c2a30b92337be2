// The running program: how it was built, how it reports errors, and how it ends.
#ifndef BLITZ_PROGRAM_H
#define BLITZ_PROGRAM_H

#include "blitz/base.h"

// The blitzc installation that built the program, and whose Python host it uses.
typedef struct BBInstallation {
    const char *libpython;
    const char *python; // the interpreter, which stands for its environment; or a bundle's home
    const char *native_folder; // of the package blitznative
    // Empty unless the program is in a bundle, and then every path is relative to the bundle.
    const char *bundled_libraries;
    // What fingerprint.txt in the native folder held. A host with another would misread our memory.
    const char *fingerprint;
} BBInstallation;

// These are defined by the compiler.
extern const bool bb_debug;
extern const char *const bb_encoding; // Python's name for what the bytes of strings mean
extern const BBInstallation bb_installation;

// Returns one of the installation's paths as an absolute one, which is never freed.
const char *bb_installed_path(const char *path);

// Runs the exit hooks, latest first and each once, flushes output and ends the process. A negative
// status stands for the signal that has ended the program.
BB_NORETURN void bb_exit(int status);
void bb_at_exit(void (*hook)(void));
// The graphics device or the connection to the display is gone, so exit hooks must leave them
// alone.
extern bool bb_display_lost;

// A failure to write stdout is reported as the program ends, except that a reader who has gone
// ends it. bb_output_failed takes the cause from errno.
void bb_output_flush(void);
void bb_output_failed(void);

// Reports a runtime error, with the place and call stack where known, and exits with status 1.
BB_NORETURN BB_PRINTF(1) void bb_fail(const char *format, ...);
// The same, after the name of a command, which may be given as its C function's: "bb_Mid".
BB_NORETURN BB_PRINTF(2) void bb_fail_in(const char *command, const char *format, ...);
#define BB_FAIL(...) bb_fail_in(__func__, __VA_ARGS__)

// Only the report of bb_fail, for when the process is too damaged to run its exit hooks.
BB_PRINTF(1) void bb_report_error(const char *format, ...);

// Writes a remark to stderr, with the place where known, and goes on.
BB_PRINTF(1) void bb_note(const char *format, ...);

// Tells of a mistake that Blitz3D survives, and goes on. Only a debug build says anything: a
// warning with the place and the command, once for each line.
BB_PRINTF(2) void bb_slip_in(const char *command, const char *format, ...);
#define BB_SLIP(...) bb_slip_in(__func__, __VA_ARGS__)

#endif
