// The running program: how it was built, how it reports errors, and how it ends.
#ifndef BLITZ_PROGRAM_H
#define BLITZ_PROGRAM_H

#include "blitz/reports.h"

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
extern const char *const bb_encoding;       // Python's name for what the bytes of strings mean
extern const bool bb_holds_undeclared_utf8; // in its strings
extern const bool bb_entities_override;     // it has the pragma entity-overrides
extern const bool bb_is_graphical;          // it has a command that opens a window
extern const bool bb_is_tss;                // it is written in the tss dialect
extern const bool bb_is_for_blitz3d;        // or a fork: it is tss, or calls a DLL of theirs
extern const BBInstallation bb_installation;

// Returns one of the installation's paths as an absolute one, which is never freed.
const char *bb_installed_path(const char *path);

// Flushes files, runs the exit hooks, latest first and each once, and ends the process.
BB_NORETURN void bb_exit(int status);
// The same for a program that did not choose to end, and so may be in the middle of a save. A
// negative status stands for the signal that has ended it.
BB_NORETURN void bb_stop(int status);
// For a process too damaged for its exit hooks: only files are seen to.
BB_NORETURN void bb_abandon(int status);
void bb_at_exit(void (*hook)(void));
extern volatile bool bb_is_ending;
// The graphics device or the connection to the display is gone, so exit hooks must leave them
// alone.
extern bool bb_display_lost;

// Reports a runtime error with its place, and stops the program with status 1.
BB_NORETURN BB_PRINTF(1) void bb_fail(const char *format, ...);
// The same, after the name of a command, which may be given as its C function's: "bb_Mid".
BB_NORETURN BB_PRINTF(2) void bb_fail_in(const char *command, const char *format, ...);
#define BB_FAIL(...) bb_fail_in(__func__, __VA_ARGS__)
// The same, at a line that generated code has passed on.
BB_NORETURN void bb_fail_at(int32_t line, const char *message);
// The same, by bb_abandon.
BB_NORETURN void bb_crash(const char *message);

// Set by a program with a screen: tells the player of bb_reported_error, as the last thing of all.
extern void (*bb_show_error)(void);

#endif
