#include "material.h"

#include "blitz/arithmetic.h"
#include "blitz/host.h"
#include "draw/lamps.h"
#include "maths3d.h"

#include <string.h>

enum {
    CUBE_MODE_NORMAL = 2,
    CUBE_MODE_POSITION = 3,
    CUBE_MODE_DIRECTION_MASK = 3,
    CUBE_MODE_CAMERA_SPACE = 4,
};

// The materials of the pass that is being gathered, and what they take from its view.
static struct {
    bool mirrored, wireframe, clipped;
    BBFog fog;
    bool has_shadows, has_spots, selective, crowded, needs_lamps;
    BB_LIST(BBMaterial) materials;
    BB_LIST(BBMaterialUniforms) uniforms;
    int32_t latest;
    int32_t solid_caster; // the one material of all casters without holes, or -1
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

static void add_layer(BBMaterial *material, BBTexture *texture, int32_t frame, uint8_t blend) {
    BBPipelineState *state = &material->state;
    int32_t index = state->layer_count++;
    memset(&material->layers[index], 0, sizeof(BBLayer));
    material->layers[index].texture = texture;
    material->layers[index].frame = frame;
    state->layer_blends[index] = blend;
    if (blend < BB_FIRST_MAP_BLEND) {
        state->layer_projections[index] = projection_of(texture);
        state->layer_has_alpha[index] = texture->flags & (BB_TEXTURE_ALPHA | BB_TEXTURE_MASKED);
    }
}

static bool has_lightmap(const BBBrush *brush) {
    return brush->fx & BB_FX_LIGHTMAP && brush->layers[0].texture;
}

static bool is_masked(const BBBrush *brush) {
    return flags_of(brush->layers[has_lightmap(brush)].texture) & BB_TEXTURE_MASKED;
}

static void fill_layers(BBMaterial *material, const BBBrush *brush) {
    // The padding too: materials are compared as bytes.
    memset(material, 0, offsetof(BBMaterial, layers));
    material->state.lightmap = has_lightmap(brush);
    material->state.masked = is_masked(brush);
    for (int32_t i = 0; i < brush->layer_count; i++) {
        BBTexture *texture = brush->layers[i].texture;
        if (texture && texture->blend != BB_TEXTURE_BLEND_NONE) {
            add_layer(material, texture, brush->layers[i].frame, texture->blend);
        }
    }
}

static BBLighting least_lighting(const BBShading *shading) {
    if (!shading) {
        return BB_LIGHTING_VERTEX;
    }
    bool is_bumped = shading->is_bumped || (shading->shader && shading->shader->bends_normals);
    return MAX(shading->lighting, is_bumped ? BB_LIGHTING_PIXEL : BB_LIGHTING_VERTEX);
}

BBLighting lighting_asked_for(const BBBrush *brush, const BBDrawOptions *options) {
    BBLighting painted = MAX(least_lighting(brush->shading), least_lighting(options->shading));
    return MAX((BBLighting)options->response.lighting, painted);
}

// Gives the maps and the numbers of the surface's shading, under those of the entity's.
static void fill_shading(BBMaterial *material, const BBBrush *brush, const BBDrawOptions *options,
                         BBInstance *instance) {
    bool physical = material->state.lighting == BB_LIGHTING_PHYSICAL;
    BBTexture *maps[BB_MAP_KIND_COUNT] = {0};
    if (physical) {
        instance->shininess = 1 - brush->shininess;
    }
    BBShading *shadings[] = {brush->shading, options->shading};
    for (int i = 0; i < 2; i++) {
        BBShading *shading = shadings[i];
        if (!shading || !(physical || shading->is_bumped)) {
            continue;
        }
        if (physical && shading->unloaded_maps) {
            BB_HOOK(shading, load_maps)(shading);
        }
        for (int kind = 0; kind < (physical ? BB_MAP_KIND_COUNT : 1); kind++) {
            maps[kind] = shading->maps[kind] ? shading->maps[kind] : maps[kind];
        }
        if (shading->maps[BB_NORMAL_MAP]) {
            material->normal_scale = shading->normal_scale;
        }
        if (physical && shading->maps[BB_OCCLUSION_MAP]) {
            material->occlusion_strength = shading->occlusion_strength;
        }
        if (physical && shading->has_material) {
            instance->shininess = shading->roughness;
            instance->metallic = shading->metallic;
        }
        if (physical && shading->has_emission) {
            material->emission = shading->emission;
        }
    }
    for (int kind = 0; kind < BB_MAP_KIND_COUNT; kind++) {
        if (maps[kind]) {
            add_layer(material, maps[kind], 0, BB_FIRST_MAP_BLEND + kind);
        }
    }
}

static float alpha_cutoff_of(const BBBrush *brush, const BBDrawOptions *options) {
    bool is_own = brush->shading && is_masked(brush) &&
                  lighting_asked_for(brush, options) == BB_LIGHTING_PHYSICAL;
    return is_own ? brush->shading->alpha_cutoff : 0.5f;
}

static bool takes_part(BBChoice choice, const BBBrush *brush) {
    return choice == BB_CHOICE_AUTOMATIC ? !(brush->fx & BB_FX_FULL_BRIGHT)
                                         : choice == BB_CHOICE_YES;
}

static void fill_lighting(BBPipelineState *state, const BBBrush *brush,
                          const BBDrawOptions *options) {
    bool baked = brush->fx & BB_FX_BAKED;
    state->lit = baked ? brush->fx & BB_FX_LOCAL_LIGHTS : !(brush->fx & BB_FX_FULL_BRIGHT);
    state->shadowed = current.has_shadows && takes_part(options->response.receives, brush);
    if (state->lit) {
        state->lighting = lighting_asked_for(brush, options);
        if (baked && (state->lighting || state->shadowed)) {
            state->lighting = BB_LIGHTING_PIXEL;
        }
        state->shiny = brush->shininess > 0 && state->lighting != BB_LIGHTING_PHYSICAL;
        state->crowded = state->lighting && current.crowded;
    }
    bool per_pixel = state->lighting || state->shadowed;
    state->baked = per_pixel && (baked || !state->lit);
    state->selective =
        (state->lit || per_pixel) &&
        (current.selective || !options->response.channels || (per_pixel && current.has_spots));
}

// The entity's takes the place of the surface's.
static const BBShader *shader_of(const BBBrush *brush, const BBDrawOptions *options) {
    const BBShader *own = options->shading ? options->shading->shader : NULL;
    return own || !brush->shading ? own : brush->shading->shader;
}

static void fill_effects(BBMaterial *material, const BBBrush *brush, const BBDrawOptions *options) {
    BBPipelineState *state = &material->state;
    const BBShader *shader = shader_of(brush, options);
    state->shader = shader ? shader->id : 0;
    if (state->blend != BB_BLEND_AUTOMATIC && state->depth_test) {
        float own = options->shading ? options->shading->depth_fade : 0;
        material->depth_fade = own || !brush->shading ? own : brush->shading->depth_fade;
        state->soft = material->depth_fade > 0;
    }
}

static void fill_material(BBMaterial *material, const BBBrush *brush, const BBDrawOptions *options,
                          BBInstance *instance) {
    fill_layers(material, brush);
    BBPipelineState *state = &material->state;
    state->blend = choose_blend(brush);
    state->culling = brush->fx & BB_FX_TWO_SIDED ? BB_CULL_NONE
                     : current.mirrored          ? BB_CULL_FRONT
                                                 : BB_CULL_BACK;
    state->depth_test = options->order == 0;
    state->wireframe = current.wireframe;
    state->flat = brush->fx & BB_FX_FLAT_SHADED;
    state->fog = brush->fx & BB_FX_NO_FOG ? BB_FOG_NONE : current.fog;
    state->clipped = current.clipped;
    material->baked_ambient = brush->baked_ambient;
    if (brush->shading || options->shading) {
        fill_effects(material, brush, options);
    }
    fill_lighting(state, brush, options);
    if (state->lighting) {
        fill_shading(material, brush, options, instance);
        material->alpha_cutoff = alpha_cutoff_of(brush, options);
    }
}

static size_t used_size(const BBMaterial *material) {
    return offsetof(BBMaterial, layers) + material->state.layer_count * sizeof(BBLayer);
}

static uint32_t hash_material(const BBMaterial *material) {
    uint64_t hash;
    memcpy(&hash, &material->state.blend, sizeof hash);
    uint32_t emission[3], fade;
    memcpy(emission, &material->emission, sizeof emission);
    memcpy(&fade, &material->depth_fade, sizeof fade);
    hash += emission[0] + 3 * emission[1] + 5 * emission[2] + 7 * fade + material->state.shader;
    for (int32_t i = 0; i < material->state.layer_count; i++) {
        hash = (hash ^ material->layers[i].texture->id) * 31 + material->layers[i].frame;
    }
    return (uint32_t)(hash * 0x9E3779B97F4A7C15 >> 32);
}

static bool is_material(int32_t number, const BBMaterial *material) {
    return memcmp(&current.materials.items[number], material, used_size(material)) == 0;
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
    current.clipped = view->effects && view->effects->enabled_planes;
    current.fog = view->fog;
    current.materials.count = current.prewarm.count = current.latest = 0;
    current.solid_caster = -1;
    current.needs_lamps = false;
    rebuild_table(64);
}

void materials_set_lights(const BBLight *lights, int32_t count) {
    current.has_shadows = current.has_spots = current.selective = false;
    current.crowded = lamps_are_crowded(count);
    for (int32_t i = 0; i < count; i++) {
        const BBLightSource *light = &lights[i].source;
        current.has_shadows |= light->shadow_map >= 0;
        current.has_spots |= light->kind == BB_LIGHT_SPOT;
        current.selective |= light->channels != BB_ALL_CHANNELS || light->per_reach != 0;
    }
}

static int32_t number_of(const BBMaterial *material) {
    if (current.materials.count && is_material(current.latest, material)) {
        return current.latest;
    }
    if (2 * current.materials.count >= current.table.count) {
        rebuild_table(2 * current.table.count);
    }
    int32_t *entry = find_entry(material);
    if (!*entry) {
        BBMaterial *added = BB_LIST_ADD(current.materials);
        memcpy(memset(added, 0, sizeof *added), material, used_size(material));
        *entry = current.materials.count;
        current.needs_lamps |= material->state.lighting || material->state.shadowed;
    }
    return current.latest = *entry - 1;
}

int32_t materials_add(const BBBrush *brush, const BBDrawOptions *options, BBInstance *instance) {
    BBMaterial material;
    fill_material(&material, brush, options, instance);
    return number_of(&material);
}

// What blends by alpha casts where it is more than half opaque. What adds or multiplies never does.
int32_t materials_add_caster(const BBBrush *brush, const BBDrawOptions *options) {
    BBBlend blend = choose_blend(brush);
    if (blend > BB_BLEND_ALPHA || !takes_part(options->response.casts, brush)) {
        return -1;
    }
    bool has_holes = blend == BB_BLEND_ALPHA || is_masked(brush);
    const BBShader *shader = shader_of(brush, options);
    bool is_textured = has_holes || (shader && shader->cuts_holes);
    bool is_plain = !is_textured && !(shader && shader->moves_vertices);
    if (is_plain && current.solid_caster >= 0) {
        return current.solid_caster;
    }
    BBMaterial material;
    fill_layers(&material, is_textured ? brush : &(BBBrush){0});
    material.state.shader = shader && !is_plain ? shader->id : 0;
    material.state.caster = material.state.depth_test = true;
    material.state.masked = has_holes;
    material.alpha_cutoff = alpha_cutoff_of(brush, options);
    int32_t number = number_of(&material);
    return is_plain ? (current.solid_caster = number) : number;
}

bool materials_need_lamps(void) {
    return current.needs_lamps;
}

void bb_draw_prewarm(const BBBrush *brush, const BBDrawOptions *options) {
    BBMaterial material;
    fill_material(&material, brush, options, &(BBInstance){0});
    for (int32_t i = 0; i < current.prewarm.count; i++) {
        if (memcmp(&current.prewarm.items[i], &material.state, sizeof material.state) == 0) {
            return;
        }
    }
    memcpy(BB_LIST_ADD(current.prewarm), &material.state, sizeof material.state);
}

bool material_writes_depth(int32_t material) {
    return current.materials.items[material].state.depth_test && !material_blends(material);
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
        *described = (BBMaterialUniforms){
            .baked_ambient = material->baked_ambient,
            .normal_scale = material->normal_scale,
            .emission = material->emission,
            .occlusion_strength = material->occlusion_strength,
            .alpha_cutoff = material->alpha_cutoff,
            .depth_fade = material->depth_fade,
        };
        pass->has_soft_materials |= material->state.soft;
        for (int32_t i = 0; i < material->state.layer_count; i++) {
            described->layers[i] = layer_uniforms(material->layers[i].texture);
            described->layers[i].lod_bias = pass->filtering.lod_bias;
        }
    }
    pass->materials = current.materials.items;
    pass->material_uniforms = current.uniforms.items;
    pass->material_count = current.materials.count;
    pass->prewarm = current.prewarm.items;
    pass->prewarm_count = current.prewarm.count;
}
