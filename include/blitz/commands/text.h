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
/// The font that SetFont has chosen, or the default one.
BB_EXTENSION BB_ENGINE BBFontHandle bb_CurrentFont(void);
/// The file of an installed face, or of the look-alike of one of Windows'; "" if there is none.
BB_EXTENSION BB_PYTHON BBString *bb_FontPath(BBString *facename);
/// Lets a font take the characters that it lacks from another's face, at its own size.
BB_EXTENSION BB_ENGINE void bb_AddFontFallback(BBFontHandle font, BBFontHandle fallback);
/// The width of the current font's widest character.
BB_ENGINE BBInt bb_FontWidth(void);
/// The height of a line in the current font.
BB_ENGINE BBInt bb_FontHeight(void);
/// The distance from the top of a line to its baseline in the current font.
BB_EXTENSION BB_ENGINE BBInt bb_FontAscent(void);
/// The width of a string in the current font.
BB_ENGINE BBInt bb_StringWidth(BBString *string);
/// The same as FontHeight.
BB_ENGINE BBInt bb_StringHeight(BBString *string);
/// Draws a string from its top left corner, or centred on either axis.
BB_ENGINE void bb_Text(BBInt x, BBInt y, BBString *text, BBInt centre_x BB_DEFAULT(0),
                       BBInt centre_y BB_DEFAULT(0));

/// Draws a text in lines of at most `width`. Align 0 is left, 1 centre, 2 right, -1 by language.
BB_EXTENSION BB_ENGINE void bb_WrappedText(BBInt x, BBInt y, BBString *text, BBInt width,
                                           BBInt align BB_DEFAULT(-1));
/// The width of the widest line that WrappedText would draw.
BB_EXTENSION BB_ENGINE BBInt bb_WrappedWidth(BBString *text, BBInt width);
/// The height of what WrappedText would draw.
BB_EXTENSION BB_ENGINE BBInt bb_WrappedHeight(BBString *text, BBInt width);
/// How many lines WrappedText would draw.
BB_EXTENSION BB_ENGINE BBInt bb_CountWrappedLines(BBString *text, BBInt width);
/// One of the lines that WrappedText would draw, counted from 1; "" after the last.
BB_EXTENSION BB_ENGINE BBString *bb_WrappedLine(BBString *text, BBInt width, BBInt index);

#endif
