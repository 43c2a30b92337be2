// Objects, arrays, Data and Gosub: the C behind generated code.
#ifndef BLITZ_VALUES_H
#define BLITZ_VALUES_H

#include "blitz/string.h"

// Strings and objects are pointers, and NULL until something is stored.
typedef enum BBValueKind {
    BB_VALUE_INT,
    BB_VALUE_FLOAT,
    BB_VALUE_STRING,
    BB_VALUE_OBJECT,
    BB_VALUE_BYTE,
    BB_VALUE_UBYTE,
    BB_VALUE_SHORT,
    BB_VALUE_USHORT,
    BB_VALUE_UINT,
    BB_VALUE_LONG,
    BB_VALUE_ULONG,
    BB_VALUE_HALF,
    BB_VALUE_DOUBLE,
} BBValueKind;

#define BB_IS_COUNTED(kind) ((kind) == BB_VALUE_STRING || (kind) == BB_VALUE_OBJECT)

size_t bb_value_size(BBValueKind kind);
// For a number of any kind.
BBString *bb_value_to_string(const void *value, BBValueKind kind);

// Releases `count` variables of one kind.
void bb_values_release(void *values, BBValueKind kind, int64_t count);

// A deleted object keeps its place in the list while anything refers to it. Its memory is then
// kept for another of its type, so that even a reference that was not counted stays harmless.
typedef struct BBObject {
    char *fields; // NULL once deleted
    struct BBObject *next, *previous;
    // For the first and the last of a run of deleted objects in the list: the other of the two.
    struct BBObject *across;
    struct BBType *type;
    int32_t references; // the list holds one until Delete
    BBInt handle;       // 0 until asked for, and negative once it has left the list
} BBObject;

typedef struct BBField {
    BBValueKind kind;
    int32_t vector_length; // with its slack; 0 unless it is a [] array
    int64_t offset;
} BBField;

typedef struct BBObjectList {
    BBObject *first, *last;
} BBObjectList;

typedef struct BBType {
    BBObjectList used, spare;
    const BBField *fields;
    int64_t fields_size;
    int32_t field_count;
} BBType;

BBObject *bb_object_new(BBType *type);
// Accepts NULL and deleted objects.
void bb_object_delete(BBObject *object);
void bb_object_delete_each(BBType *type);
// Takes an object whose last reference is gone out of its list.
void bb_object_retire(BBObject *object);
void bb_object_insert(BBObject *object, BBInt before, BBObject *neighbour, int32_t line);
// The tss dialect survives a missing object. Its fields then read as zero, and keep nothing.
char *bb_object_blank_fields(const BBType *type);
BBObject *bb_object_neighbour(BBObject *object, BBInt before);
BBInt bb_object_to_handle(BBObject *object);
BBObject *bb_object_from_handle(BBInt handle, const BBType *type);
BBString *bb_object_to_string(const BBObject *object);

typedef struct BBObjectCounts {
    int32_t live;
    int32_t unreleased; // those, and the deleted ones that something still refers to
} BBObjectCounts;

extern BBObjectCounts bb_object_counts;

// The memory of a Dim array, with the slack on each side of its elements.
typedef struct BBArrayBlock {
    char *values;
    int64_t count;
} BBArrayBlock;

// Frees what the block held, and returns the first of its new, zeroed elements.
void *bb_array_dim(BBArrayBlock *block, BBValueKind kind, const BBInt *bounds, int32_t dimensions,
                   int32_t line);
// Where the elements are before a Dim has run. Nothing is mapped near it, so a use faults.
enum {
    BB_ARRAY_UNSET_BIT = 36,
};
#define BB_ARRAY_UNSET ((void *)(1ULL << BB_ARRAY_UNSET_BIT))

// Stops the program: `index` is not below `length`.
BB_NORETURN void bb_fail_index(const char *name, int64_t index, int64_t length);

// What is narrower than an Int is given as an Int or a Float.
typedef struct BBData {
    BBValueKind kind;
    union {
        BBInt as_int;
        BBFloat as_float;
    };
    union {
        BBString *as_string;
        BBLong as_long;
        BBDouble as_double;
    };
} BBData;

// Defined by the compiler.
extern const BBData bb_data[];
extern const int32_t bb_data_count;
void bb_main(void);

void bb_data_restore(int32_t index);
BBInt bb_data_read_int(int32_t line);
// For the other integer types. A real is clamped to the range, and all else is left to be wrapped.
BBLong bb_data_read_integer(int32_t line, BBLong lowest, BBULong highest);
BBFloat bb_data_read_float(int32_t line);
BBDouble bb_data_read_double(int32_t line);
BBString *bb_data_read_string(int32_t line);

// Each Gosub of the source has a number, from 1.
void bb_gosub_push(int32_t site, int32_t line);
// Returns 0 if no Gosub is pending.
int32_t bb_gosub_pop(void);

#endif
