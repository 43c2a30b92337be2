// The names of sequences and morph targets. One without a name has NULL.
#ifndef ANIMATION_NAMES_H
#define ANIMATION_NAMES_H

#include "blitz/string.h"

#include <string.h>

// Letter case counts, as it does for FindChild. Nothing is named "".
static inline bool name_is(const BBString *name, const BBString *wanted) {
    return name && wanted->length && name->length == wanted->length &&
           !memcmp(name->bytes, wanted->bytes, name->length);
}

static inline BBString *name_for_program(BBString *name) {
    return bb_string_retain(name ? name : &bb_string_empty);
}

#endif
