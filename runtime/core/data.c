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

BBInt bb_data_read_int(int32_t line) {
    const BBData *item = next_item(line);
    if (item->kind == BB_VALUE_FLOAT) {
        // Unlike every other conversion, this one truncates.
        return item->as_float >= -0x1p31f && item->as_float < 0x1p31f ? (BBInt)item->as_float
                                                                      : INT32_MIN;
    }
    return item->kind == BB_VALUE_INT ? item->as_int : bb_string_to_int(item->as_string);
}

BBFloat bb_data_read_float(int32_t line) {
    const BBData *item = next_item(line);
    if (item->kind == BB_VALUE_STRING) {
        return bb_string_to_float(item->as_string);
    }
    return item->kind == BB_VALUE_INT ? (BBFloat)item->as_int : item->as_float;
}

BBString *bb_data_read_string(int32_t line) {
    const BBData *item = next_item(line);
    if (item->kind == BB_VALUE_STRING) {
        return bb_string_retain(item->as_string);
    }
    return item->kind == BB_VALUE_INT ? bb_int_to_string(item->as_int)
                                      : bb_float_to_string(item->as_float);
}
