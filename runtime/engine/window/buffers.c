#include "window/buffers.h"

#include "blitz/commands/buffers.h"
#include "blitz/commands/drawing.h"
#include "blitz/handles.h"
#include "blitz/program.h"
#include "canvas/rect.h"
#include "window/show.h"

enum {
    // Often enough that a picture being plotted on the front buffer is seen to grow.
    DRAWS_BETWEEN_IDLES = 1024,
};

BBCanvas *bb_back_buffer(void) {
    show_require_screen();
    return bb_screen.back;
}

BBCanvas *bb_front_buffer(void) {
    show_require_screen();
    return bb_screen.front;
}

BBCanvas *bb_current_buffer(void) {
    return buffer_to_change(0, __func__);
}

BBCanvas *bb_buffer_require(BBBufferHandle buffer, const char *command) {
    show_require_screen();
    return buffer ? bb_resolve(buffer, BB_KIND_BUFFER, command) : bb_screen.current;
}

BBCanvas *buffer_to_change(BBBufferHandle buffer, const char *command) {
    BBCanvas *canvas = bb_buffer_require(buffer, command);
    bb_screen.front_changed |=
        buffer ? buffer == bb_screen.front->handle : bb_screen.current_is_front;
    return canvas;
}

void buffer_checkpoint(void) {
    show_require_screen();
    bb_screen.draws_until_idle = DRAWS_BETWEEN_IDLES;
    if (bb_screen.current_is_front) {
        show_progress();
    }
}

BBBufferHandle bb_FrontBuffer(void) {
    return bb_front_buffer()->handle;
}

BBBufferHandle bb_BackBuffer(void) {
    show_require_screen();
    bb_screen.back_in_use = true;
    return bb_screen.back_handle;
}

BBBufferHandle bb_GraphicsBuffer(void) {
    show_require_screen();
    return bb_screen.current_handle;
}

void bb_SetBuffer(BBBufferHandle buffer) {
    show_require_screen();
    BBCanvas *canvas = bb_resolve(buffer, BB_KIND_BUFFER, __func__);
    if (bb_debug && !canvas->drawable && !bb_is_for_blitz3d) { // which has no such flag
        BB_FAIL("to be drawn on, a texture needs flag 4096 (render target)");
    }
    if (buffer == bb_screen.back_handle) {
        show_settle_front();
    }
    screen_select(canvas, buffer);
}

void bb_Origin(BBInt x, BBInt y) {
    bb_canvas_set_origin(bb_buffer_require(0, __func__), x, y);
}

void bb_Viewport(BBInt x, BBInt y, BBInt width, BBInt height) {
    bb_canvas_set_viewport(bb_buffer_require(0, __func__), rect_at(x, y, width, height));
}
