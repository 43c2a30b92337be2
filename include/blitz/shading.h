// How a surface answers light, beyond what Blitz3D knows of.
#ifndef BLITZ_SHADING_H
#define BLITZ_SHADING_H

#include "blitz/effects.h"
#include "blitz/geometry.h"
#include "blitz/string.h"
#include "blitz/texture.h"

typedef enum BBLighting {
    BB_LIGHTING_VERTEX,
    BB_LIGHTING_PIXEL,
    BB_LIGHTING_PHYSICAL,
} BBLighting;

typedef enum BBChoice {
    BB_CHOICE_AUTOMATIC,
    BB_CHOICE_NO,
    BB_CHOICE_YES,
} BBChoice;

enum {
    BB_ALL_CHANNELS = 255,
};

// An entity's own part, which painting it leaves alone.
typedef struct BBLightResponse {
    uint8_t lighting;        // a BBLighting
    uint8_t channels;        // a light reaches what it shares a bit with
    uint8_t casts, receives; // shadows; each a BBChoice
} BBLightResponse;

typedef enum BBMapKind {
    BB_NORMAL_MAP,
    BB_MATERIAL_MAP, // roughness in green, and how metallic in blue
    BB_OCCLUSION_MAP,
    BB_EMISSION_MAP,
    BB_MAP_KIND_COUNT,
} BBMapKind;

// A brush's part. Brushes share one, so change it only through bb_brush_own_shading.
typedef struct BBShading {
    int32_t references;
    BBString *unloaded_maps; // or NULL; tells the host where a model's maps are
    // Shadings are equal if the rest of their bytes are.
    BBTexture *maps[BB_MAP_KIND_COUNT];
    BBShader *shader;    // or NULL
    float depth_fade;    // the distance, or 0
    BBLighting lighting; // the least that it is drawn with
    int32_t physical_fx; // are added under physical lighting
    bool is_bumped; // the program has given it a normal map, which then needs no physical lighting
    bool has_material, has_emission;
    float roughness, metallic;
    BBVec3 emission; // linear
    float normal_scale, occlusion_strength;
    float alpha_cutoff; // at which a mask cuts
} BBShading;

// Loads `unloaded_maps` into those of `maps` that are empty. A program that never asks for
// physical lighting pays nothing for them.
BB_PYTHON void bb_load_maps(BBShading *shading);

#endif
