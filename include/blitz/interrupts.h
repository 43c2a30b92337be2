// Ctrl-C, SIGTERM and SIGHUP end a program as End does: saves finish and files are written out.
#ifndef BLITZ_INTERRUPTS_H
#define BLITZ_INTERRUPTS_H

#include "blitz/base.h"

// The signal that asks the program to end; 0 if there is none, or if it is already ending.
extern volatile int bb_interrupt;

void bb_interrupts_catch(void);
// Ends the program if it has been asked to. For Flip, and whatever waits or enters the host.
void bb_interrupts_heed(void);
// The program is ending, so that only a repeated signal has any effect.
void bb_interrupts_stop(void);
// Ends the process by the signal itself, which tells a shell to stop its script too.
BB_NORETURN void bb_die_of(int signal_number);

#endif
