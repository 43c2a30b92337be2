#include "scene/drawing.h"

#include "draw/material.h"
#include "maths3d.h"
#include "scene/surface.h"

bool bb_drawing_meets(BBDrawing *drawing, const BBTransform *world, BBBox box) {
    static const BBTransform identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
    BBDrawOptions *options = &drawing->options;
    if (drawing->reach > 0 && !box_is_empty(box)) {
        BBBounds bounds = bb_bounds_of(world, box);
        BBVec3 reach = vec3(drawing->reach, drawing->reach, drawing->reach);
        box = box_expand((BBBox){bounds.centre, bounds.centre}, vec3_add(bounds.extent, reach));
        world = &identity;
    }
    options->is_seen = bb_frustum_meets(&drawing->frustum, world, box);
    options->may_cast = drawing->has_shadows && options->response.casts != BB_CHOICE_NO &&
                        options->order == 0 && !box_is_empty(box);
    if (options->may_cast) {
        options->bounds = bb_bounds_of(world, box);
        options->may_cast = options->is_seen || bb_draw_needs_caster(&options->bounds);
    }
    return options->is_seen || options->may_cast;
}

BBDrawOptions bb_options_of(const BBEntity *entity) {
    return (BBDrawOptions){entity->order, entity->response, entity->brush.shading, .is_seen = true};
}

static void give_way(BBBrush *brush, int32_t overrides) {
    BBBrush plain = bb_brush_plain();
    brush->color = overrides & BB_OVERRIDES_COLOR ? plain.color : brush->color;
    brush->alpha = overrides & BB_OVERRIDES_ALPHA ? plain.alpha : brush->alpha;
    brush->shininess = overrides & BB_OVERRIDES_SHININESS ? plain.shininess : brush->shininess;
    brush->fx &= overrides & BB_OVERRIDES_FX ? ~BB_FX_PUBLIC : ~0;
}

BBBrush bb_brush_under(const BBBrush *under, const BBBrush *over) {
    BBBrush brush = *under;
    if (over->overrides) {
        give_way(&brush, over->overrides);
    }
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
    if (brush.shading && brush.shading->physical_fx & ~brush.fx &&
        lighting_asked_for(&brush, &drawing->options) == BB_LIGHTING_PHYSICAL) {
        brush.fx |= brush.shading->physical_fx; // the vertices then hold the surface's own colour
        brush.color = drawing->brush->color;
        brush.alpha = drawing->brush->alpha;
    } else if (drawing->tint && brush.fx & BB_FX_VERTEX_COLORS) {
        tint_vertex_colors(&brush, drawing->tint);
    }
    bb_draw_surface(surface, world, &brush, &drawing->options);
}
