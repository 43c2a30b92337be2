// The display: modes, drivers, Flip and gamma.
#ifndef BLITZ_COMMANDS_DISPLAY_H
#define BLITZ_COMMANDS_DISPLAY_H

#include "blitz/string.h"

/// Sets a 2D mode: 1 full screen, 2 window, 3 resizable, 4 borderless, 0 a window only under -d.
BB_ENGINE void bb_Graphics(BBInt width, BBInt height, BBInt depth BB_DEFAULT(0),
                           BBInt mode BB_DEFAULT(0));
/// Sets a mode as Graphics does, starts an empty 3D world and selects the back buffer.
BB_ENGINE void bb_Graphics3D(BBInt width, BBInt height, BBInt depth BB_DEFAULT(0),
                             BBInt mode BB_DEFAULT(0));
/// Frees all images and the 3D world, and returns to a window of 400 x 300.
BB_ENGINE void bb_EndGraphics(void);
/// The width of the screen in pixels.
BB_ENGINE BBInt bb_GraphicsWidth(void);
/// The height of the screen in pixels.
BB_ENGINE BBInt bb_GraphicsHeight(void);
/// The depth that a full screen was asked for, otherwise 32. Pixels always have 32 bits.
BB_ENGINE BBInt bb_GraphicsDepth(void);
/// Always 0: buffers are never lost.
BB_ENGINE BBInt bb_GraphicsLost(void);

/// Shows the back buffer, at the next vertical blank unless `vwait` is 0.
BB_ENGINE void bb_Flip(BBInt vwait BB_DEFAULT(1));
/// Waits for the next vertical blank. As in Blitz3D, `frames` has no effect.
BB_ENGINE void bb_VWait(BBInt frames BB_DEFAULT(1));
/// The line that a beam would have reached, worked out from the clock and the refresh rate.
BB_ENGINE BBInt bb_ScanLine(void);

/// Sets the levels that UpdateGamma will show in place of the given ones.
BB_ENGINE void bb_SetGamma(BBInt src_red, BBInt src_green, BBInt src_blue, BBFloat dest_red,
                           BBFloat dest_green, BBFloat dest_blue);
/// Applies the levels of SetGamma to this program's picture. `calibrate` has no effect.
BB_ENGINE void bb_UpdateGamma(BBInt calibrate BB_DEFAULT(0));
/// The level that SetGamma gave to a level of red.
BB_ENGINE BBFloat bb_GammaRed(BBInt red);
/// The level that SetGamma gave to a level of green.
BB_ENGINE BBFloat bb_GammaGreen(BBInt green);
/// The level that SetGamma gave to a level of blue.
BB_ENGINE BBFloat bb_GammaBlue(BBInt blue);

/// Always 1.
BB_PYTHON BBInt bb_CountGfxDrivers(void);
/// The GPU and the graphics API in use, such as "AMD Radeon RX 6600, Vulkan".
BB_PYTHON BBString *bb_GfxDriverName(BBInt driver);
/// Always 1.
BB_PYTHON BBInt bb_GfxDriver3D(BBInt driver);
/// Has no effect: the best driver that works is always used.
BB_PYTHON void bb_SetGfxDriver(BBInt driver);
/// Always 1.
BB_PYTHON BBInt bb_Windowed3D(void);
/// The number of full-screen modes, which is never 0.
BB_PYTHON BBInt bb_CountGfxModes(void);
/// The same as CountGfxModes.
BB_PYTHON BBInt bb_CountGfxModes3D(void);
/// The width of a mode, counted from 1.
BB_PYTHON BBInt bb_GfxModeWidth(BBInt mode);
/// The height of a mode, counted from 1.
BB_PYTHON BBInt bb_GfxModeHeight(BBInt mode);
/// The depth of a mode, counted from 1: 16 or 32.
BB_PYTHON BBInt bb_GfxModeDepth(BBInt mode);
/// Always 1.
BB_PYTHON BBInt bb_GfxMode3D(BBInt mode);
/// Whether a mode is listed or fits the display, to which any size is scaled.
BB_PYTHON BBInt bb_GfxModeExists(BBInt width, BBInt height, BBInt depth);
/// The same as GfxModeExists.
BB_PYTHON BBInt bb_GfxMode3DExists(BBInt width, BBInt height, BBInt depth);

#endif
