// The operations of lanes.h in AVX-512.
#include "loops.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 4
#define TARGET __attribute__((target("avx512bw,avx512dq,avx512vbmi")))
#include "lanes.h"

INLINE __m128i load_lane(const void *address, size_t offset) {
    return _mm_loadu_si128((const void *)((const uint8_t *)address + offset));
}

INLINE U8 load_lanes(const void *const addresses[LANES], size_t offset) {
    __m512i lanes = _mm512_castsi128_si512(load_lane(addresses[0], offset));
    lanes = _mm512_inserti32x4(lanes, load_lane(addresses[1], offset), 1);
    lanes = _mm512_inserti32x4(lanes, load_lane(addresses[2], offset), 2);
    return (U8)_mm512_inserti32x4(lanes, load_lane(addresses[3], offset), 3);
}

INLINE void store_lanes(uint8_t *bytes, size_t stride, U8 vector) {
    _mm_storeu_si128((void *)bytes, _mm512_castsi512_si128((__m512i)vector));
    _mm_storeu_si128((void *)(bytes + stride), _mm512_extracti32x4_epi32((__m512i)vector, 1));
    _mm_storeu_si128((void *)(bytes + 2 * stride), _mm512_extracti32x4_epi32((__m512i)vector, 2));
    _mm_storeu_si128((void *)(bytes + 3 * stride), _mm512_extracti32x4_epi32((__m512i)vector, 3));
}

INLINE U8 repeat(const uint8_t bytes[16]) {
    return (U8)_mm512_broadcast_i32x4(load_lane(bytes, 0));
}

INLINE U8 shuffle(U8 table, U8 indices) {
    return (U8)_mm512_shuffle_epi8((__m512i)table, (__m512i)indices);
}

INLINE U8 zip8_low(U8 a, U8 b) {
    return (U8)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
}

INLINE U8 zip8_high(U8 a, U8 b) {
    return (U8)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

INLINE U16 zip16_low(U16 a, U16 b) {
    return (U16)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b);
}

INLINE U16 zip16_high(U16 a, U16 b) {
    return (U16)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b);
}

INLINE U32 zip32_low(U32 a, U32 b) {
    return (U32)_mm512_unpacklo_epi32((__m512i)a, (__m512i)b);
}

INLINE U32 zip32_high(U32 a, U32 b) {
    return (U32)_mm512_unpackhi_epi32((__m512i)a, (__m512i)b);
}

INLINE U32 even32(U32 a, U32 b) {
    return (U32)_mm512_shuffle_ps((__m512)a, (__m512)b, 0x88);
}

INLINE U32 odd32(U32 a, U32 b) {
    return (U32)_mm512_shuffle_ps((__m512)a, (__m512)b, 0xDD);
}

INLINE U8 spread(U32 fields, int first, int width) {
    // Bit positions within 64 bits, which hold two slots.
    uint64_t starts = 0x2020202000000000 + first * 0x0101010101010101 + width * 0x0302010003020100;
    __m512i bytes =
        _mm512_multishift_epi64_epi8(_mm512_set1_epi64((int64_t)starts), (__m512i)fields);
    return (U8)bytes & (uint8_t)((1 << width) - 1);
}

INLINE U8 pick_of_eight(U8 low, U8 high, U32 fields, int half) {
    U8 indices = spread(fields, 12 * half, 3);
    // Regrouped so that each slot's eight lie together, they are a table for the whole vector.
    __m512i first = (__m512i)zip32_low((U32)low, (U32)high);
    __m512i second = (__m512i)zip32_high((U32)low, (U32)high);
    U32 starts = {0, 8, 64, 72, 16, 24, 80, 88, 32, 40, 96, 104, 48, 56, 112, 120};
    return (U8)_mm512_permutex2var_epi8(first, (__m512i)(indices | (U8)(starts * 0x01010101)),
                                        second);
}

INLINE U32 untangle(U32 picked) {
    __m512i order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
    return (U32)_mm512_permutexvar_epi64(order, (__m512i)picked);
}

INLINE U32 deal(U32 elements) {
    U32 order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return (U32)_mm512_permutexvar_epi32((__m512i)order, (__m512i)elements);
}

INLINE U8 smaller(U8 a, U8 b) {
    return (U8)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

INLINE U8 average(U8 a, U8 b) {
    return (U8)_mm512_avg_epu8((__m512i)a, (__m512i)b);
}

INLINE U16 multiply_high(U16 a, U16 b) {
    return (U16)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
}

INLINE I16 multiply_rounded(I16 a, I16 b) {
    return (I16)_mm512_mulhrs_epi16((__m512i)a, (__m512i)b);
}

INLINE U16 multiply_add_pairs(U8 a, U8 b) {
    return (U16)_mm512_maddubs_epi16((__m512i)a, (__m512i)b);
}

INLINE U16 subtract_to_zero(U16 a, U16 b) {
    return (U16)_mm512_subs_epu16((__m512i)a, (__m512i)b);
}

INLINE U32 root(U32 value) {
    return (U32)_mm512_cvttps_epi32(_mm512_sqrt_ps(_mm512_cvtepi32_ps((__m512i)value)));
}

INLINE U32 rough_root(U32 value) {
    __m512 floats = _mm512_cvtepi32_ps((__m512i)value);
    return (U32)_mm512_cvtps_epi32(floats * _mm512_rsqrt14_ps(floats));
}

INLINE bool any(U32 bits) {
    return _mm512_test_epi32_mask((__m512i)bits, (__m512i)bits) != 0;
}

INLINE void stream(uint8_t *bytes, U8 vector) {
    _mm512_stream_si512((void *)bytes, (__m512i)vector);
}

#include "all.h"

TARGET static void stream_s3tc(PxBlockFormat format, const uint8_t *blocks, size_t count,
                               uint8_t *pixels, size_t pitch) {
    decode_any_format(format, blocks, count, pixels, pitch, true);
    _mm_sfence();
}

void px_avx512(PxLoops *loops) {
    // BC7 spends its time filling lanes from tables, and measures faster with two than with four.
    px_avx2(loops);
    PxDecodeLoop *narrower_bc7 = loops->bc7;
    install(loops);
    loops->bc7 = narrower_bc7;
    // Zen 3 streams at half the speed of its prefetched stores, and Skylake at two thirds.
    if (__builtin_cpu_is("intel")) {
        loops->s3tc_streaming = stream_s3tc;
    }
}
#endif
