#include "blitz/brush.h"

#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/screen.h"
#include "maths3d.h"

BBBrush bb_brush_plain(void) {
    return (BBBrush){.color = {1, 1, 1}, .alpha = 1};
}

void bb_brush_set_layer(BBBrush *brush, int32_t index, BBTexture *texture, int32_t frame) {
    BBTexture *replaced = brush->layers[index].texture;
    brush->layers[index] = (BBLayer){bb_texture_retain(texture), texture ? frame : 0};
    bb_texture_release(replaced);
    brush->layer_count = BB_MAX_LAYERS;
    while (brush->layer_count && !brush->layers[brush->layer_count - 1].texture) {
        brush->layer_count--;
    }
}

void bb_brush_assign(BBBrush *target, const BBBrush *source) {
    BBBrush replaced = *target;
    *target = *source;
    for (int index = 0; index < target->layer_count; index++) {
        bb_texture_retain(target->layers[index].texture);
    }
    bb_brush_clear(&replaced);
}

void bb_brush_clear(BBBrush *brush) {
    while (brush->layer_count) {
        BBLayer *layer = &brush->layers[--brush->layer_count];
        bb_texture_release(layer->texture);
        *layer = (BBLayer){0};
    }
}

bool bb_brush_equal(const BBBrush *a, const BBBrush *b) {
    bool equal = vec3_equal(a->color, b->color) && a->alpha == b->alpha &&
                 a->shininess == b->shininess && a->blend == b->blend && a->fx == b->fx &&
                 vec3_equal(a->baked_ambient, b->baked_ambient) && a->layer_count == b->layer_count;
    for (int index = 0; equal && index < a->layer_count; index++) {
        equal = a->layers[index].texture == b->layers[index].texture &&
                a->layers[index].frame == b->layers[index].frame;
    }
    return equal;
}

BBBrushHandle bb_brush_new_handle(const BBBrush *source) {
    bb_on_mode_change(bb_brush_free_handles);
    BBBrush *brush = bb_allocate(1, sizeof *brush);
    bb_brush_assign(brush, source);
    return bb_handle_new(BB_KIND_BRUSH, brush);
}

void bb_brush_free_handle(BBBrushHandle handle) {
    BBBrush *brush = bb_handle_peek(handle, BB_KIND_BRUSH);
    bb_brush_clear(brush);
    bb_free(brush);
    bb_handle_free(handle);
}

void bb_brush_free_handles(void) {
    for (BBHandle handle = 0; (handle = bb_handle_next(handle, BB_KIND_BRUSH));) {
        bb_brush_free_handle(handle);
    }
}
