// Blended things that take turns in depth make a batch each, so this loop cannot be Python's.
#include "blitz/batches.h"

enum {
    MATERIAL_GROUP = 1,
};

void bb_encode_batches(const BBPass *pass, const BBEncoder *encoder,
                       const BBCardMaterial *materials) {
    void *pipeline = NULL;
    for (const BBBatch *batch = pass->batches; batch < pass->batches + pass->batch_count; batch++) {
        const BBCardMaterial *material = &materials[batch->material];
        if (material->pipeline != pipeline) {
            pipeline = material->pipeline;
            encoder->set_pipeline(encoder->render_pass, pipeline);
        }
        uint32_t uniforms_offset = batch->material * sizeof(BBMaterialUniforms);
        encoder->set_bind_group(encoder->render_pass, MATERIAL_GROUP, material->bind_group, 1,
                                &uniforms_offset);
        encoder->draw(encoder->render_pass, encoder->commands,
                      batch->first_command * sizeof(BBDrawCommand), batch->command_count);
    }
}
