#include "material.h"

#include <string.h>

enum {
    CUBE_MODE_NORMAL = 2,
    CUBE_MODE_POSITION = 3,
    CUBE_MODE_DIRECTION_MASK = 3,
    CUBE_MODE_CAMERA_SPACE = 4,
};

// The materials of the pass that is being gathered, and what they take from its view.
static struct {
    bool mirrored, wireframe;
    BBFog fog;
    BB_LIST(BBMaterial) materials;
    BB_LIST(BBMaterialUniforms) uniforms;
    int32_t latest;
    BB_LIST(BBPipelineState) prewarm;
    // An open hash table of material numbers plus one. Its size is a power of two.
    BB_LIST(int32_t) table;
} current;

static int32_t flags_of(const BBTexture *texture) {
    return texture ? texture->flags : 0;
}

static bool is_translucent(const BBTexture *texture) {
    return (flags_of(texture) & (BB_TEXTURE_ALPHA | BB_TEXTURE_MASKED)) == BB_TEXTURE_ALPHA;
}

// Blitz3D blends a texture with alpha unasked only when it is the brush's one and only layer.
static BBBlend choose_blend(const BBBrush *brush) {
    if (brush->blend == BB_BLEND_MULTIPLY || brush->blend == BB_BLEND_ADD) {
        return brush->blend;
    }
    bool blends = brush->alpha < 1 || brush->fx & BB_FX_VERTEX_ALPHA;
    if (brush->blend == BB_BLEND_ALPHA || brush->layer_count == 1) {
        for (int32_t i = 0; i < brush->layer_count; i++) {
            blends |= is_translucent(brush->layers[i].texture);
        }
    }
    return blends ? BB_BLEND_ALPHA : BB_BLEND_AUTOMATIC;
}

static int32_t projection_of(const BBTexture *texture) {
    return texture->flags & (BB_TEXTURE_SPHERE_MAP | BB_TEXTURE_CUBE_MAP);
}

static void fill_material(BBMaterial *material, const BBBrush *brush, bool depth_test) {
    memset(material, 0, sizeof *material); // the padding too: materials are compared as bytes
    BBPipelineState *state = &material->state;
    state->blend = choose_blend(brush);
    state->culling = brush->fx & BB_FX_TWO_SIDED ? BB_CULL_NONE
                     : current.mirrored          ? BB_CULL_FRONT
                                                 : BB_CULL_BACK;
    state->depth_test = depth_test;
    state->wireframe = current.wireframe;
    state->flat = brush->fx & BB_FX_FLAT_SHADED;
    state->lightmap = brush->fx & BB_FX_LIGHTMAP && brush->layers[0].texture;
    state->masked = flags_of(brush->layers[state->lightmap].texture) & BB_TEXTURE_MASKED;
    state->lit =
        brush->fx & BB_FX_BAKED ? brush->fx & BB_FX_LOCAL_LIGHTS : !(brush->fx & BB_FX_FULL_BRIGHT);
    state->shiny = state->lit && brush->shininess > 0;
    state->fog = brush->fx & BB_FX_NO_FOG ? BB_FOG_NONE : current.fog;
    material->baked_ambient = brush->baked_ambient;

    for (const BBLayer *layer = brush->layers; layer < brush->layers + brush->layer_count;
         layer++) {
        if (layer->texture && layer->texture->blend != BB_TEXTURE_BLEND_NONE) {
            int32_t index = state->layer_count++;
            material->layers[index].texture = layer->texture;
            material->layers[index].frame = layer->frame;
            state->layer_blends[index] = layer->texture->blend;
            state->layer_projections[index] = projection_of(layer->texture);
            state->layer_has_alpha[index] =
                layer->texture->flags & (BB_TEXTURE_ALPHA | BB_TEXTURE_MASKED);
        }
    }
}

static uint32_t hash_material(const BBMaterial *material) {
    uint64_t hash;
    memcpy(&hash, &material->state, sizeof hash);
    for (int32_t i = 0; i < material->state.layer_count; i++) {
        hash = (hash ^ material->layers[i].texture->id) * 31 + material->layers[i].frame;
    }
    return (uint32_t)(hash * 0x9E3779B97F4A7C15 >> 32);
}

static bool is_material(int32_t number, const BBMaterial *material) {
    return memcmp(&current.materials.items[number], material, sizeof *material) == 0;
}

