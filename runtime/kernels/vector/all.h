// The vector loops, for the instruction set whose source file includes this. See lanes.h.
#include "bc6h.h"
#include "bc7.h"
#include "mips.h"
#include "pixels.h"
#include "s3tc.h"

static void install(PxLoops *loops) {
    loops->s3tc = loops->s3tc_streaming = decode_s3tc;
    loops->bc6h = decode_bc6h;
    loops->bc7 = decode_bc7;
    loops->halve = halve;
    loops->halve_srgb = halve_srgb;
    loops->make_opaque = make_opaque;
    loops->mask_black = mask_black;
    loops->alpha_from_brightness = alpha_from_brightness;
    loops->see_through = see_through;
    loops->unpack = unpack;
}
