// The operations of lanes.h in AVX2.
#include "loops.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 2
#define TARGET __attribute__((target("avx2")))
#include "lanes.h"

INLINE __m128i load_lane(const void *address, size_t offset) {
    return _mm_loadu_si128((const void *)((const uint8_t *)address + offset));
}

INLINE U8 load_lanes(const void *const addresses[LANES], size_t offset) {
    return (U8)_mm256_set_m128i(load_lane(addresses[1], offset), load_lane(addresses[0], offset));
}

INLINE void store_lanes(uint8_t *bytes, size_t stride, U8 vector) {
    _mm256_storeu2_m128i((void *)(bytes + stride), (void *)bytes, (__m256i)vector);
}

INLINE U8 repeat(const uint8_t bytes[16]) {
    return (U8)_mm256_broadcastsi128_si256(load_lane(bytes, 0));
}

INLINE U8 shuffle(U8 table, U8 indices) {
    return (U8)_mm256_shuffle_epi8((__m256i)table, (__m256i)indices);
}

INLINE U8 zip8_low(U8 a, U8 b) {
    return (U8)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}

INLINE U8 zip8_high(U8 a, U8 b) {
    return (U8)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

INLINE U16 zip16_low(U16 a, U16 b) {
    return (U16)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
}

INLINE U16 zip16_high(U16 a, U16 b) {
    return (U16)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

INLINE U32 zip32_low(U32 a, U32 b) {
    return (U32)_mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
}

INLINE U32 zip32_high(U32 a, U32 b) {
    return (U32)_mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
}

INLINE U32 even32(U32 a, U32 b) {
    return (U32)_mm256_shuffle_ps((__m256)a, (__m256)b, 0x88);
}

INLINE U32 odd32(U32 a, U32 b) {
    return (U32)_mm256_shuffle_ps((__m256)a, (__m256)b, 0xDD);
}

INLINE U32 untangle(U32 picked) {
    return (U32)_mm256_permute4x64_epi64((__m256i)picked, 0xD8);
}

INLINE U32 deal(U32 elements) {
    U32 order = {0, 2, 4, 6, 1, 3, 5, 7};
    return (U32)_mm256_permutevar8x32_epi32((__m256i)elements, (__m256i)order);
}

INLINE U8 smaller(U8 a, U8 b) {
    return (U8)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

INLINE U8 average(U8 a, U8 b) {
    return (U8)_mm256_avg_epu8((__m256i)a, (__m256i)b);
}

INLINE U16 multiply_high(U16 a, U16 b) {
    return (U16)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

INLINE I16 multiply_rounded(I16 a, I16 b) {
    return (I16)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

INLINE U16 multiply_add_pairs(U8 a, U8 b) {
    return (U16)_mm256_maddubs_epi16((__m256i)a, (__m256i)b);
}

INLINE U16 subtract_to_zero(U16 a, U16 b) {
    return (U16)_mm256_subs_epu16((__m256i)a, (__m256i)b);
}

INLINE U32 root(U32 value) {
    return (U32)_mm256_cvttps_epi32(_mm256_sqrt_ps(_mm256_cvtepi32_ps((__m256i)value)));
}

INLINE U32 rough_root(U32 value) {
    __m256 floats = _mm256_cvtepi32_ps((__m256i)value);
    return (U32)_mm256_cvtps_epi32(floats * _mm256_rsqrt_ps(floats));
}

INLINE bool any(U32 bits) {
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
}

#include "all.h"
#include "slots.h"

void px_avx2(PxLoops *loops) {
    install(loops);
}
#endif
