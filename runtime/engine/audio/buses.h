// The buses, as the other commands on sound need them.
#ifndef AUDIO_BUSES_H
#define AUDIO_BUSES_H

#include "audio/mixer.h"

// 0 is the master. For a handle that is no bus, stops the program with an error.
Bus *bus_resolve(BBBusHandle handle, const char *command);
// A sound keeps its bus in memory. Each of these is for the program's thread, without the lock.
Bus *bus_retain(Bus *bus);
void bus_release(Bus *bus);

#endif
