// Walks over a compressed picture, one strip of four rows at a time.
#include "loops.h"

enum {
    MAX_BLOCK_BYTES = 16,
    MAX_PIXEL_BYTES = 8,
    BYTES_BEYOND_CACHE = 8 << 20,
    TILE_WIDTH = 4 * PX_GROUP,
};

// One group of blocks, decoded aside because not all of it belongs to the picture.
typedef struct Tile {
    _Alignas(PX_CACHE_LINE) uint8_t rows[4][TILE_WIDTH * MAX_PIXEL_BYTES];
} Tile;

static bool is_hdr(PxBlockFormat format) {
    return format == PX_BC6H || format == PX_BC6H_SIGNED;
}

static PxDecodeLoop *loop_for(PxBlockFormat format) {
    return format == PX_BC7 ? px_loops.bc7 : is_hdr(format) ? px_loops.bc6h : px_loops.s3tc;
}

static size_t bytes_across(PxBlockFormat format, size_t width) {
    return (width + 3) / 4 * px_block_bytes(format);
}

static void decode_tile(PxBlockFormat format, const uint8_t *blocks, size_t width, Tile *tile) {
    uint8_t padded[PX_GROUP * MAX_BLOCK_BYTES];
    if (width < TILE_WIDTH) {
        memset(padded, 0, sizeof padded);
        blocks = memcpy(padded, blocks, bytes_across(format, width));
    }
    loop_for(format)(format, blocks, PX_GROUP, tile->rows[0], sizeof tile->rows[0]);
}

void px_decode_blocks(PxBlockFormat format, const uint8_t *blocks, size_t width, size_t height,
                      uint8_t *pixels) {
    size_t size = is_hdr(format) ? 8 : 4, pitch = width * size;
    PxDecodeLoop *loop = loop_for(format);
    bool is_aligned = ((uintptr_t)pixels | pitch) % PX_CACHE_LINE == 0;
    if (loop == px_loops.s3tc && is_aligned && pitch * height >= BYTES_BEYOND_CACHE) {
        loop = px_loops.s3tc_streaming;
    }
    for (size_t y = 0; y < height; y += 4, blocks += bytes_across(format, width)) {
        size_t rows = px_min(4, height - y);
        size_t in_place = rows == 4 ? px_whole_groups(width / 4) : 0;
        loop(format, blocks, in_place, pixels + y * pitch, pitch);
        for (size_t x = 4 * in_place; x < width; x += TILE_WIDTH) {
            size_t columns = px_min(TILE_WIDTH, width - x);
            Tile tile;
            decode_tile(format, blocks + bytes_across(format, x), columns, &tile);
            for (size_t row = 0; row < rows; row++) {
                memcpy(pixels + (y + row) * pitch + x * size, tile.rows[row], columns * size);
            }
        }
    }
}

bool px_blocks_see_through(PxBlockFormat format, const uint8_t *blocks, size_t width,
                           size_t height) {
    if (format > PX_BC3 && format != PX_BC7) {
        return false;
    }
    for (size_t y = 0; y < height; y += 4, blocks += bytes_across(format, width)) {
        for (size_t x = 0; x < width; x += TILE_WIDTH) {
            size_t columns = px_min(TILE_WIDTH, width - x);
            Tile tile;
            decode_tile(format, blocks + bytes_across(format, x), columns, &tile);
            for (size_t row = 0; row < px_min(4, height - y); row++) {
                if (px_see_through(tile.rows[row], columns)) {
                    return true;
                }
            }
        }
    }
    return false;
}
