#include "canvas/quad_queue.h"

#include "blitz/memory.h"
#include "canvas/atlas.h"

#include <string.h>

BBQuadQueue bb_quad_queue;

void bb_quads_forget(const BBCanvas *canvas) {
    BBQuadQueue *queue = &bb_quad_queue;
    if (queue->target == canvas) {
        *queue = (BBQuadQueue){.vertices = queue->vertices, .batches = queue->batches};
        atlas_end_uses();
    }
}

static bool same_rect(BBRect a, BBRect b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

// Whether a smooth quad looks the same without filtering.
static bool needs_no_filter(const Quad *quad) {
    const Point2 *corners = quad->corners;
    int32_t width = quad->area.right - quad->area.left, height = quad->area.bottom - quad->area.top;
    return (width == 1 && height == 1) ||
           (corners[1].y == corners[0].y && corners[1].x - corners[0].x == width &&
            corners[2].x == corners[0].x && corners[2].y - corners[0].y == height &&
            corners[0].x == (int32_t)corners[0].x && corners[0].y == (int32_t)corners[0].y);
}

static BBQuadBatch *batch_for(BBRect clip, const Quad *quad) {
    BBQuadQueue *queue = &bb_quad_queue;
    int32_t page = quad->source->slot->page;
    bool multiplies = quad->blend == BLEND_MULTIPLY;
    bool can_be_sharp = !quad->smooth || needs_no_filter(quad);
    if (queue->batch_count) {
        BBQuadBatch *last = &queue->batches[queue->batch_count - 1];
        if (last->page == page && last->multiplies == multiplies &&
            (last->smooth ? quad->smooth : can_be_sharp) && same_rect(last->clip, clip)) {
            return last;
        }
    }
    BBQuadBatch *batch = &queue->batches[queue->batch_count++];
    queue->multiplies |= multiplies;
    *batch = (BBQuadBatch){clip, page, !can_be_sharp, multiplies, queue->quad_count, 0};
    return batch;
}

void quad_queue_add(BBCanvas *canvas, BBRect clip, const Quad *quad) {
    BBQuadQueue *queue = &bb_quad_queue;
    if (!queue->vertices) {
        queue->vertices = bb_allocate(4 * BB_MAX_QUADS, sizeof *queue->vertices);
        queue->batches = bb_allocate(BB_MAX_QUADS, sizeof *queue->batches);
    }
    queue->target = canvas;
    BBQuadBatch *batch = batch_for(clip, quad);
    batch->count++;

    const BBAtlasSlot *slot = quad->source->slot;
    BBQuadVertex shared = {.area = {slot->x + quad->area.left, slot->y + quad->area.top,
                                    slot->x + quad->area.right, slot->y + quad->area.bottom}};
    BBPixel color = quad->blend == BLEND_ADD ? quad->color & PIXEL_COLOR : quad->color;
    for (int channel = 0; channel < 4; channel++) {
        shared.color[channel] =
            (uint16_t)((float)(color >> 8 * channel & 0xFF) * 257 * quad->alpha + 0.5f);
    }
    float bias = batch->smooth ? 0 : SHARP_BIAS;
    double across = 2.0 / canvas->width, down = -2.0 / canvas->height;
    BBQuadVertex *vertices = &queue->vertices[4 * queue->quad_count++];
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        vertices[corner] = shared;
        vertices[corner].x = (float)(quad->corners[corner].x * across - 1);
        vertices[corner].y = (float)(quad->corners[corner].y * down + 1);
        vertices[corner].u = shared.area[corner & 1 ? 2 : 0] + bias;
        vertices[corner].v = shared.area[corner & 2 ? 3 : 1] + bias;
    }
}

void bb_encode_quads(const BBQuadEncoder *encoder) {
    void *pass = encoder->render_pass;
    for (int32_t i = 0; i < bb_quad_queue.batch_count; i++) {
        const BBQuadBatch *batch = &bb_quad_queue.batches[i];
        BBRect clip = batch->clip;
        // wgpu itself skips a pipeline or bind group that is already set.
        encoder->set_pipeline(pass, encoder->pipelines[batch->multiplies]);
        encoder->set_bind_group(pass, 0, encoder->bind_groups[2 * batch->page + batch->smooth], 0,
                                NULL);
        if (i == 0 || !same_rect(clip, batch[-1].clip)) {
            encoder->set_scissor(pass, clip.left, clip.top, clip.right - clip.left,
                                 clip.bottom - clip.top);
        }
        encoder->draw(pass, 6 * batch->count, 1, 6 * batch->first, 0, 0);
    }
}
