// The vocabulary of every header: Blitz's types, and the markers of a command's declaration.
//
// A command is declared once, in commands/<group>.h, under one line of documentation:
//
//     /// Finds where `find` first occurs at or after `from`; 0 if it does not.
//     BB_CORE BBInt bb_Instr(BBString *string, BBString *find, BBInt from BB_DEFAULT(1));
//
// The compiler, the host and the command reference all read that declaration.
#ifndef BLITZ_BASE_H
#define BLITZ_BASE_H

#ifdef BB_CFFI
#define BB_NORETURN _Noreturn
#define BB_PRINTF(format_index)
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define BB_NORETURN __attribute__((noreturn, cold))
#define BB_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#endif

// Written in C, in runtime/core. A program that uses no other kind never starts Python.
#define BB_CORE
// Written in C, in runtime/engine.
#define BB_ENGINE
// Written in Python, in blitzrt.commands.<group>. To C and cffi this names the function's type.
#define BB_PYTHON typedef
// Before one of the above: Blitz3D lacks this command, so a program's own names win over it.
#define BB_EXTENSION
// The value of a parameter that a call leaves out.
#define BB_DEFAULT(value)

typedef int32_t BBInt;
typedef float BBFloat;
typedef uint32_t BBUInt;
typedef int64_t BBLong;
typedef uint64_t BBULong;
typedef double BBDouble;

// To a program a handle is an int; each BB<Kind>Handle says what it must stand for.
typedef BBInt BBHandle;
typedef BBHandle BBBankHandle;
typedef BBHandle BBBrushHandle;
typedef BBHandle BBBufferHandle;
typedef BBHandle BBBusHandle;
typedef BBHandle BBChannelHandle;
typedef BBHandle BBDirHandle;
typedef BBHandle BBEntityHandle;
typedef BBHandle BBFontHandle;
typedef BBHandle BBImageHandle;
typedef BBHandle BBMovieHandle;
typedef BBHandle BBSamplerHandle;
typedef BBHandle BBShaderHandle;
typedef BBHandle BBSoundHandle;
typedef BBHandle BBStreamHandle;
typedef BBHandle BBSurfaceHandle;
typedef BBHandle BBTextureHandle;
typedef BBHandle BBTimerHandle;

#endif
