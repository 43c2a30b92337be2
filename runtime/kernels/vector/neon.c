// The operations of lanes.h in NEON.
#include "loops.h"

#ifdef __aarch64__
#include <arm_neon.h>

#define LANES 1
#define TARGET
#include "lanes.h"

INLINE U8 load_lanes(const void *const addresses[LANES], size_t offset) {
    return vld1q_u8((const uint8_t *)addresses[0] + offset);
}

INLINE void store_lanes(uint8_t *bytes, size_t stride, U8 vector) {
    (void)stride;
    vst1q_u8(bytes, vector);
}

INLINE U8 repeat(const uint8_t bytes[16]) {
    return vld1q_u8(bytes);
}

INLINE U8 shuffle(U8 table, U8 indices) {
    return vqtbl1q_u8(table, indices);
}

INLINE U8 zip8_low(U8 a, U8 b) {
    return vzip1q_u8(a, b);
}

INLINE U8 zip8_high(U8 a, U8 b) {
    return vzip2q_u8(a, b);
}

INLINE U16 zip16_low(U16 a, U16 b) {
    return vzip1q_u16(a, b);
}

INLINE U16 zip16_high(U16 a, U16 b) {
    return vzip2q_u16(a, b);
}

INLINE U32 zip32_low(U32 a, U32 b) {
    return vzip1q_u32(a, b);
}

INLINE U32 zip32_high(U32 a, U32 b) {
    return vzip2q_u32(a, b);
}

INLINE U32 even32(U32 a, U32 b) {
    return vuzp1q_u32(a, b);
}

INLINE U32 odd32(U32 a, U32 b) {
    return vuzp2q_u32(a, b);
}

INLINE U32 untangle(U32 picked) {
    return picked;
}

INLINE U32 deal(U32 elements) {
    return elements;
}

INLINE U8 smaller(U8 a, U8 b) {
    return vminq_u8(a, b);
}

INLINE U8 average(U8 a, U8 b) {
    return vrhaddq_u8(a, b);
}

INLINE U16 multiply_high(U16 a, U16 b) {
    return vuzp2q_u16((U16)vmull_u16(vget_low_u16(a), vget_low_u16(b)), (U16)vmull_high_u16(a, b));
}

INLINE I16 multiply_rounded(I16 a, I16 b) {
    return vqrdmulhq_s16(a, b);
}

INLINE U16 multiply_add_pairs(U8 a, U8 b) {
    return vpaddq_u16(vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
}

INLINE U16 subtract_to_zero(U16 a, U16 b) {
    return vqsubq_u16(a, b);
}

INLINE U32 root(U32 value) {
    return vcvtq_u32_f32(vsqrtq_f32(vcvtq_f32_u32(value)));
}

INLINE U32 rough_root(U32 value) {
    return root(value);
}

INLINE bool any(U32 bits) {
    return vmaxvq_u32(bits) != 0;
}

#include "all.h"
#include "slots.h"

void px_neon(PxLoops *loops) {
    install(loops);
}
#endif
