// Blended things that take turns in depth make a batch each, so this loop cannot be Python's.
#include "blitz/batches.h"

static void draw(const BBPass *pass, const BBEncoder *encoder, const BBBatch *batch) {
    if (encoder->commands) {
        encoder->draw_indirect(encoder->render_pass, encoder->commands,
                               batch->first_command * sizeof(BBDrawCommand), batch->command_count);
        return;
    }
    const BBDrawCommand *command =
        (const BBDrawCommand *)pass->commands.data + batch->first_command;
    for (int32_t i = 0; i < batch->command_count; i++, command++) {
        encoder->draw(encoder->render_pass, command->index_count, command->instance_count,
                      command->first_index, command->first_vertex, command->first_instance);
    }
}

static void enter_shadow_map(const BBPass *pass, const BBEncoder *encoder, int32_t number) {
    const BBShadowMap *map = &((const BBCasterUniforms *)pass->shadow_maps.data)[number].map;
    uint32_t offset = number * sizeof(BBCasterUniforms);
    encoder->set_viewport(encoder->render_pass, map->corner[0], map->corner[1], map->side,
                          map->side, 0, 1);
    encoder->set_bind_group(encoder->render_pass, BB_GROUP_LIGHTING, encoder->shadow_group, 1,
                            &offset);
}

int32_t bb_encode_batches(const BBPass *pass, const BBEncoder *encoder,
                          const BBGpuMaterial *materials, int32_t first, int32_t end) {
    int32_t shadow_map = -1;
    void *pipeline = NULL;
    for (int32_t i = first; i < end; i++) {
        const BBBatch *batch = &pass->batches[i];
        const BBGpuMaterial *material = &materials[batch->material];
        if (!material->pipeline) {
            return i;
        }
        if (batch->shadow_map != shadow_map) {
            enter_shadow_map(pass, encoder, shadow_map = batch->shadow_map);
        }
        if (material->pipeline != pipeline) {
            pipeline = material->pipeline;
            encoder->set_pipeline(encoder->render_pass, pipeline);
        }
        uint32_t uniforms_offset = batch->material * sizeof(BBMaterialUniforms);
        encoder->set_bind_group(encoder->render_pass, BB_GROUP_MATERIAL, material->bind_group, 1,
                                &uniforms_offset);
        draw(pass, encoder, batch);
    }
    return end;
}
