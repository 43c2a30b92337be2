// Stands in for a compiled program, so that the core and the engine can be loaded into Python.
#include "blitz/program.h"
#include "blitz/frames.h"
#include "blitz/places.h"
#include "blitz/values.h"

const bool bb_debug = false, bb_holds_undeclared_utf8 = false, bb_is_graphical = false,
           bb_is_tss = false, bb_is_for_blitz3d = false, bb_entities_override = false;
const char *const bb_encoding = "";
const BBInstallation bb_installation = {"", "", "", ""};
const BBSourceFile bb_source_files[] = {{0}};
const BBCodeUnit bb_code_units[] = {{0}};
const BBData bb_data[] = {{0}};
const int32_t bb_data_count = 0;

void bb_main(void) {
}

// libFuzzer reads a counter for each block of code, whereas GCC only offers this call from each.
uint8_t fuzz_counters[1 << 16];

__attribute__((no_sanitize("address", "undefined"))) void __sanitizer_cov_trace_pc(void) {
    uint32_t block = (uintptr_t)__builtin_return_address(0);
    fuzz_counters[block * 0x9E3779B1u >> 16]++;
}
