// The machine and its user. Amounts of memory are in MiB.
#ifndef BLITZ_COMMANDS_MACHINE_H
#define BLITZ_COMMANDS_MACHINE_H

#include "blitz/string.h"

/// The machine's memory, in MiB.
BB_EXTENSION BB_PYTHON BBInt bb_TotalPhys(void);
/// The memory that programs can still get, in MiB.
BB_EXTENSION BB_PYTHON BBInt bb_AvailPhys(void);
/// The memory that this program occupies, in MiB.
BB_EXTENSION BB_PYTHON BBInt bb_CurrPhys(void);
/// The size of this program's address space, in MiB.
BB_EXTENSION BB_PYTHON BBInt bb_TotalVirtual(void);
/// The unused part of this program's address space, in MiB.
BB_EXTENSION BB_PYTHON BBInt bb_AvailVirtual(void);
/// The share of the machine's memory that is in use, in percent.
BB_EXTENSION BB_PYTHON BBInt bb_MemoryLoad(void);
/// Measures memory now. Once a program has called this, the figures change only when it does.
BB_EXTENSION BB_PYTHON void bb_UpdateMemoryStats(void);
/// The user's language and country, like "en-US".
BB_EXTENSION BB_PYTHON BBString *bb_GetUserLanguage(void);
/// Windows' three letters for the system's language, like "ENU".
BB_EXTENSION BB_PYTHON BBString *bb_GetLocaleInfo(void);
/// Whether this is a program for Windows that Wine runs.
BB_EXTENSION BB_PYTHON BBInt bb_RunningOnWine(void);

#endif
