// Sprites. They all draw one square, so that the draw list can batch them.
#include "blitz/commands/sprites.h"
#include "maths3d.h"
#include "scene/drawing.h"
#include "scene/surface.h"

enum {
    VIEW_FACING = 1,
    VIEW_FIXED,
    VIEW_UNROLLED,
    VIEW_UPRIGHT,
};

// What RenderWorld tweens.
typedef struct Shape {
    float angle, width, height;
} Shape;

typedef struct Sprite {
    BBEntity entity;
    Shape shape, captured;
    float handle_x, handle_y;
    int32_t view_mode;
} Sprite;

#define SPRITE(handle) ((Sprite *)bb_entity_of_class(handle, &sprite_class, __func__))

// In a mirror a sprite turns to the reflected camera, which winds it the other way.
static BBSurface *square(bool mirrored) {
    static BBSurface squares[2];
    BBSurface *surface = &squares[mirrored];
    if (!surface->vertices.count) {
        surface_add_square(surface, &TRANSFORM_IDENTITY, vec3(0, 0, 0));
        if (mirrored) {
            surface->triangles.count = 0;
            surface_add_quad(surface, 0, 3, 2, 1);
        }
    }
    return surface;
}

static BBMat3 facing(int32_t view_mode, BBMat3 own, BBMat3 camera) {
    switch (view_mode) {
    case VIEW_FACING:
        return camera;
    case VIEW_UNROLLED:
        return mat3_looking(camera.k, own.j);
    case VIEW_UPRIGHT:
        return mat3_multiply(mat3_from_angles(0, vec3_yaw(camera.k), 0), own);
    default:
        return own;
    }
}

static Shape tweened_shape(const Sprite *sprite, float tween) {
    Shape from = sprite->captured, to = sprite->shape;
    if (tween == 1 || !sprite->entity.capture) {
        return to;
    }
    return (Shape){lerp(from.angle, to.angle, tween), lerp(from.width, to.width, tween),
                   lerp(from.height, to.height, tween)};
}

static void draw(BBEntity *entity, BBDrawing *drawing) {
    const Sprite *sprite = (const Sprite *)entity;
    Shape shape = tweened_shape(sprite, drawing->tween);
    BBTransform world = *drawing->world;
    world.axes = facing(sprite->view_mode, world.axes, drawing->view->camera.axes);
    if (shape.angle != 0) {
        world.axes = mat3_multiply(world.axes, mat3_from_angles(0, 0, shape.angle));
    }
    world.axes = mat3_scale(world.axes, vec3(shape.width, shape.height, 1));
    world.origin = transform_point(&world, vec3(-sprite->handle_x, -sprite->handle_y, 0));
    if (bb_drawing_meets(drawing, &world, (BBBox){{-1, -1, 0}, {1, 1, 0}})) {
        bb_draw_surface(square(drawing->view->mirrored), &world, drawing->brush, &drawing->options);
    }
}

static void capture(BBEntity *entity) {
    Sprite *sprite = (Sprite *)entity;
    sprite->captured = sprite->shape;
}

static const BBEntityClass sprite_class = {
    .name = "Sprite",
    .description = "a sprite",
    .size = sizeof(Sprite),
    .draw = draw,
    .capture = capture,
};

BBEntityHandle bb_CreateSprite(BBEntityHandle parent) {
    Sprite *sprite = (Sprite *)bb_entity_new(&sprite_class, BB_ENTITY_OR_NONE(parent));
    sprite->entity.brush.fx = BB_FX_FULL_BRIGHT;
    sprite->shape = (Shape){.width = 1, .height = 1};
    sprite->view_mode = VIEW_FACING;
    return sprite->entity.handle;
}

void bb_RotateSprite(BBEntityHandle sprite, BBFloat angle) {
    SPRITE(sprite)->shape.angle = to_radians(angle);
}

void bb_ScaleSprite(BBEntityHandle sprite, BBFloat x_scale, BBFloat y_scale) {
    Shape *shape = &SPRITE(sprite)->shape;
    shape->width = x_scale;
    shape->height = y_scale;
}

void bb_HandleSprite(BBEntityHandle handle, BBFloat x_handle, BBFloat y_handle) {
    Sprite *sprite = SPRITE(handle);
    sprite->handle_x = x_handle;
    sprite->handle_y = y_handle;
}

void bb_SpriteViewMode(BBEntityHandle sprite, BBInt view_mode) {
    SPRITE(sprite)->view_mode = view_mode;
}
