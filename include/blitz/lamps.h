// Lights and their shadow maps, as shaders that light each pixel read them.
#ifndef BLITZ_LAMPS_H
#define BLITZ_LAMPS_H

#include "blitz/geometry.h"

enum {
    BB_MAX_SHADOW_MAPS = 64,
    BB_MAX_SHADOW_SIZE = 8192,
    BB_CASCADES = 4,
    BB_LISTED_LAMPS = 32, // without shadows; any more go into a tree
    BB_LAMP_SLOTS = BB_LISTED_LAMPS + BB_MAX_SHADOW_MAPS + 2,
    BB_ROUGHEST_LEVEL = 5, // of the environment's cube map, whose level 0 is a mirror's
};

// One light, or a group of them. In the list, those with shadows come first. In the tree, each
// group comes before its members. Dark lamps without a reach end both.
typedef struct BBLamp {
    BBVec3 position; // of a sun, the direction towards it
    float is_local;
    BBVec3 color; // times `range`
    float range;
    BBVec3 cone; // the share of a spot light is saturate(cone . direction + cone_offset)
    float cone_offset;
    BBVec3 radiance; // linear, times `range` squared
    float channels;
    float reach;   // nothing of it shows from this distance on
    float next;    // the lamp after its members
    float opening; // nearer than this, a group gives way to its members
    float shadow_map;
    BBVec3 group_position; // of the group that it is in
    float group_opening;
} BBLamp;

typedef struct BBShadowMap {
    float world_to_clip[4][4]; // rows; depth runs from 1 at the light to 0
    BBVec3 centre;             // of the sphere that a cascade covers
    float radius;              // 0 for a spot light's map, and -1 for the face of a cube
    float corner[2], side;     // in the texels of the atlas
    float texel_size;          // in the world; one unit from the light, unless that is a sun
} BBShadowMap;

// Fills the 16 KB that every driver allows a uniform buffer. It is not two, since Mesa 22's
// software driver crashes on some shaders that have four.
typedef struct BBLampUniforms {
    BBLamp lamps[BB_LAMP_SLOTS];
    BBShadowMap maps[BB_MAX_SHADOW_MAPS];
} BBLampUniforms;

// A map as its casters read it.
typedef struct BBCasterUniforms {
    BBShadowMap map;
    float padding[40]; // GPUs want uniforms at multiples of 256 bytes
} BBCasterUniforms;

#endif
