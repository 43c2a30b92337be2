// A finished pass, as the draw list hands it to the renderer. Shaders read much of it as it is.
#ifndef BLITZ_BATCHES_H
#define BLITZ_BATCHES_H

#include "blitz/draw.h"
#include "blitz/lamps.h"
#include "blitz/skinning.h"

typedef enum BBCulling {
    BB_CULL_NONE,
    BB_CULL_BACK,
    BB_CULL_FRONT,
} BBCulling;

enum {
    BB_MATERIAL_LAYERS = BB_MAX_LAYERS + BB_MAP_KIND_COUNT,
    // A map is one more layer, whose blend is this plus its kind.
    BB_FIRST_MAP_BLEND = 16,
};

// All that tells one pipeline from another. Its padding is zero, so its bytes serve as a key.
typedef struct BBPipelineState {
    int32_t shader;  // the id of a BBShader, or 0
    uint8_t blend;   // a BBBlend, where BB_BLEND_AUTOMATIC has come to mean opaque
    uint8_t culling; // a BBCulling
    bool depth_test, wireframe, flat, masked, lightmap;
    bool lit, shiny;  // a shader without what it does not need is up to twice as fast
    uint8_t fog;      // a BBFog
    uint8_t lighting; // a BBLighting
    bool shadowed;    // it receives shadows
    bool baked;       // it has light of its own, which shadows can only take from
    bool selective;   // some light has channels or a reach, or for pixels a cone
    bool crowded;     // some lamps are in a tree
    bool caster;      // it is drawn into shadow maps
    bool soft;        // it fades in front of solid things
    bool clipped;     // the camera has clip planes
    uint8_t layer_count;
    uint8_t layer_blends[BB_MATERIAL_LAYERS];
    uint8_t layer_projections[BB_MATERIAL_LAYERS]; // BB_TEXTURE_SPHERE_MAP, _CUBE_MAP, or else none
    bool layer_has_alpha[BB_MATERIAL_LAYERS];
} BBPipelineState;

// What the surfaces of one batch have in common. Layers that show nothing are left out.
typedef struct BBMaterial {
    BBPipelineState state;
    BBVec3 baked_ambient, emission;
    float normal_scale, occlusion_strength, alpha_cutoff, depth_fade;
    BBLayer layers[BB_MATERIAL_LAYERS]; // last, so that the unused ones need not be compared
} BBMaterial;

// The bind groups of a pass.
enum {
    BB_GROUP_VIEW,
    BB_GROUP_MATERIAL,
    BB_GROUP_LIGHTING, // lamps and shadows; for a caster, its map
};

// Where a layer's coordinates come from.
typedef enum BBMapping {
    BB_MAP_FIRST_UV,
    BB_MAP_SECOND_UV,
    BB_MAP_REFLECTION,
    BB_MAP_NORMAL,
    BB_MAP_POSITION,
} BBMapping;

typedef struct BBLayerUniforms {
    float u_row[3];
    BBMapping mapping;
    float v_row[3];
    int32_t in_camera_space;
    float shift_by_red[2], shift_by_green[2]; // of the next layer
    // The rest belongs to the sampler, and is left for the host to fill in if it is the program's.
    float lod_bias, padding;
    float has_border[2]; // in u and in v
    float border[4];
} BBLayerUniforms;

typedef struct BBMaterialUniforms {
    BBLayerUniforms layers[BB_MATERIAL_LAYERS];
    BBVec3 baked_ambient;
    float normal_scale;
    BBVec3 emission;
    float occlusion_strength;
    float alpha_cutoff, depth_fade;
    float padding[6]; // GPUs want uniforms at multiples of 256 bytes
} BBMaterialUniforms;

typedef struct BBViewUniforms {
    float world_to_view[3][4]; // rows, like the next
    float view_to_clip[4][4];
    BBVec3 eye;
    float environment_strength; // is left for the host to fill in
    BBVec3 ambient;
    float fog_start;
    BBVec3 fog_color;
    float fog_per_unit;
    BBVec3 background;
    float exposure;
    float clip_planes[BB_CLIP_PLANES][4]; // one that is off is all zeros
    float corner[2], size[2];             // of the pass's area
    float target_size[2];
    float bloom, bloom_threshold;
} BBViewUniforms;

