#include "blitz/values.h"

#include "blitz/number.h"
#include "blitz/program.h"

static int32_t next_index;

void bb_data_restore(int32_t index) {
    next_index = index;
}

static const BBData *next_item(int32_t line) {
    if (next_index >= bb_data_count) {
        bb_fail_at(line, "Out of data");
    }
    return &bb_data[next_index++];
}

static bool is_real(const BBData *item) {
    return item->kind == BB_VALUE_FLOAT || item->kind == BB_VALUE_DOUBLE;
}

static BBDouble real_of(const BBData *item) {
    return item->kind == BB_VALUE_FLOAT ? item->as_float : item->as_double;
}

static BBLong integer_of(const BBData *item, BBLong lowest, BBULong highest) {
    switch (item->kind) {
    case BB_VALUE_INT:
        return item->as_int;
    case BB_VALUE_UINT:
        return (BBUInt)item->as_int;
    case BB_VALUE_STRING:
        return bb_string_to_long(item->as_string);
    default:
        return is_real(item) ? bb_double_to_clamped(real_of(item), lowest, highest) : item->as_long;
    }
}

BBInt bb_data_read_int(int32_t line) {
    const BBData *item = next_item(line);
    if (item->kind == BB_VALUE_FLOAT) {
        // Unlike every other conversion, this one truncates.
        return item->as_float >= -0x1p31f && item->as_float < 0x1p31f ? (BBInt)item->as_float
                                                                      : INT32_MIN;
    }
    return (BBInt)integer_of(item, INT32_MIN, INT32_MAX);
}

BBLong bb_data_read_integer(int32_t line, BBLong lowest, BBULong highest) {
    return integer_of(next_item(line), lowest, highest);
}

// A long double holds every integer, so that each is rounded only once.
static long double exact_value_of(const BBData *item) {
    if (item->kind == BB_VALUE_STRING) {
        return bb_string_to_double(item->as_string);
    }
    if (is_real(item)) {
        return real_of(item);
    }
    BBLong bits = integer_of(item, 0, 0);
    return item->kind == BB_VALUE_ULONG ? (long double)(BBULong)bits : (long double)bits;
}

BBFloat bb_data_read_float(int32_t line) {
    return (BBFloat)exact_value_of(next_item(line));
}

BBDouble bb_data_read_double(int32_t line) {
    return (BBDouble)exact_value_of(next_item(line));
}

BBString *bb_data_read_string(int32_t line) {
    const BBData *item = next_item(line);
    if (item->kind == BB_VALUE_STRING) {
        return bb_string_retain(item->as_string);
    }
    bool is_wide = bb_value_size(item->kind) == sizeof item->as_long;
    return bb_value_to_string(is_wide ? (const void *)&item->as_long : &item->as_int, item->kind);
}
