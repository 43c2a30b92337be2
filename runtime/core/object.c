#include "blitz/values.h"

#include "blitz/arithmetic.h"
#include "blitz/frames.h"
#include "blitz/memory.h"
#include "blitz/program.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH_BYTES = 32 * 1024,
    MAX_STRING_DEPTH = 8,
};

// The `handle` of an object that has left its type's list. A function can still return such a one,
// and its caller then count references to it again.
enum {
    SPARE = -1,
    SET_ASIDE = -2, // in no list, until those references are gone
};

BBObjectCounts bb_object_counts;

// Handles are given out in rising order, so this stays sorted. Deletion leaves a gap.
typedef struct Numbered {
    BBInt handle;
    BBObject *object;
} Numbered;

static BB_LIST(Numbered) numbered;
static int32_t numbered_gaps;
static BBInt last_handle;

typedef struct Blank {
    const BBType *type;
    char *fields;
} Blank;

static BB_LIST(Blank) blanks;

static void link_between(BBObjectList *list, BBObject *object, BBObject *previous, BBObject *next) {
    object->previous = previous;
    object->next = next;
    *(previous ? &previous->next : &list->first) = object;
    *(next ? &next->previous : &list->last) = object;
}

static void unlink_from(BBObjectList *list, BBObject *object) {
    *(object->previous ? &object->previous->next : &list->first) = object->next;
    *(object->next ? &object->next->previous : &list->last) = object->previous;
}

static bool is_deleted(const BBObject *object) {
    return object && !object->fields;
}

static void mark_run(BBObject *first, BBObject *last) {
    first->across = last;
    last->across = first;
}

// For an object whose neighbours, if deleted, each end a run.
static void join_runs(BBObject *object) {
    mark_run(is_deleted(object->previous) ? object->previous->across : object,
             is_deleted(object->next) ? object->next->across : object);
}

static void leave_run(BBObject *object) {
    if (is_deleted(object->previous) != is_deleted(object->next)) {
        mark_run(is_deleted(object->next) ? object->next : object->previous, object->across);
    }
}

// For a live object that has been put in the middle of a run.
static void split_run(BBObject *object) {
    BBObject *first = object->previous, *last = object->next;
    while (is_deleted(first->previous) && is_deleted(last->next)) {
        first = first->previous;
        last = last->next;
    }
    if (is_deleted(first->previous)) {
        first = last->across;
    } else {
        last = first->across;
    }
    mark_run(first, object->previous);
    mark_run(object->next, last);
}

static void add_spares(BBType *type) {
    size_t size = sizeof(BBObject) + type->fields_size, count = MAX(BATCH_BYTES / size, 1);
    char *batch = bb_allocate(count, size);
    for (size_t i = 0; i < count; i++) {
        BBObject *object = (BBObject *)(batch + i * size);
        object->type = type;
        link_between(&type->spare, object, type->spare.last, NULL);
    }
}

static __attribute__((noinline)) void find_free_spare(BBType *type) {
    for (BBObject *held; (held = type->spare.first) && held->references;) {
        unlink_from(&type->spare, held);
        *held = (BBObject){.type = type, .references = held->references, .handle = SET_ASIDE};
    }
    if (!type->spare.first) {
        add_spares(type);
    }
}

// The oldest spare is used first, so a parameter whose object is gone goes on equalling Null.
BBObject *bb_object_new(BBType *type) {
    if (!type->spare.first || type->spare.first->references) {
        find_free_spare(type);
    }
    BBObject *object = type->spare.first;
    unlink_from(&type->spare, object);
    link_between(&type->used, object, type->used.last, NULL);
    object->references = 1;
    object->handle = 0;
    object->fields = memset(object + 1, 0, type->fields_size);
    bb_object_counts.live++;
    bb_object_counts.unreleased++;
    return object;
}

void bb_object_retire(BBObject *object) {
    BBType *type = object->type;
    if (object->handle == SPARE) {
        return;
    }
    if (object->handle != SET_ASIDE) {
        leave_run(object);
        unlink_from(&type->used, object);
        bb_object_counts.unreleased--;
    }
    link_between(&type->spare, object, type->spare.last, NULL);
    object->handle = SPARE;
}

static void release(BBObject *object) {
    if (object && --object->references == 0) {
        bb_object_retire(object);
    }
}

void bb_values_release(void *values, BBValueKind kind, int64_t count) {
    for (int64_t i = 0; BB_IS_COUNTED(kind) && i < count; i++) {
        void **variable = (void **)values + i;
        if (*variable) {
            kind == BB_VALUE_STRING ? bb_string_release(*variable) : release(*variable);
            *variable = NULL;
        }
    }
}

static int compare_handle(const void *handle, const void *entry) {
    BBInt wanted = *(const BBInt *)handle, found = ((const Numbered *)entry)->handle;
    return (wanted > found) - (wanted < found);
}

static Numbered *find_numbered(BBInt handle) {
    return numbered.count
               ? bsearch(&handle, numbered.items, numbered.count, sizeof(Numbered), compare_handle)
               : NULL;
}

