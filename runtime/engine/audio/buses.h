// The buses, as the other commands on sound need them.
#ifndef AUDIO_BUSES_H
#define AUDIO_BUSES_H

#include "audio/mixer.h"

// 0 is the master. For a handle that is no bus, stops the program with an error.
Bus *bus_resolve(BBBusHandle handle, const char *command);

#endif
