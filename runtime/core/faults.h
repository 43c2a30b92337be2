// Turns the processor's faults into runtime errors.
#ifndef CORE_FAULTS_H
#define CORE_FAULTS_H

// Called by the program's thread, near the top of its stack.
void bb_faults_catch(void);

#endif
