// Canvases: the pixel buffers behind the screen, images and textures.
//
// A canvas has a CPU side and may have a GPU side, and only what is stale is ever copied:
// `dirty` is what the GPU lacks, and `gpu_ahead` says that the CPU lacks something. While a screen
// canvas is `gpu_ahead`, its pixels are an overlay, zero except for what was drawn since, so 2D
// on top of 3D reads nothing back. A small part that is read joins the overlay, as `fetched`. All
// access goes through bb_canvas_read, _read_area, _write and _replace.
#ifndef BLITZ_CANVAS_H
#define BLITZ_CANVAS_H

#include "blitz/base.h"

enum {
    BB_MAX_PICTURE_SIDE = 16384,
    BB_MAX_PICTURE_PIXELS = 1 << 30, // in all the frames of an image or texture
};

// The bytes R, G, B, A: 0xAABBGGRR.
typedef uint32_t BBPixel;

// Right and bottom are exclusive. Empty unless left < right and top < bottom.
typedef struct BBRect {
    int32_t left, top, right, bottom;
} BBRect;

typedef enum BBCanvasKind {
    BB_CANVAS_IMAGE,   // has no GPU side: `dirty` is what its copies in the atlas lack
    BB_CANVAS_SCREEN,  // opaque: whatever is written to it has an alpha of 255
    BB_CANVAS_TEXTURE, // one frame or cube face of a texture
} BBCanvasKind;

// Where the GPU's atlas has a copy of a picture. All zeros is nowhere.
typedef struct BBAtlasSlot {
    uint32_t generation; // of the atlas, which forgets everything when it starts afresh
    uint32_t last_use;   // the number of the last queue of quads that showed it
    uint16_t page, x, y, width, height;
    bool stale; // the picture has changed since
} BBAtlasSlot;

typedef struct BBCanvas {
    BBPixel *pixels; // rows without padding; NULL until the CPU first needs them
    int32_t width, height;
    BBCanvasKind kind;
    BBBufferHandle handle;
    BBRect dirty;
    BBRect fetched;     // of an overlay: where it has every pixel
    int32_t fetch_cost; // of all such parts of the present picture, in pixels
    int32_t gpu_side;   // names a screen canvas's GPU side to the renderer; 0: none yet
    bool gpu_ahead;
    bool as_loaded;   // a texture from a file, not yet drawn on: see bb_notice_drawing
    bool drawable;    // false for a texture without the render-target flag
    bool has_alpha;   // whether ReadPixel reports the stored alpha rather than 255
    bool translucent; // an image whose stored alpha counts in blended drawing
    int32_t locks;    // LockBuffers that no UnlockBuffer has ended yet
    int32_t origin_x, origin_y;
    BBRect viewport;
    int32_t hot_x, hot_y;  // an image's handle: the point that lands where it is drawn
    BBPixel mask;          // the colour that DrawImage leaves out; its alpha is 0
    bool mask_chosen;      // by MaskImage
    BBAtlasSlot copies[4]; // of an image: with and without its alpha and its mask
    bool has_had_quads, quads_since_cls; // a screen: see quads.h
    int32_t cpu_allowance; // pixels that the processor may blend, now that it has fetched a screen
} BBCanvas;

// Returns an opaque black canvas with a handle of its own. Sides are 1 to BB_MAX_PICTURE_SIDE.
BBCanvas *bb_canvas_new(BBCanvasKind kind, int32_t width, int32_t height);
void bb_canvas_free(BBCanvas *canvas);
// Takes over `pixels`, from bb_allocate, in place of its own. The canvas has no GPU side.
void bb_canvas_adopt(BBCanvas *canvas, BBPixel *pixels, int32_t width, int32_t height);
// Sets the one hook that runs before any canvas is freed or adopts other pixels.
void bb_canvas_on_discard(void (*hook)(const BBCanvas *canvas));
// Exchanges both sides of two canvases of one size, for which no quads are queued.
void bb_canvas_swap(BBCanvas *a, BBCanvas *b);

// Only these may change the origin, viewport and locks, which the pixel caches depend on.
void bb_canvas_set_origin(BBCanvas *canvas, int32_t x, int32_t y);
void bb_canvas_set_viewport(BBCanvas *canvas, BBRect area);
// Buffer 0 stands for this canvas from now on. Its origin and viewport start afresh.
void bb_canvas_make_current(BBCanvas *canvas);
void bb_canvas_lock(BBCanvas *canvas);
// False if it was not locked.
bool bb_canvas_unlock(BBCanvas *canvas);
// The front buffer has been shown, so the next pixel drawn must not slip by in a cache.
void bb_canvas_mark_shown(void);

// Returns the pixels, up to date.
const BBPixel *bb_canvas_read(BBCanvas *canvas);
// Returns the pixels, of which those in `area` are up to date. It lies inside.
const BBPixel *bb_canvas_read_area(BBCanvas *canvas, BBRect area);
// Returns the pixels, to set some of those in `area`, which lies inside. Not for reading.
BBPixel *bb_canvas_write(BBCanvas *canvas, BBRect area);
// Returns the pixels, to set every one of them.
BBPixel *bb_canvas_replace(BBCanvas *canvas);
// Copies `area`, which lies inside `source`, to where it lies inside `target`; they may overlap.
void bb_canvas_copy(BBCanvas *source, BBRect area, BBCanvas *target, int32_t x, int32_t y);

// The image's copies in the atlas no longer show what it would draw.
void bb_canvas_mark_copies_stale(BBCanvas *canvas);

// For the renderer, whose screens have blue first.
void bb_swap_red_blue(BBPixel *to, const BBPixel *from, size_t count);
// For the renderer: the GPU side now has all that `dirty` stood for.
void bb_canvas_mark_sent(BBCanvas *canvas);
// For the renderer: the GPU side was drawn on, after taking or covering all that waited for it.
void bb_canvas_mark_gpu_ahead(BBCanvas *canvas);

// Sets every pixel from the GPU side, with the overlay laid on top, by bb_canvas_replace.
BB_PYTHON void bb_fetch_screen_canvas(BBCanvas *canvas);
// Does the same for an area of `pixels`, after sending the overlay.
BB_PYTHON void bb_fetch_screen_area(BBCanvas *canvas, const BBRect *area);
// Fills `pixels` from wherever the texture is.
BB_PYTHON void bb_fetch_texture_canvas(BBCanvas *canvas);
// The canvas is no longer `as_loaded`. Its CPU side is up to date, or about to be replaced.
BB_PYTHON void bb_notice_drawing(BBCanvas *canvas);
// Copies between two different canvases on the GPU. False if that cannot be done there.
BB_PYTHON bool bb_copy_canvas(BBCanvas *source, const BBRect *area, BBCanvas *target, int32_t x,
                              int32_t y);

#endif
