// Banks: blocks of bytes.
//
// Generated code may do a Peek or Poke itself when the slot in bb_slots matches the handle and
// BB_KIND_BANK, and the access lies within `size`. It leaves every other case to the command.
#ifndef BLITZ_BANK_H
#define BLITZ_BANK_H

#include "blitz/base.h"

typedef struct BBBank {
    uint8_t *bytes;
    int32_t size;
    int32_t capacity; // somewhat more than `size`, so that the overruns of old games are harmless
} BBBank;

#endif
