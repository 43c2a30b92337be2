#include "blitz/level.h"

#include "blitz/commands/levels.h"
#include "maths3d.h"
#include "scene/drawing.h"

typedef struct Look {
    BBTexture *texture; // or NULL
    bool lightmapped;
} Look;

typedef struct Level {
    BBMeshEntity base;
    BB_LIST(Look) looks; // one for each surface that was loaded
    BBTexture *lightmap;
    bool uses_lightmaps;
    BBVec3 ambient, color;
} Level;

static void copy(BBEntity *entity) {
    Level *level = (Level *)entity;
    bb_mesh_retain(level->base.mesh);
    bb_texture_retain(level->lightmap);
    const Look *originals = level->looks.items;
    level->looks.items = bb_allocate((size_t)level->looks.capacity, sizeof(Look));
    for (int32_t index = 0; index < level->looks.count; index++) {
        level->looks.items[index] = originals[index];
        bb_texture_retain(originals[index].texture);
    }
}

static void release(BBEntity *entity) {
    Level *level = (Level *)entity;
    bb_mesh_release(level->base.mesh);
    bb_texture_release(level->lightmap);
    for (int32_t index = 0; index < level->looks.count; index++) {
        bb_texture_release(level->looks.items[index].texture);
    }
    bb_free(level->looks.items);
}

// The result borrows its textures.
static BBBrush brush_for(const Level *level, Look look) {
    BBBrush brush = bb_brush_plain();
    brush.color = level->color;
    brush.baked_ambient = level->ambient;
    brush.fx = BB_FX_BAKED;
    if (!level->uses_lightmaps) {
        brush.fx |= BB_FX_LOCAL_LIGHTS;
    } else if (look.lightmapped) {
        brush.fx |= BB_FX_LIGHTMAP;
        brush.layers[brush.layer_count++].texture = level->lightmap;
    }
    if (look.texture) {
        brush.layers[brush.layer_count++].texture = look.texture;
    }
    return brush;
}

static void draw(BBEntity *entity, BBDrawing *drawing) {
    Level *level = (Level *)entity;
    BBMesh *mesh = level->base.mesh;
    if (!bb_drawing_meets(drawing, drawing->world, bb_mesh_box(mesh))) {
        return;
    }
    for (int32_t index = 0; index < mesh->surfaces.count; index++) {
        Look look = index < level->looks.count ? level->looks.items[index] : (Look){0};
        BBBrush brush = brush_for(level, look);
        bb_draw_surface(mesh->surfaces.items[index], drawing->world, &brush, &drawing->options);
    }
}

static const BBEntityClass level_class = {
    .name = "BSP",
    .description = "a BSP level",
    .size = sizeof(Level),
    .never_fades = true,
    .copy = copy,
    .release = release,
    .draw = draw,
    .extends = &bb_mesh_class,
};

#define LEVEL(handle) ((Level *)bb_entity_of_class(handle, &level_class, __func__))

BBEntity *bb_level_new(BBEntity *parent, BBTexture *lightmap) {
    Level *level = (Level *)bb_entity_new(&level_class, parent);
    level->base.mesh = bb_mesh_new();
    level->lightmap = bb_texture_retain(lightmap);
    level->uses_lightmaps = true;
    level->color = vec3(1, 1, 1);
    return &level->base.entity;
}

BBSurface *bb_level_add_surface(BBEntity *entity, BBTexture *texture, bool lightmapped) {
    Level *level = (Level *)entity;
    *BB_LIST_ADD(level->looks) = (Look){bb_texture_retain(texture), lightmapped};
    BBSurface *surface = bb_mesh_add_surface(level->base.mesh, NULL);
    if (texture) {
        bb_brush_set_layer(&surface->brush, 0, texture, 0); // for GetSurfaceBrush and CopyMesh
    }
    return surface;
}

static BBVec3 clamped_color(float red, float green, float blue) {
    return vec3_from_color(clamp(red, 0, 255), clamp(green, 0, 255), clamp(blue, 0, 255));
}

void bb_BSPLighting(BBEntityHandle bsp, BBInt use_lightmaps) {
    LEVEL(bsp)->uses_lightmaps = use_lightmaps;
}

void bb_BSPAmbientLight(BBEntityHandle bsp, BBFloat red, BBFloat green, BBFloat blue) {
    LEVEL(bsp)->ambient = clamped_color(red, green, blue);
}

void bb_BSPLightmapColor(BBEntityHandle bsp, BBFloat red, BBFloat green, BBFloat blue) {
    LEVEL(bsp)->color = clamped_color(red, green, blue);
}
