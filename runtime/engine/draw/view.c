#include "view.h"

#include "canvas/rect.h"
#include "maths3d.h"

#include <string.h>

static void set_world_to_view(float rows[3][4], const BBTransform *camera) {
    BBTransform inverse = transform_inverse(camera);
    const BBVec3 columns[] = {inverse.axes.i, inverse.axes.j, inverse.axes.k, inverse.origin};
    for (int column = 0; column < 4; column++) {
        rows[0][column] = columns[column].x;
        rows[1][column] = columns[column].y;
        rows[2][column] = columns[column].z;
    }
}

// The viewport is part of the matrix, since GPUs limit how far theirs may leave the target.
// Depth runs from 1 at the near plane to 0 at the far one, where floats are densest.
static void set_view_to_clip(float rows[4][4], const BBView *view) {
    float width = (float)view->target->width, height = (float)view->target->height;
    float left = (float)view->viewport.left, right = (float)view->viewport.right;
    float top = (float)view->viewport.top, bottom = (float)view->viewport.bottom;
    int divisor = view->orthographic ? 3 : 2; // the column that becomes w
    float depth_scale = (view->orthographic ? 1 : view->near) / (view->far - view->near);

    rows[0][0] = (right - left) / width / view->half_width;
    rows[0][divisor] = (left + right) / width - 1;
    rows[1][1] = (bottom - top) / height / view->half_height;
    rows[1][divisor] = 1 - (top + bottom) / height;
    rows[2][2] = -depth_scale;
    rows[2][3] = depth_scale * view->far;
    rows[3][divisor] = 1;
}

static void set_effects(BBViewUniforms *uniforms, const BBEffects *effects) {
    uniforms->exposure = effects->exposure;
    uniforms->bloom = effects->bloom;
    uniforms->bloom_threshold = effects->bloom_threshold;
    for (int i = 0; i < BB_CLIP_PLANES; i++) {
        if (effects->enabled_planes >> i & 1) {
            memcpy(uniforms->clip_planes[i], effects->clip_planes[i], sizeof *effects->clip_planes);
        }
    }
}

BBRect view_area(const BBView *view) {
    return rect_intersection(view->viewport, canvas_bounds(view->target));
}

BBViewUniforms view_uniforms(const BBView *view) {
    BBRect area = view_area(view);
    float fog_depth = view->fog_far - view->fog_near;
    BBViewUniforms uniforms = {
        .eye = view->camera.origin,
        .ambient = view->ambient,
        .fog_start = view->fog_near,
        .fog_color = view->fog_color,
        .fog_per_unit = 1 / (fog_depth == 0 ? 1e-6f : fog_depth),
        .background = view->background,
        .target_size = {view->target->width, view->target->height},
        .corner = {area.left, area.top},
        .size = {(float)area.right - area.left, (float)area.bottom - area.top},
    };
    if (view->effects) {
        set_effects(&uniforms, view->effects);
    }
    if (view->fog > BB_FOG_LINEAR) {
        uniforms.fog_start = 0;
        uniforms.fog_per_unit = view->fog_density;
    }
    set_world_to_view(uniforms.world_to_view, &view->camera);
    set_view_to_clip(uniforms.view_to_clip, view);
    return uniforms;
}
