// The texture commands that touch no pixels, and which programs call in their inner loops.
#include "blitz/commands/textures.h"

#include "blitz/brush.h"
#include "blitz/handles.h"
#include "blitz/loading.h"
#include "blitz/program.h"
#include "blitz/texture.h"

#define TEXTURE(handle) ((BBTexture *)bb_resolve(handle, BB_KIND_TEXTURE, __func__))

// For the commands that mind a bad handle only in a debug build.
static BBTexture *find_leniently(BBTextureHandle handle, const char *command) {
    return bb_debug ? bb_resolve(handle, BB_KIND_TEXTURE, command)
                    : bb_handle_find(handle, BB_KIND_TEXTURE);
}

BBTextureHandle bb_GetBrushTexture(BBBrushHandle brush, BBInt index) {
    const BBBrush *found = bb_resolve(brush, BB_KIND_BRUSH, __func__);
    if (index < 0 || index >= BB_MAX_LAYERS) {
        BB_FAIL("the layer must be 0 to %d, not %d", BB_MAX_LAYERS - 1, index);
    }
    bb_loading_settle(); // models that are loading may share the texture, which may now be changed
    // As in Blitz3D, an empty layer gives a texture without frames: programs ask for its name.
    BBTexture *texture = found->layers[index].texture;
    return bb_texture_into_handle(texture ? bb_texture_retain(texture)
                                          : bb_texture_new(0, 0, 0, 0));
}

void bb_FreeTexture(BBTextureHandle texture) {
    bb_handle_abandon(texture, BB_KIND_TEXTURE);
    BBTexture *found = texture ? find_leniently(texture, __func__) : NULL;
    if (found) {
        bb_handle_free(texture);
        bb_texture_release(found);
    }
}

BBInt bb_TextureWidth(BBTextureHandle texture) {
    const BBTexture *found = find_leniently(texture, __func__);
    return found ? found->width : 0;
}

BBInt bb_TextureHeight(BBTextureHandle texture) {
    const BBTexture *found = find_leniently(texture, __func__);
    return found ? found->height : 0;
}

BBInt bb_TextureFrames(BBTextureHandle texture) {
    return TEXTURE(texture)->frame_count;
}

BBBufferHandle bb_TextureBuffer(BBTextureHandle texture, BBInt frame) {
    const BBTexture *found = TEXTURE(texture);
    if (found->atlas || frame < 0 || frame >= found->frame_count) {
        return 0;
    }
    return found->canvases[found->flags & BB_TEXTURE_CUBE_MAP ? found->cube_face : frame]->handle;
}

void bb_TextureBlend(BBTextureHandle texture, BBInt blend) {
    bool known = blend >= BB_TEXTURE_BLEND_NONE && blend <= BB_TEXTURE_BLEND_BUMP;
    TEXTURE(texture)->blend = known ? (BBTextureBlend)blend : BB_TEXTURE_BLEND_MULTIPLY;
}

void bb_TextureBumpEnvMat(BBTextureHandle texture, BBInt x, BBInt y, BBFloat envmat) {
    BBTexture *found = TEXTURE(texture);
    if (x < 0 || x > 1 || y < 0 || y > 1) {
        BB_FAIL("x and y must each be 0 or 1, not %d and %d", x, y);
    }
    found->bump_matrix[x][y] = envmat;
}

// This and the next belong to Direct3D's bump mapping with luminance, which no blend selects.
void bb_TextureBumpEnvScale(BBTextureHandle texture, BBFloat envmat) {
    (void)TEXTURE(texture), (void)envmat;
}

void bb_TextureBumpEnvOffset(BBTextureHandle texture, BBFloat envoffset) {
    (void)TEXTURE(texture), (void)envoffset;
}

void bb_TextureCoords(BBTextureHandle texture, BBInt coords) {
    BBTexture *found = TEXTURE(texture);
    found->flags &= ~BB_TEXTURE_SECOND_UV_SET;
    found->flags |= coords & 1 ? BB_TEXTURE_SECOND_UV_SET : 0;
}

void bb_ScaleTexture(BBTextureHandle texture, BBFloat u_scale, BBFloat v_scale) {
    BBTexture *found = TEXTURE(texture);
    found->scale[0] = u_scale;
    found->scale[1] = v_scale;
    bb_texture_update_matrix(found);
}

void bb_PositionTexture(BBTextureHandle texture, BBFloat u_offset, BBFloat v_offset) {
    BBTexture *found = TEXTURE(texture);
    found->offset[0] = u_offset;
    found->offset[1] = v_offset;
    bb_texture_update_matrix(found);
}

void bb_RotateTexture(BBTextureHandle texture, BBFloat angle) {
    BBTexture *found = TEXTURE(texture);
    found->degrees = angle;
    bb_texture_update_matrix(found);
}

void bb_SetCubeFace(BBTextureHandle texture, BBInt face) {
    BBTexture *found = TEXTURE(texture);
    if (face >= 0 && face < BB_CUBE_FACES) {
        found->cube_face = face;
    }
}

void bb_SetCubeMode(BBTextureHandle texture, BBInt mode) {
    TEXTURE(texture)->cube_mode = mode & 7;
}
