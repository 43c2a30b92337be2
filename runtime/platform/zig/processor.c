// What __builtin_cpu_supports and target_clones ask of the compiler's library. zig's answers that
// the processor has nothing, so all that zig compiles for x86 is linked with this.
#ifdef __x86_64__
#include <cpuid.h>
#include <stdint.h>

// The numbers are the same in GCC and LLVM. Only those that the runtime asks about are here.
enum {
    SSE4_2 = 1 << 8,
    AVX2 = 1 << 10,
    AVX512_BW = 1 << 21,
    AVX512_DQ = 1 << 22,
    AVX512_VBMI = 1 << 26,
};

// The registers that the system saves when it switches threads.
enum {
    SAVES_YMM = 0x06,
    SAVES_ZMM = 0xE6,
};

#pragma GCC visibility push(hidden)
struct {
    uint32_t vendor, type, subtype, features;
} __cpu_model;
int __cpu_indicator_init(void);
#pragma GCC visibility pop

static uint32_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

static uint32_t find_features(void) {
    uint32_t a, b, c, d;
    __cpuid(1, a, b, c, d);
    uint32_t features = c & bit_SSE4_2 ? SSE4_2 : 0,
             saved = c & bit_OSXSAVE ? saved_registers() : 0;
    if ((saved & SAVES_YMM) != SAVES_YMM || !__get_cpuid_count(7, 0, &a, &b, &c, &d)) {
        return features;
    }
    features |= b & bit_AVX2 ? AVX2 : 0;
    if ((saved & SAVES_ZMM) == SAVES_ZMM && b & bit_AVX512F) {
        features |= (b & bit_AVX512BW ? AVX512_BW : 0) | (b & bit_AVX512DQ ? AVX512_DQ : 0) |
                    (c & bit_AVX512VBMI ? AVX512_VBMI : 0);
    }
    return features;
}

// On Windows, every call of a cloned function comes here first.
__attribute__((constructor)) int __cpu_indicator_init(void) {
    if (!__cpu_model.vendor) {
        __cpu_model.features = find_features();
        __cpu_model.vendor = UINT32_MAX; // none that a compiler knows
    }
    return 0;
}
#endif
