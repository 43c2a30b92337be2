// Images: rows of frames, each a canvas of the same size with the same mask and hot spot.
#ifndef BLITZ_IMAGE_H
#define BLITZ_IMAGE_H

#include "blitz/canvas.h"

enum {
    BB_MAX_IMAGE_FRAMES = 65536,
};

typedef struct BBImage {
    BBImageHandle handle;
    int32_t frame_count;
    BBCanvas *frames[];
} BBImage;

// Returns a black image with a handle of its own, centred if AutoMidHandle is on.
BBImage *bb_image_new(int32_t width, int32_t height, int32_t frame_count);
// An image past the limits is an error.
void bb_image_check_size(int32_t width, int32_t height, int32_t frame_count, const char *command);
// Every command reaches its image through these two. A bad handle or frame is an error.
BBImage *bb_image_require(BBImageHandle image, const char *command);
BBCanvas *bb_image_frame(BBImageHandle image, int32_t frame, const char *command);
// Sets every pixel of every frame, from frames that lie one after another.
void bb_image_fill(BBImage *image, const BBPixel *pixels, bool has_alpha);
// Gives an image of one frame the buffer's size, and draws it there.
void bb_image_stretch_over(BBImageHandle image, BBBufferHandle buffer, const char *command);

#endif
