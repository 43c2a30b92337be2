// Typed text and the clipboard.
#ifndef BLITZ_COMMANDS_TYPING_H
#define BLITZ_COMMANDS_TYPING_H

#include "blitz/string.h"

/// Gives a text with what has been typed added to it. Backspace takes a character off its end.
BB_EXTENSION BB_ENGINE BBString *bb_TextInput(BBString *text);
/// What the player is composing with an input method, and has not yet confirmed.
BB_EXTENSION BB_ENGINE BBString *bb_TextComposition(void);
/// Tells an input method where on the screen the text is typed, so that its choices appear there.
BB_EXTENSION BB_ENGINE void bb_TextInputArea(BBInt x, BBInt y, BBInt width, BBInt height);
/// The text on the clipboard; "" if it has none.
BB_EXTENSION BB_ENGINE BBString *bb_GetClipboardContents(void);
/// Puts a text on the clipboard.
BB_EXTENSION BB_ENGINE void bb_SetClipboardContents(BBString *contents);

#endif
