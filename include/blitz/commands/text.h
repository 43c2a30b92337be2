// Fonts and text.
#ifndef BLITZ_COMMANDS_TEXT_H
#define BLITZ_COMMANDS_TEXT_H

#include "blitz/string.h"

/// Loads a font by face name or file. One that is missing is replaced by a look-alike.
BB_ENGINE BBFontHandle bb_LoadFont(BBString *fontname, BBInt height BB_DEFAULT(12),
                                   BBInt bold BB_DEFAULT(0), BBInt italic BB_DEFAULT(0),
                                   BBInt underline BB_DEFAULT(0));
/// Frees a font. If it is the current one, the default font takes its place.
BB_ENGINE void bb_FreeFont(BBFontHandle font);
/// Chooses the font of Text, Print, Write and Input.
BB_ENGINE void bb_SetFont(BBFontHandle font);
/// The width of the current font's widest character.
BB_ENGINE BBInt bb_FontWidth(void);
/// The height of a line in the current font.
BB_ENGINE BBInt bb_FontHeight(void);
/// The width of a string in the current font.
BB_ENGINE BBInt bb_StringWidth(BBString *string);
/// The same as FontHeight.
BB_ENGINE BBInt bb_StringHeight(BBString *string);
/// Draws a string from its top left corner, or centred on either axis.
BB_ENGINE void bb_Text(BBInt x, BBInt y, BBString *text, BBInt centre_x BB_DEFAULT(0),
                       BBInt centre_y BB_DEFAULT(0));

#endif
