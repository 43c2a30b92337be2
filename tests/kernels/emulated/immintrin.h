// Takes the place of the compiler's header, so that avx512.c runs on any processor. SIMDe has most
// of the instructions, and the others are written here from their descriptions.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <math.h>
#include <simde/x86/avx512.h>
#include <stdlib.h>

typedef int32_t Integers __attribute__((vector_size(64)));
typedef uint16_t Halves __attribute__((vector_size(64)));

static __m512i to_integers(__m512 floats, float (*to_whole)(float)) {
    Integers integers;
    for (int i = 0; i < 16; i++) {
        integers[i] = isnan(floats[i]) ? INT32_MIN : (int32_t)to_whole(floats[i]);
    }
    return (__m512i)integers;
}

static __m512i high_products(__m512i a, __m512i b) {
    Halves products;
    for (int i = 0; i < 32; i++) {
        products[i] = (uint32_t)((Halves)a)[i] * ((Halves)b)[i] >> 16;
    }
    return (__m512i)products;
}

// Each is as far off as the instruction may be.
static __m512 rough_inverse_roots(__m512 floats) {
    for (int i = 0; i < 16; i++) {
        floats[i] = (1 + (rand() % 2 ? 0x1p-14f : -0x1p-14f)) / sqrtf(floats[i]);
    }
    return floats;
}

// Later releases of SIMDe have some of these.
#undef _mm512_cvtepi32_ps
#undef _mm512_cvtps_epi32
#undef _mm512_cvttps_epi32
#undef _mm512_mulhi_epu16
#undef _mm512_rsqrt14_ps
#undef _mm512_stream_si512
#define _mm512_cvtepi32_ps(integers) __builtin_convertvector((Integers)(integers), __m512)
#define _mm512_cvtps_epi32(floats) to_integers(floats, rintf)
#define _mm512_cvttps_epi32(floats) to_integers(floats, truncf)
#define _mm512_mulhi_epu16 high_products
#define _mm512_rsqrt14_ps rough_inverse_roots
#define _mm512_stream_si512 _mm512_storeu_si512
