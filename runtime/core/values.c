// What the runtime knows of each kind of value.
#include "blitz/values.h"

#include "blitz/number.h"

// A kind of number, the C type that holds it, and how it is written.
#define EACH_NUMBER(DO)                                                                            \
    DO(BYTE, int8_t, bb_int_to_string)                                                             \
    DO(UBYTE, uint8_t, bb_int_to_string)                                                           \
    DO(SHORT, int16_t, bb_int_to_string)                                                           \
    DO(USHORT, uint16_t, bb_int_to_string)                                                         \
    DO(INT, BBInt, bb_int_to_string)                                                               \
    DO(UINT, BBUInt, bb_ulong_to_string)                                                           \
    DO(LONG, BBLong, bb_long_to_string)                                                            \
    DO(ULONG, BBULong, bb_ulong_to_string)                                                         \
    DO(HALF, uint16_t, half_to_string)                                                             \
    DO(FLOAT, BBFloat, bb_float_to_string)                                                         \
    DO(DOUBLE, BBDouble, bb_double_to_string)

static BBString *half_to_string(uint16_t bits) {
    return bb_float_to_string(bb_half_to_float(bits));
}

size_t bb_value_size(BBValueKind kind) {
#define SIZE(name, type, to_string) [BB_VALUE_##name] = sizeof(type),
    static const uint8_t sizes[] = {EACH_NUMBER(SIZE)};
    return BB_IS_COUNTED(kind) ? sizeof(void *) : sizes[kind];
}

BBString *bb_value_to_string(const void *value, BBValueKind kind) {
#define WRITE(name, type, to_string)                                                               \
    case BB_VALUE_##name:                                                                          \
        return to_string(*(const type *)value);
    switch (kind) {
        EACH_NUMBER(WRITE)
    default:
        __builtin_unreachable();
    }
}
