#include "blitz/handles.h"

#include "blitz/program.h"
#include "load_failures.h"

#include <stdio.h>
#include <string.h>

enum {
    GENERATION_STEP = 1 << BB_HANDLE_INDEX_BITS,
    // A freed slot waits behind this many others before it is used again. Its 511 generations
    // then last for eight million handles, and a program that keeps a handle in a float, which
    // holds the first three generations exactly, goes on working as it does in Blitz3D.
    QUARANTINE = 1 << 14,
};

BBSlot bb_slots[BB_HANDLE_INDEX_MASK + 1];
void (*bb_handle_wait)(BBHandle handle);
void (*bb_handle_cancel)(BBHandle handle);

static int32_t used_slots = 1; // slot 0 stays free, for the handle 0

// Free slots, oldest first, chained through `object`.
static BBSlot *oldest_free, *newest_free;
static int32_t free_count;

static const char *const kind_names[] = {
    [BB_KIND_BANK] = "bank",       [BB_KIND_BRUSH] = "brush",
    [BB_KIND_BUFFER] = "buffer",   [BB_KIND_BUS] = "bus",
    [BB_KIND_CHANNEL] = "channel", [BB_KIND_DIR] = "folder",
    [BB_KIND_ENTITY] = "entity",   [BB_KIND_FONT] = "font",
    [BB_KIND_IMAGE] = "image",     [BB_KIND_MOVIE] = "movie",
    [BB_KIND_SAMPLER] = "sampler", [BB_KIND_SHADER] = "shader",
    [BB_KIND_SOUND] = "sound",     [BB_KIND_STREAM] = "stream",
    [BB_KIND_SURFACE] = "surface", [BB_KIND_TEXTURE] = "texture",
    [BB_KIND_TIMER] = "timer",     [BB_KIND_PYTHON_OBJECT] = "Python object",
};

static BBKind kind_of(const BBSlot *slot) {
    return slot->kind & ~BB_KIND_PENDING;
}

static BBSlot *live_slot(BBHandle handle) {
    BBSlot *slot = &bb_slots[handle & BB_HANDLE_INDEX_MASK];
    return slot->handle == handle && slot->kind != BB_KIND_FREE ? slot : NULL;
}

static BBSlot *take_slot(void) {
    bool table_full = used_slots > BB_HANDLE_INDEX_MASK;
    if (free_count > (table_full ? 0 : QUARANTINE)) {
        BBSlot *slot = oldest_free;
        oldest_free = slot->object;
        free_count--;
        return slot;
    }
    if (table_full) {
        bb_fail("too many handles: the limit is %d at a time", BB_HANDLE_INDEX_MASK);
    }
    BBSlot *slot = &bb_slots[used_slots];
    slot->handle = used_slots++;
    return slot;
}

BBHandle bb_handle_new(BBKind kind, void *object) {
    BBSlot *slot = take_slot();
    // Generation 0 is never used, so a small number is never a handle.
    BBHandle next = slot->handle + GENERATION_STEP;
    slot->handle = next > 0 ? next : (next & BB_HANDLE_INDEX_MASK) + GENERATION_STEP;
    slot->kind = kind;
    slot->object = object;
    return slot->handle;
}

void bb_handle_abandon(BBHandle handle, BBKind kind) {
    BBSlot *slot = live_slot(handle);
    if (slot && slot->kind == (kind | BB_KIND_PENDING)) {
        slot->kind = kind;
        bb_handle_cancel(handle);
    }
}

void bb_handle_free(BBHandle handle) {
    BBSlot *slot = live_slot(handle);
    if (!slot) {
        return;
    }
    bb_handle_abandon(handle, kind_of(slot));
    slot->kind = BB_KIND_FREE;
    slot->object = NULL;
    if (free_count++ == 0) {
        oldest_free = slot;
    } else {
        newest_free->object = slot;
    }
    newest_free = slot;
}

void *bb_handle_peek(BBHandle handle, BBKind kind) {
    const BBSlot *slot = live_slot(handle);
    return slot && kind_of(slot) == kind ? slot->object : NULL;
}

void *bb_handle_find(BBHandle handle, BBKind kind) {
    BBSlot *slot = live_slot(handle);
    if (slot && slot->kind == (kind | BB_KIND_PENDING)) {
        slot->kind = kind;
        bb_handle_wait(handle);
    }
    return bb_handle_peek(handle, kind);
}

static const char *article(const char *noun) {
    return noun[0] == 'e' || noun[0] == 'i' ? "an" : "a";
}

const char *bb_handle_problem(BBHandle handle, BBKind kind) {
    static char text[96 + LOAD_FAILURES_TEXT_SIZE];
    const BBSlot *slot = &bb_slots[handle & BB_HANDLE_INDEX_MASK];
    char *cause = text + sprintf(text, "%s does not exist: ", kind_names[kind]);
    if (handle == 0) {
        load_failures_describe(kind, cause + sprintf(cause, "its handle is 0"));
    } else if (live_slot(handle)) {
        const char *actual = kind_names[kind_of(slot)];
        sprintf(cause, "the handle is that of %s %s", article(actual), actual);
    } else if (handle >= GENERATION_STEP && handle <= slot->handle) {
        strcpy(cause, "it has been freed");
    } else {
        sprintf(cause, "%d is not a handle", handle);
    }
    return text;
}

void *bb_handle_require(BBHandle handle, BBKind kind, const char *command) {
    void *object = bb_handle_find(handle, kind);
    if (!object) {
        bb_fail_in(command, "%s", bb_handle_problem(handle, kind));
    }
    return object;
}

void *bb_handle_to_free(BBHandle handle, BBKind kind, const char *command) {
    bb_handle_abandon(handle, kind);
    void *object = bb_handle_peek(handle, kind);
    if (handle && !object) {
        bb_slip_in(command, "%s", bb_handle_problem(handle, kind));
    }
    return object;
}

BBInt bb_handle_expect(BBHandle handle, BBInt kind, const char *command) {
    bool is_live = bb_handle_peek(handle, kind);
    if (!is_live && (handle || strncmp(command, "Free", 4) != 0)) {
        bb_slip_in(command, "%s", bb_handle_problem(handle, kind));
    }
    return is_live;
}

BBHandle bb_handle_next(BBHandle previous, BBKind kind) {
    for (int32_t index = (previous & BB_HANDLE_INDEX_MASK) + 1; index < used_slots; index++) {
        if (kind_of(&bb_slots[index]) == kind) {
            return bb_slots[index].handle;
        }
    }
    return 0;
}

void bb_handle_set_pending(BBHandle handle, bool pending) {
    BBSlot *slot = live_slot(handle);
    if (slot) {
        slot->kind = kind_of(slot) | (pending ? BB_KIND_PENDING : 0);
    }
}

bool bb_handle_is_pending(BBHandle handle) {
    const BBSlot *slot = live_slot(handle);
    return slot && (slot->kind & BB_KIND_PENDING);
}
