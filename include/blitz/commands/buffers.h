// Buffers and their single pixels. A buffer of 0 is the current one.
#ifndef BLITZ_COMMANDS_BUFFERS_H
#define BLITZ_COMMANDS_BUFFERS_H

#include "blitz/string.h"

/// The buffer that is shown.
BB_ENGINE BBBufferHandle bb_FrontBuffer(void);
/// The buffer that Flip shows.
BB_ENGINE BBBufferHandle bb_BackBuffer(void);
/// The current buffer.
BB_ENGINE BBBufferHandle bb_GraphicsBuffer(void);
/// Makes a buffer the current one, and resets its origin, its viewport and the cursor of Print.
BB_ENGINE void bb_SetBuffer(BBBufferHandle buffer);
/// Checks the handle. Changes to a buffer are noticed without it.
BB_ENGINE void bb_BufferDirty(BBBufferHandle buffer);
/// Readies a buffer for the fast pixel commands. Only a debug build insists on it.
BB_ENGINE void bb_LockBuffer(BBBufferHandle buffer BB_DEFAULT(0));
/// Ends a LockBuffer.
BB_ENGINE void bb_UnlockBuffer(BBBufferHandle buffer BB_DEFAULT(0));
/// Like CopyRect, but stretches the rectangle to another size, without smoothing.
BB_EXTENSION BB_ENGINE void bb_CopyRectStretch(BBInt source_x, BBInt source_y, BBInt width,
                                               BBInt height, BBInt dest_x, BBInt dest_y,
                                               BBInt dest_width, BBInt dest_height,
                                               BBBufferHandle src_buffer BB_DEFAULT(0),
                                               BBBufferHandle dest_buffer BB_DEFAULT(0));
/// Copies a rectangle, minding the destination's origin and viewport and the source's handle.
BB_ENGINE void bb_CopyRect(BBInt source_x, BBInt source_y, BBInt width, BBInt height, BBInt dest_x,
                           BBInt dest_y, BBBufferHandle src_buffer BB_DEFAULT(0),
                           BBBufferHandle dest_buffer BB_DEFAULT(0));

/// A pixel as $AARRGGBB; outside the viewport, the mask colour.
BB_ENGINE BBInt bb_ReadPixel(BBInt x, BBInt y, BBBufferHandle buffer BB_DEFAULT(0));
/// Sets a pixel to $AARRGGBB, minding the origin and the viewport.
BB_ENGINE void bb_WritePixel(BBInt x, BBInt y, BBInt argb, BBBufferHandle buffer BB_DEFAULT(0));
/// Copies a pixel, minding both origins and viewports.
BB_ENGINE void bb_CopyPixel(BBInt src_x, BBInt src_y, BBBufferHandle src_buffer, BBInt dest_x,
                            BBInt dest_y, BBBufferHandle dest_buffer BB_DEFAULT(0));
/// A pixel as $AARRGGBB, whatever the origin and the viewport; 0 outside the buffer.
BB_ENGINE BBInt bb_ReadPixelFast(BBInt x, BBInt y, BBBufferHandle buffer BB_DEFAULT(0));
/// Sets a pixel to $AARRGGBB, whatever the origin and the viewport.
BB_ENGINE void bb_WritePixelFast(BBInt x, BBInt y, BBInt argb, BBBufferHandle buffer BB_DEFAULT(0));
/// Copies a pixel, whatever the origins and the viewports.
BB_ENGINE void bb_CopyPixelFast(BBInt src_x, BBInt src_y, BBBufferHandle src_buffer, BBInt dest_x,
                                BBInt dest_y, BBBufferHandle dest_buffer BB_DEFAULT(0));

#endif
