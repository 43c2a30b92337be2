#include "blitz/brush.h"

#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/screen.h"
#include "maths3d.h"

#include <string.h>

static void release_shading(BBShading *shading) {
    if (!shading || --shading->references > 0) {
        return;
    }
    for (int kind = 0; kind < BB_MAP_KIND_COUNT; kind++) {
        bb_texture_release(shading->maps[kind]);
    }
    bb_shader_release(shading->shader);
    if (shading->unloaded_maps) {
        bb_string_release(shading->unloaded_maps);
    }
    bb_free(shading);
}

static bool shadings_equal(const BBShading *a, const BBShading *b) {
    if (a == b || !a || !b) {
        return a == b;
    }
    const BBString *left = a->unloaded_maps, *right = b->unloaded_maps;
    bool same_files = left && right ? left->length == right->length &&
                                          !memcmp(left->bytes, right->bytes, left->length)
                                    : left == right;
    size_t start = offsetof(BBShading, maps);
    return same_files &&
           !memcmp((const char *)a + start, (const char *)b + start, sizeof *a - start);
}

BBShading *bb_brush_own_shading(BBBrush *brush) {
    BBShading *shared = brush->shading;
    if (shared && shared->references == 1) {
        return shared;
    }
    BBShading *own = shared ? bb_duplicate(shared, 1, sizeof *own) : bb_allocate(1, sizeof *own);
    own->references = 1;
    if (!shared) {
        own->normal_scale = own->occlusion_strength = 1;
        own->alpha_cutoff = 0.5f;
    }
    for (int kind = 0; kind < BB_MAP_KIND_COUNT; kind++) {
        bb_texture_retain(own->maps[kind]);
    }
    bb_shader_retain(own->shader);
    if (own->unloaded_maps) {
        bb_string_retain(own->unloaded_maps);
    }
    release_shading(shared);
    return brush->shading = own;
}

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
    if (target->shading) {
        target->shading->references++;
    }
    bb_brush_clear(&replaced);
}

void bb_brush_clear(BBBrush *brush) {
    release_shading(brush->shading);
    brush->shading = NULL;
    while (brush->layer_count) {
        BBLayer *layer = &brush->layers[--brush->layer_count];
        bb_texture_release(layer->texture);
        *layer = (BBLayer){0};
    }
}

bool bb_brush_equal(const BBBrush *a, const BBBrush *b) {
    bool equal = vec3_equal(a->color, b->color) && a->alpha == b->alpha &&
                 a->shininess == b->shininess && a->blend == b->blend && a->fx == b->fx &&
                 vec3_equal(a->baked_ambient, b->baked_ambient) &&
                 a->layer_count == b->layer_count && shadings_equal(a->shading, b->shading);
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
