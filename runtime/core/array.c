#include "blitz/values.h"

#include "blitz/frames.h"
#include "blitz/memory.h"
#include "blitz/program.h"

// Old games step a little outside their arrays, which Blitz3D's heap forgave. Each side gets this
// many spare elements, and one step of the last index.
enum {
    SLACK = 64,
};

void *bb_array_dim(BBArrayBlock *block, BBValueKind kind, const BBInt *bounds, int32_t dimensions,
                   int32_t line) {
    int64_t count = 1, last_stride = 1;
    for (int32_t i = 0; i < dimensions; i++) {
        last_stride = count;
        count *= bounds[i] + 1LL;
        if (count < 0 || bounds[i] < -1) {
            bb_fail_at(line, "Dim: an array cannot have a negative size");
        }
        if (count > INT32_MAX) {
            bb_fail_at(line, "Dim: an array cannot have more than 2,147,483,647 elements");
        }
    }
    bb_values_release(block->values, kind, block->count);
    bb_free(block->values);

    size_t size = bb_value_size(kind);
    int64_t slack = SLACK + last_stride;
    block->count = count + 2 * slack;
    block->values = bb_allocate(block->count, size);
    return block->values + slack * size;
}

void bb_fail_index(const char *name, int64_t index, int64_t length) {
    if (length == 0) {
        bb_fail("Array index out of bounds: %s has no elements; has its Dim run?", name);
    }
    bb_fail("Array index out of bounds: %lld is outside 0 to %lld in %s", (long long)index,
            (long long)length - 1, name);
}
