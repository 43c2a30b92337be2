// A userlib for what no command can do: any that asked about a handle would finish its load.
#include "blitz/handles.h"
#include "blitz/program.h"

#include <fcntl.h>
#include <stdio.h>

static BBHandle watched;

int IsPending(BBHandle handle) {
    return bb_handle_is_pending(handle);
}

static void report(void) {
    printf("%d\n", IsPending(watched));
}

// For a command that ends the program with an error.
void ReportAtExit(BBHandle handle) {
    if (!watched) {
        bb_at_exit(report);
    }
    watched = handle;
}

// Lets whoever waits to write to a named pipe go on.
void OpenPipe(const char *name) {
    open(name, O_RDONLY);
}
