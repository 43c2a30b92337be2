// Between the engine and the host's window: text from input methods, and the clipboard.
#ifndef BLITZ_TYPING_H
#define BLITZ_TYPING_H

#include "blitz/canvas.h"
#include "blitz/string.h"

// These need a window. The area is in the screen's pixels.
BB_PYTHON void bb_place_input_method(const BBRect *area);
BB_PYTHON BBString *bb_read_clipboard(void);
BB_PYTHON void bb_write_clipboard(BBString *text);

// Whole characters that the latest key, or an input method, has typed.
void bb_report_text(const char *bytes, int32_t length);
void bb_report_composition(const char *bytes, int32_t length);

#endif
