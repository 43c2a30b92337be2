// Ctrl-C, SIGTERM, SIGHUP and the close button end a program at a safe point, and not in a save.
#ifndef BLITZ_INTERRUPTS_H
#define BLITZ_INTERRUPTS_H

#include "blitz/base.h"

// Whether the program has been asked to end.
extern volatile bool bb_interrupted;

void bb_interrupts_catch(void);
// The close button: the program ends with status 0, though perhaps not before this returns.
void bb_interrupts_close_window(void);

// A safe point, for Flip and whatever waits or enters the host. Ends a program that has been asked
// to, unless it is writing a save.
void bb_interrupts_check(void);
// The same before a file is opened, but the next file of one save is still let through.
void bb_interrupts_check_before_file(void);
// The same whatever it is writing, for a program that could only go on with wrong input.
void bb_interrupts_obey(void);

#endif
