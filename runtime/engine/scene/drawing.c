#include "scene/drawing.h"

#include "maths3d.h"
#include "scene/surface.h"

BBFrustum bb_frustum_of(const BBView *view) {
    // The sides lean outwards from the eye, or stand a fixed way off it.
    float width = fabsf(view->half_width), height = fabsf(view->half_height);
    float lean = !view->orthographic, stand = view->orthographic;
    const struct {
        BBVec3 normal;
        float offset;
    } planes[6] = {
        {{1, 0, width * lean}, width * stand},
        {{-1, 0, width * lean}, width * stand},
        {{0, 1, height * lean}, height * stand},
        {{0, -1, height * lean}, height * stand},
        {{0, 0, 1}, -view->near},
        {{0, 0, -1}, view->far},
    };
    BBMat3 for_normals = mat3_transpose(mat3_inverse(view->camera.axes));
    BBFrustum frustum = {0};
    for (int index = 0; index < 6; index++) {
        BBVec3 normal = mat3_apply(for_normals, planes[index].normal);
        frustum.normal_x[index] = normal.x;
        frustum.normal_y[index] = normal.y;
        frustum.normal_z[index] = normal.z;
        frustum.offset[index] = planes[index].offset - vec3_dot(normal, view->camera.origin);
    }
    return frustum;
}

bool bb_frustum_meets(const BBFrustum *frustum, const BBTransform *world, BBBox box) {
    if (box_is_empty(box)) {
        return false;
    }
    BBVec3 centre = transform_point(world, box_centre(box));
    BBMat3 reach = mat3_scale(world->axes, vec3_scale(box_size(box), 0.5f));
    int outside = 0;
#pragma GCC unroll 1
    for (int index = 0; index < 8; index++) {
        BBVec3 normal =
            vec3(frustum->normal_x[index], frustum->normal_y[index], frustum->normal_z[index]);
        float innermost = vec3_dot(normal, centre) + frustum->offset[index] +
                          fabsf(vec3_dot(normal, reach.i)) + fabsf(vec3_dot(normal, reach.j)) +
                          fabsf(vec3_dot(normal, reach.k));
        outside |= !(innermost >= 0);
    }
    return !outside;
}

BBBrush bb_brush_under(const BBBrush *under, const BBBrush *over) {
    BBBrush brush = *under;
    brush.color = vec3_multiply(brush.color, over->color);
    brush.alpha *= over->alpha;
    brush.shininess += over->shininess;
    brush.blend = over->blend ? over->blend : brush.blend;
    brush.fx |= over->fx;
    brush.baked_ambient = vec3_add(brush.baked_ambient, over->baked_ambient);
    for (int index = 0; index < over->layer_count; index++) {
        if (over->layers[index].texture) {
            brush.layers[index] = over->layers[index];
        }
    }
    if (brush.layer_count < over->layer_count) {
        brush.layer_count = over->layer_count;
    }
    return brush;
}

static void measure_surface(BBMeasure *measure, const BBSurface *surface,
                            const BBTransform *world) {
    BBTransform local = {
        mat3_multiply(measure->from_world, world->axes),
        mat3_apply(measure->from_world, vec3_subtract(world->origin, measure->origin)),
    };
    EACH_VERTEX(vertex, surface) {
        measure->box = box_include(measure->box, transform_point(&local, vertex->position));
    }
}

// They take the place of the brush's colour and alpha, but the tint must still show.
static void tint_vertex_colors(BBBrush *brush, const BBTint *tint) {
    brush->fx |= BB_FX_TINTED | (brush->alpha < tint->alpha ? BB_FX_VERTEX_ALPHA : 0);
    brush->color = tint->color;
    brush->alpha = tint->alpha;
}

void bb_drawing_add(const BBDrawing *drawing, BBSurface *surface, const BBTransform *world) {
    if (drawing->measure) {
        measure_surface(drawing->measure, surface, world);
        return;
    }
    BBBrush brush = bb_brush_under(&surface->brush, drawing->brush);
    if (drawing->tint && brush.fx & BB_FX_VERTEX_COLORS) {
        tint_vertex_colors(&brush, drawing->tint);
    }
    bb_draw_surface(surface, world, &brush, drawing->order);
}
