// Facts about the formats, which the loops need as well as their callers.
#include "kernels/kernels.h"

size_t px_block_bytes(PxBlockFormat format) {
    return format == PX_BC1 || format == PX_BC4 || format == PX_BC4_SIGNED ? 8 : 16;
}
