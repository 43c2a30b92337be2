// What the decoders of BC1 to BC5 share across instruction sets.
#ifndef KERNELS_S3TC_H
#define KERNELS_S3TC_H

#include "loops.h"

// A normal's blue is 128 + sqrt(red * (255 - red) + green * (255 - green) - PX_NORMAL_BIAS).
enum {
    PX_NORMAL_BIAS = 16257
};

#define PX_S3TC_LOOP(decode, format)                                                               \
    static void decode_##format(const uint8_t *blocks, size_t count, uint8_t *pixels,              \
                                size_t pitch) {                                                    \
        decode(format, blocks, count, pixels, pitch);                                              \
    }

// Compiles an inline `decode(format, ...)` once for each format, and defines `install(loops)`.
#define PX_DEFINE_S3TC_LOOPS(install, decode)                                                      \
    PX_S3TC_LOOP(decode, PX_BC1)                                                                   \
    PX_S3TC_LOOP(decode, PX_BC2)                                                                   \
    PX_S3TC_LOOP(decode, PX_BC3)                                                                   \
    PX_S3TC_LOOP(decode, PX_BC4)                                                                   \
    PX_S3TC_LOOP(decode, PX_BC4_SIGNED)                                                            \
    PX_S3TC_LOOP(decode, PX_BC5)                                                                   \
    PX_S3TC_LOOP(decode, PX_BC5_SIGNED)                                                            \
    void install(PxLoops *loops) {                                                                 \
        loops->decode[PX_BC1] = decode_PX_BC1;                                                     \
        loops->decode[PX_BC2] = decode_PX_BC2;                                                     \
        loops->decode[PX_BC3] = decode_PX_BC3;                                                     \
        loops->decode[PX_BC4] = decode_PX_BC4;                                                     \
        loops->decode[PX_BC4_SIGNED] = decode_PX_BC4_SIGNED;                                       \
        loops->decode[PX_BC5] = decode_PX_BC5;                                                     \
        loops->decode[PX_BC5_SIGNED] = decode_PX_BC5_SIGNED;                                       \
    }

#endif
