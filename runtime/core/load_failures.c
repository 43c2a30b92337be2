#include "load_failures.h"

#include "blitz/memory.h"

#include <stdio.h>
#include <string.h>

// Longer names and causes are cut, so that all that is kept fits the text.
enum {
    KEPT_PER_KIND = 8,
    PART_SIZE = LOAD_FAILURES_TEXT_SIZE / KEPT_PER_KIND / 2 - 32,
};

typedef struct Failure {
    BBKind kind;
    char file[PART_SIZE], cause[PART_SIZE];
} Failure;

static BB_LIST(Failure) failures; // oldest first

// Returns how many are of that kind, and puts them in `found`, latest first.
static int find(BBKind kind, Failure *found[KEPT_PER_KIND]) {
    int count = 0;
    for (int32_t index = failures.count - 1; index >= 0; index--) {
        if (failures.items[index].kind == kind) {
            found[count++] = &failures.items[index];
        }
    }
    return count;
}

static void forget(Failure *failure) {
    const Failure *last = &failures.items[--failures.count];
    memmove(failure, failure + 1, (last - failure) * sizeof *failure);
}

void bb_load_failed(BBKind kind, const char *file, const char *cause) {
    Failure latest = {.kind = kind}, *earlier[KEPT_PER_KIND];
    snprintf(latest.file, PART_SIZE, "%s", file);
    snprintf(latest.cause, PART_SIZE, "%s", cause);
    // It takes the place of an earlier try at the file, or else of the oldest when room runs out.
    for (int index = 0, count = find(kind, earlier); index < count; index++) {
        if (strcmp(earlier[index]->file, latest.file) == 0 || index == KEPT_PER_KIND - 1) {
            forget(earlier[index]);
            break;
        }
    }
    *BB_LIST_ADD(failures) = latest;
}

// One 0 is like another, and programs try files that they can do without. Hence "perhaps".
void load_failures_describe(BBKind kind, char text[LOAD_FAILURES_TEXT_SIZE]) {
    const char *verb = kind == BB_KIND_STREAM || kind == BB_KIND_DIR ? "opened" : "loaded";
    Failure *found[KEPT_PER_KIND];
    int count = find(kind, found);
    *text = '\0';
    if (count == 1) {
        sprintf(text, ", perhaps because \"%s\" could not be %s: %s", found[0]->file, verb,
                found[0]->cause);
    } else if (count > 1) {
        text += sprintf(text, ", perhaps because a file could not be %s. The latest were:", verb);
        for (int index = 0; index < count; index++) {
            text += sprintf(text, "\n    \"%s\": %s", found[index]->file, found[index]->cause);
        }
    }
}
