// The one table behind every handle that a program holds.
//
// A handle is a slot's index and a count of the slot's reuses, so a stale or made-up handle is
// told from a live one in every build.
#ifndef BLITZ_HANDLES_H
#define BLITZ_HANDLES_H

#include "blitz/base.h"

// Each kind has a name for messages, in handles.c.
typedef enum BBKind {
    BB_KIND_FREE,
    BB_KIND_BANK,
    BB_KIND_BRUSH,
    BB_KIND_BUFFER,
    BB_KIND_BUS,
    BB_KIND_CHANNEL,
    BB_KIND_DIR,
    BB_KIND_ENTITY,
    BB_KIND_FONT,
    BB_KIND_IMAGE,
    BB_KIND_MOVIE,
    BB_KIND_PYTHON_OBJECT,
    BB_KIND_SAMPLER,
    BB_KIND_SHADER,
    BB_KIND_SOUND,
    BB_KIND_STREAM,
    BB_KIND_SURFACE,
    BB_KIND_TEXTURE,
    BB_KIND_TIMER,

    // Added to a slot's kind while its object is still loading, so that bb_resolve misses it.
    BB_KIND_PENDING = 0x100,
} BBKind;

enum {
    BB_HANDLE_INDEX_BITS = 22,
    BB_HANDLE_INDEX_MASK = (1 << BB_HANDLE_INDEX_BITS) - 1,
};

typedef struct BBSlot {
    // Generated code compares these two at once, as one 64-bit number.
    BBHandle handle;
    BBKind kind;
    void *object;
} BBSlot;

// Has a slot for every index, so that a look-up needs no bounds check. Untouched pages are free.
extern BBSlot bb_slots[BB_HANDLE_INDEX_MASK + 1];

// Returns a positive handle. `object` is not NULL.
BBHandle bb_handle_new(BBKind kind, void *object);
// Does nothing unless `handle` is live.
void bb_handle_free(BBHandle handle);
// Returns the object, or NULL unless `handle` is a live one of that kind.
void *bb_handle_find(BBHandle handle, BBKind kind);
// Returns the object, or stops the program with an error that names `command`.
void *bb_handle_require(BBHandle handle, BBKind kind, const char *command);
// For the commands that free whatever they are given, as FreeImage does. Returns the object, with
// its load given up, or NULL; any bad handle but 0 is a slip.
void *bb_handle_to_free(BBHandle handle, BBKind kind, const char *command);
// For programs that go on after a bad handle: tells whether it is a live one of that kind. If not,
// that is a slip of `command`, unless that is to free 0.
BBInt bb_handle_expect(BBHandle handle, BBInt kind, const char *command);
// Says why a handle is no live one of that kind. The text lasts until the next call.
const char *bb_handle_problem(BBHandle handle, BBKind kind);
// Records that a command gave 0 for a handle of that kind, because it could not load or open
// `file`. Says nothing until the program uses a 0 of that kind.
void bb_load_failed(BBKind kind, const char *file, const char *cause);
// Visits live handles, pending ones too: start from 0, and stop at 0. The handle just returned may
// be freed.
BBHandle bb_handle_next(BBHandle previous, BBKind kind);

// While a handle is pending, bb_handle_find, bb_handle_require and bb_resolve first call
// bb_handle_wait, which finishes the load or stops the program. The mark is cleared before that
// call, so the load may use the handle. Whoever marks a handle has set both functions.
void bb_handle_set_pending(BBHandle handle, bool pending);
bool bb_handle_is_pending(BBHandle handle);
extern void (*bb_handle_wait)(BBHandle handle);
// Gives up the load of a pending handle of that kind, by bb_handle_cancel, so that it can be freed
// without waiting. bb_handle_free does this too.
void bb_handle_abandon(BBHandle handle, BBKind kind);
extern void (*bb_handle_cancel)(BBHandle handle);
// bb_handle_find without the waiting: for freeing, and for asking whether a load is done.
void *bb_handle_peek(BBHandle handle, BBKind kind);

#ifndef BB_CFFI
// bb_handle_require, with the usual case inline.
static inline void *bb_resolve(BBHandle handle, BBKind kind, const char *command) {
    const BBSlot *slot = &bb_slots[handle & BB_HANDLE_INDEX_MASK];
    if (__builtin_expect(slot->handle == handle && slot->kind == kind, 1)) {
        return slot->object;
    }
    return bb_handle_require(handle, kind, command);
}
#endif

#endif
