// What generated code needs to call a function that a .decls file declares.
#ifndef BLITZ_USERLIBS_H
#define BLITZ_USERLIBS_H

#include "blitz/values.h"

// Returns the function's address, or stops the program with the places that were searched.
// `command` is its name in Blitz, and `decls_folder` where it was declared.
void *bb_userlib_function(const char *command, const char *library, const char *symbol,
                          const char *decls_folder);
// What a `*` parameter gets; NULL for the handle 0, for Null and for a deleted object.
void *bb_userlib_bank(BBBankHandle bank);
void *bb_userlib_fields(const BBObject *object);
// Returns a copy for bb_free, since a library may write to it and strings are shared.
char *bb_userlib_text(const BBString *string);
// Returns a copy of a function's result, where NULL stands for "".
BBString *bb_userlib_string(const char *result);

#endif
