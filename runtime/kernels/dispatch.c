// Chooses the loops that suit the processor.
#include <assert.h>

#include "loops.h"
#include "srgb.h"

PxLoops px_loops, px_portable;

bool px_has_instruction_set(PxInstructionSet set) {
    return set == PX_PORTABLE;
}

void px_use_instruction_set(PxInstructionSet set) {
    assert(px_has_instruction_set(set));
    (void)set;
    px_loops = px_portable;
}

__attribute__((constructor)) static void start(void) {
    px_srgb_fill_tables();
    px_portable_s3tc(&px_portable);
    px_portable_bc6h(&px_portable);
    px_portable_bc7(&px_portable);
    px_portable_pixels(&px_portable);
    PxInstructionSet best = PX_INSTRUCTION_SET_COUNT - 1;
    while (!px_has_instruction_set(best)) {
        best--;
    }
    px_use_instruction_set(best);
}
