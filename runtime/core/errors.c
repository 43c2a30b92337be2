#include "blitz/commands/errors.h"

#include "blitz/reports.h"

BBString *bb_ErrorLog(void) {
    return bb_string_from_c(bb_take_logged_slip());
}

BBString *bb_GetException(void) {
    return bb_string_from_c(bb_latest_slip());
}

void bb_ClearException(void) {
    bb_forget_latest_slip();
}
