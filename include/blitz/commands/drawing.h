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
/// Sets the alpha, from 0 to 1, that Cls gives an image or a texture that has alpha.
BB_EXTENSION BB_ENGINE void bb_ClsAlpha(BBFloat alpha);

/// Sets how images, text and shapes are drawn: 0 as in Blitz3D, 1 alpha, 2 multiply, 3 add.
BB_EXTENSION BB_ENGINE void bb_SetBlend(BBInt mode);
/// Sets the opacity of what is drawn, from 0 to 1, in blend modes from 1 up.
BB_EXTENSION BB_ENGINE void bb_SetAlpha(BBFloat alpha);
/// Multiplies the colours of what is drawn, in blend modes from 1 up. White changes nothing.
BB_EXTENSION BB_ENGINE void bb_SetTint(BBInt red, BBInt green, BBInt blue);
/// Turns what is drawn clockwise about its handle.
BB_EXTENSION BB_ENGINE void bb_SetRotation(BBFloat degrees);
/// Scales what is drawn about its handle, before it is turned. A negative factor mirrors it.
BB_EXTENSION BB_ENGINE void bb_SetScale(BBFloat x, BBFloat y);
/// The mode of SetBlend.
BB_EXTENSION BB_ENGINE BBInt bb_GetBlend(void);
/// The opacity of SetAlpha.
BB_EXTENSION BB_ENGINE BBFloat bb_GetAlpha(void);
/// The red of SetTint.
BB_EXTENSION BB_ENGINE BBInt bb_GetTintRed(void);
/// The green of SetTint.
BB_EXTENSION BB_ENGINE BBInt bb_GetTintGreen(void);
/// The blue of SetTint.
BB_EXTENSION BB_ENGINE BBInt bb_GetTintBlue(void);
/// The angle of SetRotation.
BB_EXTENSION BB_ENGINE BBFloat bb_GetRotation(void);
/// The x of SetScale.
BB_EXTENSION BB_ENGINE BBFloat bb_GetScaleX(void);
/// The y of SetScale.
BB_EXTENSION BB_ENGINE BBFloat bb_GetScaleY(void);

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