static void forget_handle(BBObject *object) {
    find_numbered(object->handle)->object = NULL;
    object->handle = 0;
    if (++numbered_gaps > numbered.count / 2) {
        int32_t kept = 0;
        for (int32_t i = 0; i < numbered.count; i++) {
            if (numbered.items[i].object) {
                numbered.items[kept++] = numbered.items[i];
            }
        }
        numbered.count = kept;
        numbered_gaps = 0;
    }
}

BBInt bb_object_to_handle(BBObject *object) {
    if (!object || !object->fields) {
        return 0;
    }
    if (!object->handle) {
        object->handle = ++last_handle;
        *BB_LIST_ADD(numbered) = (Numbered){object->handle, object};
    }
    return object->handle;
}

BBObject *bb_object_from_handle(BBInt handle, const BBType *type) {
    const Numbered *entry = find_numbered(handle);
    return entry && entry->object && entry->object->type == type ? entry->object : NULL;
}

static inline void release_fields(const BBType *type, char *fields) {
    for (const BBField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (BB_IS_COUNTED(field->kind)) {
            bb_values_release(fields + field->offset, field->kind, MAX(field->vector_length, 1));
        }
    }
}

void bb_object_delete(BBObject *object) {
    if (!object || !object->fields) {
        return;
    }
    release_fields(object->type, object->fields);
    if (object->handle) {
        forget_handle(object);
    }
    object->fields = NULL;
    join_runs(object);
    bb_object_counts.live--;
    release(object);
}

void bb_object_delete_each(BBType *type) {
    for (BBObject *object = type->used.first, *next; object; object = next) {
        // Held, because deleting it may retire the object that follows it.
        object->references++;
        bb_object_delete(object);
        next = object->next;
        release(object);
    }
}

char *bb_object_blank_fields(const BBType *type) {
    bb_slip_in("Field", "Object does not exist");
    int32_t index = 0;
    while (index < blanks.count && blanks.items[index].type != type) {
        index++;
    }
    if (index == blanks.count) {
        *BB_LIST_ADD(blanks) = (Blank){type, bb_allocate(1, type->fields_size)};
    }
    release_fields(type, blanks.items[index].fields);
    return memset(blanks.items[index].fields, 0, type->fields_size);
}

BBObject *bb_object_neighbour(BBObject *object, BBInt before) {
    if (!object) {
        bb_slip_in(before ? "Before" : "After", "Object does not exist");
        return NULL;
    }
    do {
        object = before ? object->previous : object->next;
    } while (object && !object->fields);
    return object;
}

void bb_object_insert(BBObject *object, BBInt before, BBObject *neighbour, int32_t line) {
    if (bb_is_tss && !(object && neighbour)) {
        bb_slip_in("Insert", "Object does not exist");
        return;
    }
    if (!object || !neighbour || object->handle < 0 || neighbour->handle < 0) {
        bb_fail_at(line, "Object does not exist");
    }
    if (object == neighbour) {
        return;
    }
    BBObjectList *list = &object->type->used;
    if (object->fields) {
        join_runs(object);
    }
    leave_run(object);
    unlink_from(list, object);
    link_between(list, object, before ? neighbour->previous : neighbour,
                 before ? neighbour : neighbour->next);
    bool is_within_run = is_deleted(object->previous) && is_deleted(object->next);
    if (object->fields && is_within_run) {
        split_run(object);
    } else if (!object->fields && !is_within_run) {
        join_runs(object);
    }
}

// Takes over both strings.
static BBString *append(BBString *text, BBString *more) {
    return bb_string_join(NULL, (BBString *[]){text, more}, 2, 3);
}

static BBString *describe(const BBObject *object, const BBObject *root, int depth);

static BBString *describe_field(const BBField *field, const void *value, const BBObject *root,
                                int depth) {
    if (field->vector_length) {
        return bb_string_from_c("???");
    }
    if (!BB_IS_COUNTED(field->kind)) {
        return bb_value_to_string(value, field->kind);
    }
    if (field->kind == BB_VALUE_OBJECT) {
        return describe(*(BBObject *const *)value, root, depth + 1);
    }
    BBString *string = *(BBString *const *)value;
    BBString *quote = bb_string_from_c("\"");
    return bb_string_join(NULL, (BBString *[]){quote, string ? string : &bb_string_empty, quote}, 3,
                          1);
}

static BBString *describe(const BBObject *object, const BBObject *root, int depth) {
    if (!object || !object->fields) {
        return bb_string_from_c("[NULL]");
    }
    if (depth > 0 && object == root) {
        return bb_string_from_c("[ROOT]");
    }
    if (depth == MAX_STRING_DEPTH) {
        return bb_string_from_c("....");
    }
    BBString *text = bb_string_from_c("[");
    for (int32_t i = 0; i < object->type->field_count; i++) {
        const BBField *field = &object->type->fields[i];
        text = append(text, bb_string_from_c(i ? "," : ""));
        text = append(text, describe_field(field, object->fields + field->offset, root, depth));
    }
    return append(text, bb_string_from_c("]"));
}

BBString *bb_object_to_string(const BBObject *object) {
    return describe(object, object, 0);
}
