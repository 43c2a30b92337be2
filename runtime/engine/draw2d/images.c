// The life of images, and their masks and handles.
#include "blitz/commands/images.h"

#include "blitz/handles.h"
#include "blitz/image.h"
#include "blitz/memory.h"
#include "blitz/program.h"
#include "blitz/screen.h"
#include "canvas/pixel.h"
#include "canvas/rect.h"
#include "screen/state.h"

#include <string.h>

static bool auto_mid_handle;

static void free_all_images(void) {
    for (BBHandle image = 0; (image = bb_handle_next(image, BB_KIND_IMAGE));) {
        bb_FreeImage(image);
    }
}

BBImage *bb_image_new(int32_t width, int32_t height, int32_t frame_count) {
    bb_on_mode_change(free_all_images);
    BBImage *image = bb_allocate(1, sizeof *image + frame_count * sizeof *image->frames);
    image->handle = bb_handle_new(BB_KIND_IMAGE, image);
    image->frame_count = frame_count;
    for (int32_t i = 0; i < frame_count; i++) {
        image->frames[i] = bb_canvas_new(BB_CANVAS_IMAGE, width, height);
    }
    if (auto_mid_handle) {
        bb_MidHandle(image->handle);
    }
    return image;
}

// A screen of 16 bits cannot tell the mask colour from its neighbours, and pictures count on that.
static void round_to_mask(BBCanvas *frame) {
    if (bb_screen.depth != 16) {
        return;
    }
    const BBPixel high_bits = pixel_from_argb(0xF8FCF8), mask = frame->mask;
    BBPixel *pixels = bb_canvas_write(frame, canvas_bounds(frame));
    for (size_t i = 0, count = rect_size(canvas_bounds(frame)); i < count; i++) {
        pixels[i] = (pixels[i] ^ mask) & high_bits ? pixels[i] : (pixels[i] & PIXEL_OPAQUE) | mask;
    }
}

void bb_image_fill(BBImage *image, const BBPixel *pixels, bool has_alpha) {
    size_t count = (size_t)image->frames[0]->width * image->frames[0]->height;
    for (int32_t i = 0; i < image->frame_count; i++) {
        memcpy(bb_canvas_replace(image->frames[i]), pixels + i * count, count * sizeof *pixels);
        image->frames[i]->translucent = has_alpha;
        round_to_mask(image->frames[i]);
    }
}

BBImage *bb_image_require(BBImageHandle image, const char *command) {
    return bb_resolve(image, BB_KIND_IMAGE, command);
}

BBCanvas *bb_image_frame(BBImageHandle image, int32_t frame, const char *command) {
    const BBImage *found = bb_image_require(image, command);
    if (frame < 0 || frame >= found->frame_count) {
        bb_fail_in(command, "frame %d is out of range: the image has frames 0 to %d", frame,
                   found->frame_count - 1);
    }
    return found->frames[frame];
}

void bb_image_check_size(int32_t width, int32_t height, int32_t frame_count, const char *command) {
    if (MAX(width, height) > BB_MAX_PICTURE_SIDE) {
        bb_fail_in(command, "an image has at most %d pixels a side, not %d x %d",
                   BB_MAX_PICTURE_SIDE, width, height);
    }
    if (frame_count > BB_MAX_IMAGE_FRAMES ||
        (int64_t)width * height * frame_count > BB_MAX_PICTURE_PIXELS) {
        bb_fail_in(command,
                   "an image has at most %d frames and %d pixels in all, not %d of %d x %d",
                   BB_MAX_IMAGE_FRAMES, BB_MAX_PICTURE_PIXELS, frame_count, width, height);
    }
}

static BBImage *create(BBInt width, BBInt height, BBInt frames, const char *command) {
    if (width < 1 || height < 1 || frames < 1) {
        return NULL;
    }
    bb_image_check_size(width, height, frames, command);
    return bb_image_new(width, height, frames);
}

BBImageHandle bb_CreateImage(BBInt width, BBInt height, BBInt frames) {
    const BBImage *image = create(width, height, frames, __func__);
    return image ? image->handle : 0;
}

BBImageHandle bb_CreateAlphaImage(BBInt width, BBInt height, BBInt frames) {
    const BBImage *image = create(width, height, frames, __func__);
    for (int32_t i = 0; image && i < frames; i++) {
        image->frames[i]->has_alpha = image->frames[i]->translucent = true;
        bb_canvas_replace(image->frames[i]); // fresh pixels are zero
    }
    return image ? image->handle : 0;
}

static void copy_frame(BBCanvas *from, BBCanvas *to) {
    memcpy(bb_canvas_replace(to), bb_canvas_read(from),
           rect_size(canvas_bounds(to)) * sizeof(BBPixel));
    to->has_alpha = from->has_alpha;
    to->translucent = from->translucent;
    to->mask = from->mask;
    to->mask_chosen = from->mask_chosen;
}

BBImageHandle bb_CopyImage(BBImageHandle image) {
    const BBImage *original = bb_image_require(image, __func__);
    const BBCanvas *first = original->frames[0];
    BBImage *copy = bb_image_new(first->width, first->height, original->frame_count);
    for (int32_t i = 0; i < copy->frame_count; i++) {
        copy_frame(original->frames[i], copy->frames[i]);
    }
    bb_HandleImage(copy->handle, first->hot_x, first->hot_y);
    return copy->handle;
}

void bb_FreeImage(BBImageHandle image) {
    BBImage *found = bb_handle_to_free(image, BB_KIND_IMAGE, __func__);
    if (!found) {
        return;
    }
    for (int32_t i = 0; i < found->frame_count; i++) {
        bb_canvas_free(found->frames[i]);
    }
    bb_handle_free(image);
    bb_free(found);
}

BBBufferHandle bb_ImageBuffer(BBImageHandle image, BBInt frame) {
    return bb_image_frame(image, frame, __func__)->handle;
}

BBInt bb_ImageWidth(BBImageHandle image) {
    return bb_image_frame(image, 0, __func__)->width;
}

BBInt bb_ImageHeight(BBImageHandle image) {
    return bb_image_frame(image, 0, __func__)->height;
}

void bb_MaskImage(BBImageHandle image, BBInt red, BBInt green, BBInt blue) {
    BBImage *found = bb_image_require(image, __func__);
    for (int32_t i = 0; i < found->frame_count; i++) {
        found->frames[i]->mask = pixel_from_levels(red, green, blue) & PIXEL_COLOR;
        found->frames[i]->mask_chosen = true;
        round_to_mask(found->frames[i]);
        bb_canvas_mark_copies_stale(found->frames[i]);
    }
}

void bb_HandleImage(BBImageHandle image, BBInt x, BBInt y) {
    BBImage *found = bb_image_require(image, __func__);
    for (int32_t i = 0; i < found->frame_count; i++) {
        found->frames[i]->hot_x = x;
        found->frames[i]->hot_y = y;
    }
}

void bb_MidHandle(BBImageHandle image) {
    const BBCanvas *first = bb_image_frame(image, 0, __func__);
    bb_HandleImage(image, first->width / 2, first->height / 2);
}

void bb_AutoMidHandle(BBInt enable) {
    auto_mid_handle = enable;
}

BBInt bb_ImageXHandle(BBImageHandle image) {
    return bb_image_frame(image, 0, __func__)->hot_x;
}

BBInt bb_ImageYHandle(BBImageHandle image) {
    return bb_image_frame(image, 0, __func__)->hot_y;
}
