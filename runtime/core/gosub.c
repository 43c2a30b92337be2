#include "blitz/values.h"

#include "blitz/frames.h"
#include "blitz/program.h"

static int32_t sites[BB_MAX_GOSUBS];

void bb_gosub_push(int32_t site, int32_t line) {
    if (bb_gosubs.count == BB_MAX_GOSUBS) {
        bb_fail_at(line, "Stack overflow: too many Gosubs without a Return");
    }
    if (bb_frame) {
        bb_gosubs.lines[bb_gosubs.count] = bb_frame->line;
    }
    sites[bb_gosubs.count++] = site;
}

int32_t bb_gosub_pop(void) {
    return bb_gosubs.count ? sites[--bb_gosubs.count] : 0;
}
