// What C knows of the program's own shaders, and what a camera does beyond what Blitz3D's do.
#ifndef BLITZ_EFFECTS_H
#define BLITZ_EFFECTS_H

#include "blitz/base.h"

// Its code and its parameters are the host's concern.
typedef struct BBShader {
    int32_t references; // its handle, and the shadings and cameras that use it
    int32_t id;         // names it to the host; never reused
    bool moves_vertices, cuts_holes, bends_normals;
    float reach; // the farthest that it moves a vertex
} BBShader;

// How many there are.
extern int32_t bb_shader_count;

// Returns one with one reference, which the caller owns.
BBShader *bb_shader_new(void);
// Both take NULL. Retaining returns its argument.
BBShader *bb_shader_retain(BBShader *shader);
void bb_shader_release(BBShader *shader);
// Lets go of the host's side of a shader that has lost its last reference.
BB_PYTHON void bb_forget_shader(BBShader *shader);

enum {
    BB_CLIP_PLANES = 6,
    BB_MAX_CAMERA_SHADERS = 32,
};

typedef struct BBEffects {
    bool hdr;
    float exposure; // 1 without `hdr`
    float bloom, bloom_threshold;
    float clip_planes[BB_CLIP_PLANES][4];
    int32_t enabled_planes; // a bit for each
    int32_t shader_count;
    BBShader *shaders[BB_MAX_CAMERA_SHADERS]; // each with a reference
} BBEffects;

// Returns those of the camera behind a handle, for changing, or stops the program.
BBEffects *bb_effects_of(BBEntityHandle camera, const char *command);

#endif