// Returns the table's entry for the material: its own, or the empty one that it would take.
static int32_t *find_entry(const BBMaterial *material) {
    for (uint32_t probe = hash_material(material);; probe++) {
        int32_t *entry = &current.table.items[probe & (current.table.count - 1)];
        if (!*entry || is_material(*entry - 1, material)) {
            return entry;
        }
    }
}

static void rebuild_table(int32_t size) {
    current.table.count = size;
    memset(BB_LIST_RESERVE(current.table, size), 0, size * sizeof *current.table.items);
    for (int32_t number = 0; number < current.materials.count; number++) {
        *find_entry(&current.materials.items[number]) = number + 1;
    }
}

void materials_begin(const BBView *view) {
    current.mirrored = view->mirrored;
    current.wireframe = view->wireframe;
    current.fog = view->fog;
    current.materials.count = current.prewarm.count = current.latest = 0;
    rebuild_table(64);
}

int32_t materials_add(const BBBrush *brush, bool depth_test) {
    BBMaterial material;
    fill_material(&material, brush, depth_test);
    if (current.materials.count && is_material(current.latest, &material)) {
        return current.latest;
    }
    if (2 * current.materials.count >= current.table.count) {
        rebuild_table(2 * current.table.count);
    }
    int32_t *entry = find_entry(&material);
    if (!*entry) {
        memcpy(BB_LIST_ADD(current.materials), &material, sizeof material);
        *entry = current.materials.count;
    }
    return current.latest = *entry - 1;
}

void bb_draw_prewarm(const BBBrush *brush, int32_t order) {
    BBMaterial material;
    fill_material(&material, brush, order == 0);
    for (int32_t i = 0; i < current.prewarm.count; i++) {
        if (memcmp(&current.prewarm.items[i], &material.state, sizeof material.state) == 0) {
            return;
        }
    }
    *BB_LIST_ADD(current.prewarm) = material.state;
}

bool material_blends(int32_t material) {
    return current.materials.items[material].state.blend != BB_BLEND_AUTOMATIC;
}

bool material_adds(int32_t material) {
    return current.materials.items[material].state.blend == BB_BLEND_ADD;
}

static BBMapping mapping_of(const BBTexture *texture) {
    if (projection_of(texture) != BB_TEXTURE_CUBE_MAP) {
        return texture->flags & BB_TEXTURE_SECOND_UV_SET ? BB_MAP_SECOND_UV : BB_MAP_FIRST_UV;
    }
    switch (texture->cube_mode & CUBE_MODE_DIRECTION_MASK) {
    case CUBE_MODE_NORMAL:
        return BB_MAP_NORMAL;
    case CUBE_MODE_POSITION:
        return BB_MAP_POSITION;
    default:
        return BB_MAP_REFLECTION;
    }
}

static BBLayerUniforms layer_uniforms(const BBTexture *texture) {
    BBLayerUniforms layer = {
        .mapping = mapping_of(texture),
        .in_camera_space = texture->cube_mode & CUBE_MODE_CAMERA_SPACE,
    };
    memcpy(layer.u_row, texture->uv_matrix[0], sizeof layer.u_row);
    memcpy(layer.v_row, texture->uv_matrix[1], sizeof layer.v_row);
    memcpy(layer.shift_by_red, texture->bump_matrix[0], sizeof layer.shift_by_red);
    memcpy(layer.shift_by_green, texture->bump_matrix[1], sizeof layer.shift_by_green);
    return layer;
}

void materials_describe(BBPass *pass) {
    BB_LIST_RESERVE(current.uniforms, current.materials.count);
    for (int32_t number = 0; number < current.materials.count; number++) {
        const BBMaterial *material = &current.materials.items[number];
        BBMaterialUniforms *described = &current.uniforms.items[number];
        *described = (BBMaterialUniforms){.baked_ambient = material->baked_ambient};
        for (int32_t i = 0; i < material->state.layer_count; i++) {
            described->layers[i] = layer_uniforms(material->layers[i].texture);
        }
    }
    pass->materials = current.materials.items;
    pass->material_uniforms = current.uniforms.items;
    pass->material_count = current.materials.count;
    pass->prewarm = current.prewarm.items;
    pass->prewarm_count = current.prewarm.count;
}
