// Endless planes. Each pass builds the part that is in view: the viewport is cut into a grid, and
// the rays through each cell's corners are followed down to y = 0 in the plane's space.
#include "blitz/commands/entities.h"
#include "maths3d.h"
#include "scene/arguments.h"
#include "scene/camera.h"
#include "scene/drawing.h"
#include "scene/surface.h"

enum {
    MAX_SEGMENTS = 20,
};

typedef struct Plane {
    BBEntity entity;
    int32_t segments;
    BBSurface surface;
} Plane;

typedef struct Ray {
    BBVec3 start, end;
} Ray;

static void add_point(BBSurface *surface, BBVec3 point) {
    surface_add_vertex(surface, vec3(point.x, 0, point.z), vec3(0, 1, 0), point.x, point.z);
}

// Where the line through two points meets the plane.
static BBVec3 crossing(BBVec3 a, BBVec3 b) {
    return vec3_lerp(a, b, a.y / (a.y - b.y));
}

// Rays that end above the plane miss it, so the cell is cut where their ends cross it.
static void add_cell(BBSurface *surface, const Ray corners[4]) {
    int32_t first = surface->vertices.count;
    for (int index = 0; index < 4; index++) {
        Ray previous = corners[(index + 3) % 4], ray = corners[index];
        if ((previous.end.y > 0) != (ray.end.y > 0)) {
            add_point(surface, crossing(previous.end, ray.end));
        }
        if (ray.end.y <= 0) {
            add_point(surface, crossing(ray.start, ray.end));
        }
    }
    for (int32_t last = first + 2; last < surface->vertices.count; last++) {
        surface_add_triangle(surface, first, last - 1, last);
    }
}

static Ray ray_through(const BBView *view, int column, int row, int segments) {
    // Mirrored, the cells run from right to left, so that they still wind clockwise from above.
    float across = (2.0f * column / segments - 1) * (view->mirrored ? -1 : 1);
    Ray ray;
    bb_view_ray(view, across, 1 - 2.0f * row / segments, &ray.start, &ray.end);
    return ray;
}

static void draw(BBEntity *entity, BBDrawing *drawing) {
    Plane *plane = (Plane *)entity;
    BBView view = *drawing->view;
    BBTransform to_plane = transform_inverse(drawing->world);
    view.camera = transform_multiply(&to_plane, &view.camera);
    bool from_above = view.orthographic ? view.camera.axes.k.y < 0 : view.camera.origin.y > 0;
    if (!from_above) {
        return;
    }
    BBSurface *surface = &plane->surface;
    surface->vertices.count = surface->triangles.count = 0;
    int segments = plane->segments;
    for (int row = 0; row < segments; row++) {
        for (int column = 0; column < segments; column++) {
            const Ray corners[] = {
                ray_through(&view, column, row, segments),
                ray_through(&view, column + 1, row, segments),
                ray_through(&view, column + 1, row + 1, segments),
                ray_through(&view, column, row + 1, segments),
            };
            add_cell(surface, corners);
        }
    }
    if (surface->triangles.count) {
        bb_draw_surface(surface, drawing->world, drawing->brush, &drawing->options);
    }
}

static void copy(BBEntity *entity) {
    ((Plane *)entity)->surface = (BBSurface){0};
}

static void release(BBEntity *entity) {
    bb_surface_clear(&((Plane *)entity)->surface);
}

const BBEntityClass bb_plane_class = {
    .name = "Plane",
    .description = "a plane",
    .size = sizeof(Plane),
    .copy = copy,
    .release = release,
    .draw = draw,
};

BBEntityHandle bb_CreatePlane(BBInt segments, BBEntityHandle parent) {
    EXPECT_RANGE("the number of segments", segments, 1, MAX_SEGMENTS);
    Plane *plane = (Plane *)bb_entity_new(&bb_plane_class, BB_ENTITY_OR_NONE(parent));
    plane->segments = clamp(segments, 1, MAX_SEGMENTS);
    return plane->entity.handle;
}
