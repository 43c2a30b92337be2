// Lights and their shadow maps, as shaders that light each pixel read them.
#ifndef BLITZ_LAMPS_H
#define BLITZ_LAMPS_H

#include "blitz/geometry.h"

enum {
    BB_MAX_SHADOW_MAPS = 64, // fill the 16 KB that every driver allows a uniform buffer
    BB_MAX_SHADOW_SIZE = 8192,
    BB_CASCADES = 4,
};

// One light, or a group of them. Those with shadows come first, then the plain list, then a tree
// in which each group comes before its members. A lamp of zeros ends each of the three.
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
    float radius;
    float corner[2], side; // in the texels of the atlas
    float texel_size;      // in the world; one unit from the light, unless that is a sun
    float is_cube_face;
    float padding[39]; // GPUs want uniforms at multiples of 256 bytes
} BBShadowMap;

#endif
