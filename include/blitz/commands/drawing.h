// Drawing shapes on the current buffer.
#ifndef BLITZ_COMMANDS_DRAWING_H
#define BLITZ_COMMANDS_DRAWING_H

#include "blitz/string.h"

/// Moves the point that drawing commands call 0, 0.
BB_ENGINE void bb_Origin(BBInt x, BBInt y);
/// Limits drawing to a rectangle, which the origin does not move.
BB_ENGINE void bb_Viewport(BBInt x, BBInt y, BBInt width, BBInt height);
/// Sets the colour of shapes and text.
BB_ENGINE void bb_Color(BBInt red, BBInt green, BBInt blue);
/// Sets the colour to that of a pixel.
BB_ENGINE void bb_GetColor(BBInt x, BBInt y);
/// The red of the current colour.
BB_ENGINE BBInt bb_ColorRed(void);
/// The green of the current colour.
BB_ENGINE BBInt bb_ColorGreen(void);
/// The blue of the current colour.
BB_ENGINE BBInt bb_ColorBlue(void);
/// Sets the colour of Cls.
BB_ENGINE void bb_ClsColor(BBInt red, BBInt green, BBInt blue);

/// Fills the viewport with the colour of ClsColor.
BB_ENGINE void bb_Cls(void);
/// Draws one pixel.
BB_ENGINE void bb_Plot(BBInt x, BBInt y);
/// Draws a line with both of its ends.
BB_ENGINE void bb_Line(BBInt x1, BBInt y1, BBInt x2, BBInt y2);
/// Draws a rectangle, or its outline.
BB_ENGINE void bb_Rect(BBInt x, BBInt y, BBInt width, BBInt height, BBInt solid BB_DEFAULT(1));
/// Draws the ellipse that fits a rectangle, or its outline.
BB_ENGINE void bb_Oval(BBInt x, BBInt y, BBInt width, BBInt height, BBInt solid BB_DEFAULT(1));

#endif
