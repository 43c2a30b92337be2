// Images: rows of frames, each a canvas of the same size with the same mask and hot spot.
#ifndef BLITZ_IMAGE_H
#define BLITZ_IMAGE_H

#include "blitz/canvas.h"
#include "blitz/string.h"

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

// Returns a new image of one frame, or 0 if the file cannot be read.
BB_PYTHON BBImageHandle bb_read_image(BBString *file);
// The same, but with asynchronous loading on, the handle is pending.
BB_PYTHON BBImageHandle bb_load_image(BBString *file);

#endif
