// Pictures from files, as images and onto buffers.
#include "blitz/commands/images.h"
#include "blitz/host.h"
#include "blitz/image.h"
#include "blitz/program.h"
#include "blitz/tap.h"
#include "draw2d/image_transforms.h"
#include "draw2d/paint.h"
#include "screen/state.h"

BBImageHandle bb_LoadImage(BBString *bmpfile) {
    return BB_HOOK(images, load_image)(bmpfile);
}

BBImageHandle bb_LoadAnimImage(BBString *bmpfile, BBInt cellwidth, BBInt cellheight, BBInt first,
                               BBInt count) {
    if (first < 0 || count < 1 || count > BB_MAX_IMAGE_FRAMES) {
        BB_FAIL("`first` must be at least 0 and `count` from 1 to %d, not %d and %d",
                BB_MAX_IMAGE_FRAMES, first, count);
    }
    BBImageHandle loaded = BB_HOOK(images, read_image)(bmpfile);
    if (!loaded) {
        return 0;
    }
    // As in Blitz3D, a missing file gives 0 whatever the size.
    if (cellwidth < 1 || cellheight < 1) {
        BB_FAIL("cells cannot be %d x %d pixels", cellwidth, cellheight);
    }
    BBCanvas *sheet = bb_image_frame(loaded, 0, __func__);
    int32_t columns = sheet->width / cellwidth, cells = columns * (sheet->height / cellheight);
    if (count > cells - first) {
        BB_FAIL("%s has %d cells of %d x %d, too few for %d frames from cell %d on", bmpfile->bytes,
                cells, cellwidth, cellheight, count, first);
    }
    BBImage *image = bb_image_new(cellwidth, cellheight, count);
    for (int32_t i = 0; i < count; i++) {
        int32_t column = (first + i) % columns, row = (first + i) / columns;
        bb_canvas_copy(sheet, rect_at(column * cellwidth, row * cellheight, cellwidth, cellheight),
                       image->frames[i], 0, 0);
    }
    bb_FreeImage(loaded);
    return image->handle;
}

BBInt bb_LoadBuffer(BBBufferHandle buffer, BBString *bmpfile) {
    BBCanvas *target = screen_buffer_to_change(buffer, __func__);
    BBImageHandle loaded = BB_HOOK(images, read_image)(bmpfile);
    if (!loaded) {
        return 0;
    }
    bb_HandleImage(loaded, 0, 0);
    BBCanvas *picture = bb_image_frame(loaded, 0, __func__);
    transform_resize(picture, (float)target->width, (float)target->height, __func__);
    target->origin_x = target->origin_y = 0;
    bb_taps_close();
    paint_place(target, 0, 0, picture, canvas_bounds(picture), PAINT_ALL);
    bb_FreeImage(loaded);
    return 1;
}
