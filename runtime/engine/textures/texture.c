#include "blitz/texture.h"

#include "blitz/handles.h"
#include "blitz/host.h"
#include "blitz/memory.h"
#include "blitz/screen.h"

#include <math.h>

enum {
    FORWARD_FACE = 1,
    REFLECTION_MODE = 1,
};

static int32_t last_id;

static BBTexture *new_without_canvases(int32_t width, int32_t height, int32_t flags) {
    BBTexture *texture = bb_allocate(1, sizeof *texture);
    *texture = (BBTexture){
        .references = 1,
        .id = ++last_id,
        .flags = flags,
        .frame_count = 1,
        .blend = BB_TEXTURE_BLEND_MULTIPLY,
        .cube_mode = REFLECTION_MODE,
        .width = width,
        .height = height,
        .cube_face = FORWARD_FACE,
        .scale = {1, 1},
        .tile_size = {1, 1},
    };
    bb_texture_update_matrix(texture);
    return texture;
}

BBTexture *bb_texture_new(int32_t width, int32_t height, int32_t flags, int32_t frame_count) {
    BBTexture *texture = new_without_canvases(width, height, flags);
    texture->frame_count = frame_count;
    texture->canvas_count = flags & BB_TEXTURE_CUBE_MAP ? BB_CUBE_FACES : frame_count;
    texture->canvases = bb_allocate(texture->canvas_count, sizeof *texture->canvases);
    for (int32_t i = 0; i < texture->canvas_count; i++) {
        BBCanvas *canvas = texture->canvases[i] = bb_canvas_new(BB_CANVAS_TEXTURE, width, height);
        canvas->drawable = flags & BB_TEXTURE_RENDER_TARGET;
        canvas->has_alpha = flags & (BB_TEXTURE_ALPHA | BB_TEXTURE_MASKED);
    }
    return texture;
}

BBTexture *bb_texture_new_tile(BBTexture *atlas, const BBRect *area, float inset) {
    BBTexture *tile =
        new_without_canvases(area->right - area->left, area->bottom - area->top, atlas->flags);
    tile->atlas = bb_texture_retain(atlas);
    tile->tile_corner[0] = (area->left + inset) / atlas->width;
    tile->tile_corner[1] = (area->top + inset) / atlas->height;
    tile->tile_size[0] = (tile->width - 2 * inset) / atlas->width;
    tile->tile_size[1] = (tile->height - 2 * inset) / atlas->height;
    bb_texture_update_matrix(tile);
    return tile;
}

BBTexture *bb_texture_retain(BBTexture *texture) {
    if (texture) {
        texture->references++;
    }
    return texture;
}

void bb_texture_release(BBTexture *texture) {
    if (!texture || --texture->references > 0) {
        return;
    }
    BB_HOOK(textures, forget_texture)(texture);
    for (int32_t i = 0; i < texture->canvas_count; i++) {
        bb_canvas_free(texture->canvases[i]);
    }
    bb_texture_release(texture->atlas);
    bb_free(texture->canvases);
    bb_free(texture);
}

// The coordinates move against the picture: they are divided by its scale, and lose its offset.
void bb_texture_update_matrix(BBTexture *texture) {
    double radians = texture->degrees * (M_PI / 180);
    float turn[2][2] = {{cos(radians), -sin(radians)}, {sin(radians), cos(radians)}};
    for (int axis = 0; axis < 2; axis++) {
        float size = texture->tile_size[axis];
        float scale = texture->scale[axis] == 0 ? 1 : texture->scale[axis];
        texture->uv_matrix[axis][0] = turn[axis][0] * size / scale;
        texture->uv_matrix[axis][1] = turn[axis][1] * size / scale;
        texture->uv_matrix[axis][2] = texture->tile_corner[axis] - texture->offset[axis] * size;
    }
}

void bb_texture_free_handles(void) {
    for (BBHandle handle = 0; (handle = bb_handle_next(handle, BB_KIND_TEXTURE));) {
        BBTexture *texture = bb_handle_peek(handle, BB_KIND_TEXTURE);
        bb_handle_free(handle);
        bb_texture_release(texture);
    }
}

BBTextureHandle bb_texture_into_handle(BBTexture *texture) {
    bb_on_mode_change(bb_texture_free_handles);
    return bb_handle_new(BB_KIND_TEXTURE, texture);
}
