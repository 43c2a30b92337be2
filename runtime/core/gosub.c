#include "blitz/values.h"

#include "blitz/frames.h"
#include "blitz/program.h"

// Programs that leave subroutines by Goto pile up returns. Blitz3D's stack held a quarter million.
enum {
    MAX_PENDING = 1 << 22,
};

static int32_t pending[MAX_PENDING];
static int32_t pending_lines[MAX_PENDING]; // only in a debug build
static int32_t pending_count;

void bb_gosub_push(int32_t site, int32_t line) {
    if (pending_count == MAX_PENDING) {
        bb_fail_at(line, "Stack overflow: too many Gosubs without a Return");
    }
    if (bb_frame) {
        pending_lines[pending_count] = bb_frame->line;
    }
    pending[pending_count++] = site;
}

int32_t bb_gosub_line(int32_t depth) {
    return depth < pending_count ? pending_lines[pending_count - 1 - depth] : 0;
}

int32_t bb_gosub_pop(void) {
    return pending_count ? pending[--pending_count] : 0;
}
