// What the program tells its user on stderr, each with its place in the source.
#ifndef BLITZ_REPORTS_H
#define BLITZ_REPORTS_H

#include "blitz/base.h"

// Whether this is a debug build. Defined by the compiler.
extern const bool bb_debug;

// Writes a remark and goes on. Only a debug build gives its place.
BB_PRINTF(1) void bb_note(const char *format, ...);

// Tells of a mistake that Blitz3D survives, and goes on. Only a debug build says anything: a
// warning with the place and the command, once for each line. Every build keeps it for the program
// to ask about, as "Command: text".
BB_PRINTF(2) void bb_slip_in(const char *command, const char *format, ...);
#define BB_SLIP(...) bb_slip_in(__func__, __VA_ARGS__)

// Removes and returns the oldest slip that is logged, or returns "". Each kind of slip in each
// command is logged once in a run.
const char *bb_take_logged_slip(void);
// "" if there has been none since bb_forget_latest_slip.
const char *bb_latest_slip(void);
void bb_forget_latest_slip(void);

// Copies, for the dialog and the log: of the first error, and of the latest notes and warnings.
const char *bb_reported_error(void);
const char *bb_reported_notes(void);

// The errno of the latest failure to write stdout, or 0.
extern int bb_output_error;
void bb_output_flush(void);
// Takes the cause from errno.
void bb_output_failed(void);

#ifndef BB_CFFI
#include <stdarg.h>

// `line` is 0 unless the caller knows it, and `command` may be NULL.
void bb_report_error(int32_t line, const char *command, const char *format, va_list arguments);
#endif

#endif