typedef struct BBInstance {
    BBTransform world;
    BBVec3 color;
    float alpha;
    float shininess; // under physical lighting, the roughness
    float metallic;
    int32_t fx, channels;
} BBInstance;

// The arguments of one indexed indirect draw.
typedef struct BBDrawCommand {
    uint32_t index_count, instance_count, first_index;
    int32_t first_vertex;
    uint32_t first_instance;
} BBDrawCommand;

typedef struct BBBatch {
    int32_t material, first_command, command_count;
    int32_t shadow_map; // that it is drawn into, or -1
} BBBatch;

// Bytes for a buffer on the GPU.
typedef struct BBUpload {
    const void *data;
    size_t offset, size;
} BBUpload;

// A change of `size` asks for a new buffer; nothing in the old one is needed then.
typedef struct BBArenaUpdate {
    size_t size;
    struct Arena *changed; // or NULL
} BBArenaUpdate;

// Gives the next piece of what the buffer lacks, until the next call; or an empty one.
BBUpload bb_arena_next_upload(struct Arena *arena);

typedef struct BBPass {
    BBCanvas *target; // a screen canvas
    BBRect area;      // inside the target, and not empty
    bool clear_color, clear_depth, antialias;
    bool is_first, is_last; // of its camera's passes: each mirror has one before the camera's own
    bool has_soft_materials;
    BBFiltering filtering;
    const BBEffects *effects; // or NULL
    BBViewUniforms view;
    BBArenaUpdate vertices, triangles, skin_vertices;
    BBUpload skin_jobs, joints;
    size_t posed_size;                 // of the start of the vertex buffer, where the jobs write
    BBUpload lights;                   // ends with one whose kind is 0
    BBUpload lamps, lamp_tree;         // empty unless something is lit for each pixel
    BBUpload shadow_maps;              // of BBCasterUniforms
    int32_t atlas_width, atlas_height; // of the texture that holds the shadow maps
    BBUpload instances, commands;
    const BBMaterial *materials;
    BBMaterialUniforms *material_uniforms;
    int32_t material_count;
    const BBPipelineState *prewarm;
    int32_t prewarm_count;
    // Those of shadow maps, then the camera's up to the last that writes depth, then the rest.
    const BBBatch *batches;
    int32_t first_solid_batch, first_blended_batch, batch_count;
} BBPass;

enum {
    // The `gpu_side` of the screen canvas that stands in for any other kind of target.
    BB_STAGE_SIDE = -1,
};

BB_PYTHON void bb_draw_pass(BBPass *pass);

// For the renderer: the objects and functions of wgpu's C interface that drawing batches takes.
typedef struct BBGpuMaterial {
    void *pipeline, *bind_group;
} BBGpuMaterial;

typedef struct BBEncoder {
    void *render_pass;
    void *commands;     // the buffer of the pass's commands, or NULL to draw them one by one
    void *shadow_group; // gives a caster its map
    void (*set_viewport)(void *render_pass, float x, float y, float width, float height, float near,
                         float far);
    void (*set_pipeline)(void *render_pass, void *pipeline);
    void (*set_bind_group)(void *render_pass, uint32_t index, void *group, size_t offset_count,
                           const uint32_t *offsets);
    void (*draw_indirect)(void *render_pass, void *commands, uint64_t offset, uint32_t count);
    void (*draw)(void *render_pass, uint32_t index_count, uint32_t instance_count,
                 uint32_t first_index, int32_t first_vertex, uint32_t first_instance);
} BBEncoder;

// `materials` has one for each of the pass's. Encodes the batches from `first` up to `end`, or to
// one whose material is empty, and returns the number of the one that it stopped at.
int32_t bb_encode_batches(const BBPass *pass, const BBEncoder *encoder,
                          const BBGpuMaterial *materials, int32_t first, int32_t end);

#endif
