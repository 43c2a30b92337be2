#include "blitz/watching.h"

#include "blitz/host.h"

bool bb_is_watched;

void bb_watch_poll(void) {
    bb_is_watched = true;
    BB_HOOK(watching, apply_changes)(bb_frame);
}
