// Blended 2D drawing on the screen, as it waits for the renderer.
//
// A screen canvas's picture is its GPU side, then the queued quads, then its overlay. Quads show
// parts of the atlas, into which each picture is copied when it is first drawn.
#ifndef BLITZ_QUADS_H
#define BLITZ_QUADS_H

#include "blitz/canvas.h"

enum {
    BB_MAX_QUADS = 16384, // in the queue, so that 16 bits number their corners
    BB_PAGE_CHANGES = 8,
};

// One texture of the atlas.
typedef struct BBAtlasPage {
    BBPixel *pixels; // with premultiplied alpha
    int32_t width, height;
    BBRect changes[BB_PAGE_CHANGES]; // what the GPU lacks; the renderer takes them
    int32_t change_count;
} BBAtlasPage;

// Four make a quad: top left, top right, bottom left, bottom right.
typedef struct BBQuadVertex {
    float x, y;        // in clip space
    float u, v;        // in pixels of the page, like the next
    uint16_t area[4];  // left, top, right and bottom of what may be sampled
    uint16_t color[4]; // premultiplied; an alpha of 0 adds
} BBQuadVertex;

// Quads in a row that take one draw.
typedef struct BBQuadBatch {
    BBRect clip;
    int32_t page;
    bool smooth, multiplies;
    int32_t first, count;
} BBQuadBatch;

typedef struct BBQuadQueue {
    BBCanvas *target; // NULL while nothing waits
    bool clears;      // the target is first filled with this colour
    BBPixel clear_color;
    BBQuadVertex *vertices;
    int32_t quad_count;
    BBQuadBatch *batches;
    int32_t batch_count;
    bool multiplies; // one of the batches does
} BBQuadQueue;

extern BBQuadQueue bb_quad_queue;

// Empties the queue if it is this canvas's: it has been drawn, or can no longer be seen.
void bb_quads_forget(const BBCanvas *canvas);
int32_t bb_atlas_page_count(void);
BBAtlasPage *bb_atlas_page(int32_t index);

// For the renderer: the objects and functions of wgpu's C interface that drawing the queue takes.
typedef struct BBQuadEncoder {
    void *render_pass;
    void *pipelines[2]; // by `multiplies`
    void **bind_groups; // for each page a sharp one and a smooth one
    void (*set_pipeline)(void *render_pass, void *pipeline);
    void (*set_bind_group)(void *render_pass, uint32_t index, void *group, size_t offset_count,
                           const uint32_t *offsets);
    void (*set_scissor)(void *render_pass, uint32_t x, uint32_t y, uint32_t width, uint32_t height);
    void (*draw)(void *render_pass, uint32_t index_count, uint32_t instance_count,
                 uint32_t first_index, int32_t first_vertex, uint32_t first_instance);
} BBQuadEncoder;

void bb_encode_quads(const BBQuadEncoder *encoder);

// Returns the longest side that a page may have, or 0 if there is no GPU to draw with.
BB_PYTHON int32_t bb_largest_page_side(void);
// Gives the GPU side all that waits for it: the queue, and what is dirty.
BB_PYTHON void bb_send_screen_canvas(BBCanvas *canvas);

#endif
