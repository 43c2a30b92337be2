// What generated code needs to call a function that a .decls file declares.
#ifndef BLITZ_USERLIBS_H
#define BLITZ_USERLIBS_H

#include "blitz/values.h"

// Returns the function's address, or stops the program with the places that were searched.
// `command` is its name in Blitz, and `decls_folder` where it was declared.
void *bb_userlib_function(const char *command, const char *library, const char *symbol,
                          const char *decls_folder);
// Whether the program's author has a library of that name, which then wins over the stand-ins.
// One that is meant for this system and cannot be loaded stops the program.
BBInt bb_userlib_is_supplied(const char *library, const char *decls_folder);
// Returns the address of a C function that calls `name` of a Python module. `sigils` are those of
// the result and the parameters, between commas, with ":UInt" and ":ULong" for those types.
// Narrower numbers are passed as ints and floats, strings as commands take and give them, and a `*`
// as two arguments: bb_userlib_bytes and bb_userlib_size. ".Name" is the handle of a Python object.
// The module is a stand-in's if `decls_folder` is empty.
BB_PYTHON void *bb_find_userlib_function(const char *command, const char *module, const char *name,
                                         const char *sigils, const char *decls_folder);
// The same, starting the host if need be.
void *bb_userlib_python_function(const char *command, const char *module, const char *name,
                                 const char *sigils, const char *decls_folder);

// What a `*` parameter gets; NULL for the handle 0, for Null and for a deleted object.
void *bb_userlib_bytes(BBBankHandle bank, const BBObject *object);
// How many of those Python may write: an object's end before its first string or object.
BBInt bb_userlib_size(BBBankHandle bank, const BBObject *object);
// Returns a copy for bb_free, since a library may write to it and strings are shared.
char *bb_userlib_text(const BBString *string);
// Returns a copy of a function's result, where NULL stands for "".
BBString *bb_userlib_string(const char *result);

// For a stand-in: writes out what is buffered. False unless the handle is that of a file.
bool bb_userlib_flush(BBStreamHandle handle);

#endif
