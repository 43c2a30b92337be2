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

int32_t bb_encode_batches(const BBPass *pass, const BBEncoder *encoder,
                          const BBGpuMaterial *materials, int32_t first) {
    void *pipeline = NULL;
    for (int32_t i = first; i < pass->batch_count; i++) {
        const BBBatch *batch = &pass->batches[i];
        const BBGpuMaterial *material = &materials[batch->material];
        if (!material->pipeline) {
            return i;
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
    return pass->batch_count;
}
