// Images: making, drawing, transforming and colliding them.
#ifndef BLITZ_COMMANDS_IMAGES_H
#define BLITZ_COMMANDS_IMAGES_H

#include "blitz/string.h"

/// Loads a picture; 0 if it cannot be read.
BB_PYTHON BBImageHandle bb_LoadImage(BBString *bmpfile);
/// Loads `count` cells of a sheet as frames, from cell `first` on; 0 if that fails.
BB_PYTHON BBImageHandle bb_LoadAnimImage(BBString *bmpfile, BBInt cellwidth, BBInt cellheight,
                                         BBInt first, BBInt count);
/// Stretches a picture over a buffer; 0 if it cannot be read.
BB_PYTHON BBInt bb_LoadBuffer(BBBufferHandle buffer, BBString *bmpfile);
/// Makes a black image; 0 unless its size and its number of frames are positive.
BB_ENGINE BBImageHandle bb_CreateImage(BBInt width, BBInt height, BBInt frames BB_DEFAULT(1));
/// Makes a transparent image, whose pixels keep their alpha; otherwise like CreateImage.
BB_EXTENSION BB_ENGINE BBImageHandle bb_CreateAlphaImage(BBInt width, BBInt height,
                                                         BBInt frames BB_DEFAULT(1));
/// Makes a copy with the same frames, mask and handle.
BB_ENGINE BBImageHandle bb_CopyImage(BBImageHandle image);
/// Frees an image. If it was being drawn on, the front buffer becomes current.
BB_ENGINE void bb_FreeImage(BBImageHandle image);
/// The buffer of one frame.
BB_ENGINE BBBufferHandle bb_ImageBuffer(BBImageHandle image, BBInt frame BB_DEFAULT(0));
/// The width of a frame.
BB_ENGINE BBInt bb_ImageWidth(BBImageHandle image);
/// The height of a frame.
BB_ENGINE BBInt bb_ImageHeight(BBImageHandle image);
/// Sets the colour that counts as transparent, which is black at first.
BB_ENGINE void bb_MaskImage(BBImageHandle image, BBInt red, BBInt green, BBInt blue);
/// Sets the handle: the point of the image that lands where it is drawn.
BB_ENGINE void bb_HandleImage(BBImageHandle image, BBInt x, BBInt y);
/// Puts the handle at the centre.
BB_ENGINE void bb_MidHandle(BBImageHandle image);
/// Gives images that are made or loaded from now on their handle at the centre.
BB_ENGINE void bb_AutoMidHandle(BBInt enable);
/// The x of the handle.
BB_ENGINE BBInt bb_ImageXHandle(BBImageHandle image);
/// The y of the handle.
BB_ENGINE BBInt bb_ImageYHandle(BBImageHandle image);

/// Draws a frame without its mask colour.
BB_ENGINE void bb_DrawImage(BBImageHandle image, BBInt x, BBInt y, BBInt frame BB_DEFAULT(0));
/// Draws all of a frame.
BB_ENGINE void bb_DrawBlock(BBImageHandle image, BBInt x, BBInt y, BBInt frame BB_DEFAULT(0));
/// Draws a part of a frame without its mask colour.
BB_ENGINE void bb_DrawImageRect(BBImageHandle image, BBInt x, BBInt y, BBInt rect_x, BBInt rect_y,
                                BBInt rect_width, BBInt rect_height, BBInt frame BB_DEFAULT(0));
/// Draws a part of a frame.
BB_ENGINE void bb_DrawBlockRect(BBImageHandle image, BBInt x, BBInt y, BBInt rect_x, BBInt rect_y,
                                BBInt rect_width, BBInt rect_height, BBInt frame BB_DEFAULT(0));
/// Like DrawImage, but stretches the frame to a size.
BB_EXTENSION BB_ENGINE void bb_DrawImageStretch(BBImageHandle image, BBInt x, BBInt y, BBInt width,
                                                BBInt height, BBInt frame BB_DEFAULT(0));
/// Like DrawBlock, but stretches the frame to a size.
BB_EXTENSION BB_ENGINE void bb_DrawBlockStretch(BBImageHandle image, BBInt x, BBInt y, BBInt width,
                                                BBInt height, BBInt frame BB_DEFAULT(0));
/// Repeats a frame over the viewport, without its mask colour.
BB_ENGINE void bb_TileImage(BBImageHandle image, BBInt x BB_DEFAULT(0), BBInt y BB_DEFAULT(0),
                            BBInt frame BB_DEFAULT(0));
/// Repeats all of a frame over the viewport.
BB_ENGINE void bb_TileBlock(BBImageHandle image, BBInt x BB_DEFAULT(0), BBInt y BB_DEFAULT(0),
                            BBInt frame BB_DEFAULT(0));
/// Fills a frame from the current buffer, with the handle at x, y.
BB_ENGINE void bb_GrabImage(BBImageHandle image, BBInt x, BBInt y, BBInt frame BB_DEFAULT(0));

/// Scales an image about its handle; a negative factor mirrors it.
BB_ENGINE void bb_ScaleImage(BBImageHandle image, BBFloat xscale, BBFloat yscale);
/// Scales an image to a size.
BB_ENGINE void bb_ResizeImage(BBImageHandle image, BBFloat width, BBFloat height);
/// Turns an image clockwise about its handle.
BB_ENGINE void bb_RotateImage(BBImageHandle image, BBFloat angle);
/// Moves each point x, y, counted from the handle, to a * x + c * y, b * x + d * y.
BB_ENGINE void bb_TFormImage(BBImageHandle image, BBFloat a, BBFloat b, BBFloat c, BBFloat d);
/// Turns the smoothing of transformed images, and of blended drawing, on or off. It is on at first.
BB_ENGINE void bb_TFormFilter(BBInt enable);

/// Whether two rectangles overlap.
BB_ENGINE BBInt bb_RectsOverlap(BBInt x1, BBInt y1, BBInt width1, BBInt height1, BBInt x2, BBInt y2,
                                BBInt width2, BBInt height2);
/// Whether the rectangles of two images overlap.
BB_ENGINE BBInt bb_ImagesOverlap(BBImageHandle image1, BBInt x1, BBInt y1, BBImageHandle image2,
                                 BBInt x2, BBInt y2);
/// Whether the rectangle of an image overlaps another.
BB_ENGINE BBInt bb_ImageRectOverlap(BBImageHandle image, BBInt x, BBInt y, BBInt rect_x,
                                    BBInt rect_y, BBInt rect_width, BBInt rect_height);
/// Whether two frames overlap in a pixel that neither masks.
BB_ENGINE BBInt bb_ImagesCollide(BBImageHandle image1, BBInt x1, BBInt y1, BBInt frame1,
                                 BBImageHandle image2, BBInt x2, BBInt y2, BBInt frame2);
/// Whether a frame has an unmasked pixel in a rectangle.
BB_ENGINE BBInt bb_ImageRectCollide(BBImageHandle image, BBInt x, BBInt y, BBInt frame,
                                    BBInt rect_x, BBInt rect_y, BBInt rect_width,
                                    BBInt rect_height);

#endif
