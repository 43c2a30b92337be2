#include "blitz/places.h"

#include "blitz/frames.h"
#include "blitz/reports.h"
#include "blitz/watching.h"

_Thread_local BBFrame *bb_frame;
BBGosubs bb_gosubs;
const BBSourceFile *bb_moved_lines;

void bb_frame_enter(BBFrame *frame, const char *function, int32_t line) {
    *frame = (BBFrame){bb_frame, function, line};
    bb_frame = frame;
}

void bb_frame_leave(const BBFrame *frame) {
    bb_frame = frame->caller;
}

static int32_t value_at(const BBMark *marks, uint32_t count, uintptr_t offset) {
    uint32_t low = 0, high = count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (marks[middle].offset <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return marks[low].value;
}

static bool place_in(const BBCodeUnit *unit, uintptr_t offset, BBPlace *place) {
    if (bb_debug) {
        const BBFrame *frame = bb_frame;
        *place = frame ? (BBPlace){.line = frame->line, .function = frame->function}
                       : (BBPlace){.line = 1, .is_approximate = true};
        return true;
    }
    int32_t line = value_at(unit->line_marks, unit->line_mark_count, offset);
    if (!line) {
        return false;
    }
    const BBFunctionLines *function =
        &unit->functions[value_at(unit->function_marks, unit->function_mark_count, offset)];
    *place = (BBPlace){function->lines[(line < 0 ? -line : line) - 1], function->name, line < 0};
    return true;
}

bool bb_place_of(uintptr_t address, BBPlace *place) {
    for (const BBCodeUnit *unit = bb_code_units; unit->start; unit++) {
        uintptr_t offset = address - (uintptr_t)unit->start;
        if (offset < unit->size) {
            return place_in(unit, offset, place);
        }
    }
    return false;
}
