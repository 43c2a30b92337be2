#include "canvas/source.h"

BB_VECTOR_CLONES static void read_run(Source source, size_t first, size_t count,
                                      BBPixel *restrict row) {
    for (size_t i = 0; i < count; i++) {
        row[i] = source_pixel(&source, first + i);
    }
}

void source_read_row(const Source *source, int32_t x, int32_t y, int32_t count, BBPixel *row) {
    read_run(*source, (size_t)y * source->width + x, count, row);
}
