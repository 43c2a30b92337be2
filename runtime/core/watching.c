#include "blitz/watching.h"

#include "blitz/host.h"

void bb_watch_poll(void) {
    BB_HOOK(watching, apply_changes)(bb_frame);
}
