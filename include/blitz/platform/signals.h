// Faults of the processor, and requests from outside that the program end.
//
// A handler here only does arithmetic and system calls. Whatever reports, writes files or runs
// Python is a "diversion": the thread leaves the handler, and calls the function on a spare stack
// in place of going on. A diversion never returns.
#ifndef BLITZ_PLATFORM_SIGNALS_H
#define BLITZ_PLATFORM_SIGNALS_H

#include "blitz/base.h"

#ifndef BB_CFFI

typedef void (*BBDiversion)(void);

enum {
    BB_HANDLER_STACK_SIZE = 1 << 16,
    BB_SPARE_STACK_SIZE = 4 << 20, // exit hooks run Python
};

typedef enum BBFaultKind {
    BB_FAULT_MEMORY,
    BB_FAULT_STACK_OVERFLOW,
    BB_FAULT_DIVISION,
    BB_FAULT_INSTRUCTION,
    BB_FAULT_ABORT,
} BBFaultKind;

typedef struct BBFault {
    BBFaultKind kind;
    uintptr_t address; // of the memory; UINTPTR_MAX if the processor does not tell
    bool is_in_blitz_code;
    bool is_on_program_thread;
} BBFault;

// Diverts the first fault to `report`. A later one ends the process with status 1. Called by the
// program's thread, near the top of its stack.
void bb_catch_faults(void (*report)(const BBFault *fault));

// Both of these run inside a handler, on any thread, and may return a diversion. `on_request` is
// told the signal for Ctrl-C, or for the system's or a terminal's request to end.
void bb_catch_end_requests(BBDiversion (*on_request)(int signal), BBDiversion (*on_tick)(void));
// Ticks break off reads and sleeps. Safe in a handler.
void bb_start_ticks(int32_t milliseconds);
// Diverts the program as soon as it next runs Blitz code, where it holds no lock. Safe in a
// handler.
void bb_trap_blitz_code(BBDiversion diversion);
// Stops the ticks and removes the trap.
void bb_stop_ticks(void);

// Kills the process if it is still there after so long.
void bb_kill_after(int32_t seconds);
// Ends the process by a signal, which tells a shell to stop its script too.
BB_NORETURN void bb_die_of(int signal);
enum {
    BB_BROKEN_PIPE = 13, // SIGPIPE, which standard C lacks
};
// Ends the process without the libraries' destructors, which would race with the host's threads.
BB_NORETURN void bb_exit_at_once(int status);

// Makes a breakpoint harmless when no debugger is there to take it.
void bb_survive_breakpoints(void);
void bb_break_into_debugger(void);

// Passes an address in each active call of this thread, innermost first, until `visit` returns
// true. In a diversion these include the calls that were broken off.
void bb_visit_calls(bool (*visit)(uintptr_t address, void *context), void *context);

#endif

// For a process that has nothing left to do but wait for its user: cancels bb_kill_after, and lets
// the next request to end kill it.
void bb_linger(void);

#endif
