#include "blitz/effects.h"
#include "blitz/host.h"
#include "blitz/memory.h"

#include <math.h>

int32_t bb_shader_count;

BBShader *bb_shader_new(void) {
    static int32_t last_id;
    BBShader *shader = bb_allocate(1, sizeof *shader);
    *shader = (BBShader){.references = 1, .id = ++last_id, .reach = INFINITY};
    bb_shader_count++;
    return shader;
}

BBShader *bb_shader_retain(BBShader *shader) {
    if (shader) {
        shader->references++;
    }
    return shader;
}

void bb_shader_release(BBShader *shader) {
    if (shader && --shader->references == 0) {
        BB_HOOK(effects, forget_shader)(shader);
        bb_free(shader);
        bb_shader_count--;
    }
}
