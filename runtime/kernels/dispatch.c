// Chooses the loops that suit the processor.
#include <assert.h>

#include "loops.h"
#include "srgb.h"
#include "vector/bc6h_tables.h"
#include "vector/bc7_tables.h"

PxLoops px_loops, px_portable;

static void (*const installers[PX_INSTRUCTION_SET_COUNT])(PxLoops *) = {
    [PX_PORTABLE] = NULL,
#if defined(__x86_64__)
    [PX_AVX2] = px_avx2,
    [PX_AVX512] = px_avx512,
#elif defined(__aarch64__)
    [PX_NEON] = px_neon,
#endif
};

bool px_has_instruction_set(PxInstructionSet set) {
    switch (set) {
    case PX_PORTABLE:
        return true;
#if defined(__x86_64__)
    case PX_AVX2:
        __builtin_cpu_init();
        return __builtin_cpu_supports("avx2");
    case PX_AVX512:
        __builtin_cpu_init();
        return __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq");
#elif defined(__aarch64__)
    case PX_NEON:
        return true;
#endif
    default:
        return false;
    }
}

void px_use_instruction_set(PxInstructionSet set) {
    assert(px_has_instruction_set(set));
    px_loops = px_portable;
    if (installers[set]) {
        installers[set](&px_loops);
    }
}

__attribute__((constructor)) static void start(void) {
    px_srgb_fill_tables();
    px_bc6h_fill_tables();
    px_bc7_fill_tables();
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
