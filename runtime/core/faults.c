#include "faults.h"

#include "blitz/platform/processor.h"
#include "blitz/platform/signals.h"
#include "blitz/profile.h"
#include "blitz/program.h"
#include "blitz/values.h"
#include "blitz/watching.h"

#include <signal.h>

static bool is_within(uintptr_t address, uintptr_t centre, uintptr_t distance) {
    return address - (centre - distance) < 2 * distance;
}

static const char *explain_access(const BBFault *fault) {
    // Fields are reached through a pointer that is NULL when there is no object. An executable
    // that is position-independent has nothing in its first gigabytes.
    bool may_be_blitz_code = fault->is_in_blitz_code || bb_moved_lines; // patches lie elsewhere
    if (may_be_blitz_code && is_within(fault->address, 0, 1U << 28)) {
        return "Memory access violation: an object does not exist (it is Null, or was deleted)";
    }
    if (is_within(fault->address, (uintptr_t)BB_ARRAY_UNSET, 1U << 30)) {
        return "Memory access violation: an array is used before its Dim has run";
    }
    return NULL;
}

// Returns what a fault means if the program explains it, and then the runtime is still sound.
static const char *explain(const BBFault *fault) {
    switch (fault->kind) {
    case BB_FAULT_MEMORY:
        return explain_access(fault);
    case BB_FAULT_STACK_OVERFLOW:
        return "Stack overflow";
    case BB_FAULT_ABORT:
        // wgpu aborts if the driver fails while it submits, waits or presents.
        bb_display_lost |= bb_profile_override == BB_PROFILE_GPU;
        return bb_display_lost ? "the graphics device or the display was lost" : NULL;
    default:
        return NULL;
    }
}

static const char *explain_instruction(void) {
    // All of ours runs on any x86-64, but the builds of numpy since 2.4 do not.
    if (BB_PROCESSOR_LACKS_SSE4_2) {
        return "this processor lacks SSE4.2, which numpy needs\n"
               "Build the program again after: pip install 'numpy<2.4'";
    }
    return "Illegal instruction";
}

static void report(const BBFault *fault) {
    const char *message = fault->is_on_program_thread ? explain(fault) : NULL;
    if (message) {
        bb_fail("%s", message);
    }
    switch (fault->kind) {
    case BB_FAULT_ABORT: // whoever aborts has said why
        bb_abandon(-SIGABRT);
    case BB_FAULT_DIVISION:
        bb_crash("Integer divide by zero");
    case BB_FAULT_INSTRUCTION:
        bb_crash(explain_instruction());
    default:
        bb_crash("Memory access violation");
    }
}

void bb_faults_catch(void) {
    bb_catch_faults(report);
}
