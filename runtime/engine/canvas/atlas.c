#include "canvas/atlas.h"

#include "blitz/memory.h"
#include "blitz/quads.h"
#include "canvas/rect.h"

enum {
    // Every GPU allows 2,048, but then a software device's rows would share their cache lines.
    PAGE_SIDE = 2032,
};

// A strip of a page, which fills from the left.
typedef struct Shelf {
    int32_t page, top, height, filled;
} Shelf;

typedef struct Page {
    BBAtlasPage shared;
    int32_t filled; // with shelves, from the top
} Page;

static struct {
    BB_LIST(Page) pages;
    BB_LIST(Shelf) shelves;
    uint32_t generation, use;
    int64_t pixels, held, released; // of all pages, and of the slots in them
} atlas = {.generation = 1};

int32_t bb_atlas_page_count(void) {
    return atlas.pages.count;
}

BBAtlasPage *bb_atlas_page(int32_t index) {
    return &atlas.pages.items[index].shared;
}

static bool add_page(int32_t width, int32_t height) {
    int64_t pixels = (int64_t)width * height;
    if (atlas.pixels &&
        (atlas.released > atlas.held || atlas.pixels + pixels > ATLAS_MOST_PIXELS)) {
        return false;
    }
    atlas.pixels += pixels;
    BBPixel *memory = bb_allocate(pixels, sizeof *memory);
    *BB_LIST_ADD(atlas.pages) =
        (Page){.shared = {.pixels = memory, .width = width, .height = height}};
    return true;
}

static Shelf *add_shelf(int32_t width, int32_t height) {
    int32_t index = 0;
    while (index < atlas.pages.count &&
           (width > bb_atlas_page(index)->width ||
            atlas.pages.items[index].filled + height > bb_atlas_page(index)->height)) {
        index++;
    }
    if (index == atlas.pages.count && !add_page(MAX(width, PAGE_SIDE), MAX(height, PAGE_SIDE))) {
        return NULL;
    }
    Page *page = &atlas.pages.items[index];
    Shelf *shelf = BB_LIST_ADD(atlas.shelves);
    *shelf = (Shelf){.page = index, .top = page->filled, .height = height};
    page->filled += height;
    return shelf;
}

static Shelf *find_shelf(int32_t width, int32_t height) {
    for (int32_t i = atlas.shelves.count - 1; i >= 0; i--) {
        Shelf *shelf = &atlas.shelves.items[i];
        if (height <= shelf->height && shelf->height <= height + height / 2 + 8 &&
            shelf->filled + width <= bb_atlas_page(shelf->page)->width) {
            return shelf;
        }
    }
    return add_shelf(width, height);
}

static bool allocate(BBAtlasSlot *slot, int32_t width, int32_t height) {
    Shelf *shelf = find_shelf(width, height);
    if (!shelf) {
        return false;
    }
    *slot = (BBAtlasSlot){.generation = atlas.generation,
                          .page = shelf->page,
                          .x = shelf->filled,
                          .y = shelf->top,
                          .width = width,
                          .height = height};
    shelf->filled += width;
    atlas.held += (int64_t)width * height;
    return true;
}

// Each change costs the renderer a call, so it joins another where that adds few pixels to send.
static void note_change(BBAtlasPage *page, BBRect area) {
    enum {
        PIXELS_WORTH_A_CALL = 16384
    };
    BBRect *best = NULL;
    int64_t least_added = page->change_count < BB_PAGE_CHANGES ? PIXELS_WORTH_A_CALL : INT64_MAX;
    for (BBRect *change = page->changes; change < page->changes + page->change_count; change++) {
        int64_t added = rect_size(rect_union(*change, area)) - rect_size(*change) - rect_size(area);
        if (added < least_added) {
            best = change, least_added = added;
        }
    }
    if (best) {
        *best = rect_union(*best, area);
    } else {
        page->changes[page->change_count++] = area;
    }
}

static void copy_in(const Source *source, BBRect area) {
    BBAtlasSlot *slot = source->slot;
    BBAtlasPage *page = bb_atlas_page(slot->page);
    for (int32_t y = 0; y < slot->height; y++) {
        source_read_row(source, area.left, area.top + y, slot->width,
                        page->pixels + (size_t)(slot->y + y) * page->width + slot->x);
    }
    note_change(page, rect_at(slot->x, slot->y, slot->width, slot->height));
    slot->stale = false;
}

bool atlas_hold(const Source *source, BBRect area) {
    BBAtlasSlot *slot = source->slot;
    if (slot->stale && slot->last_use == atlas.use) {
        atlas_release(slot);
    }
    if (slot->generation != atlas.generation) {
        if (!allocate(slot, area.right - area.left, area.bottom - area.top)) {
            return false;
        }
        copy_in(source, area);
    } else if (slot->stale) {
        copy_in(source, area);
    }
    slot->last_use = atlas.use;
    return true;
}

void atlas_release(BBAtlasSlot *slot) {
    if (slot->generation == atlas.generation) {
        atlas.held -= (int64_t)slot->width * slot->height;
        atlas.released += (int64_t)slot->width * slot->height;
    }
    slot->generation = 0;
}

void atlas_end_uses(void) {
    atlas.use++;
}

void atlas_clear(void) {
    for (int32_t i = 0; i < atlas.pages.count; i++) {
        bb_free(bb_atlas_page(i)->pixels);
    }
    atlas.pages.count = atlas.shelves.count = 0;
    atlas.pixels = atlas.held = atlas.released = 0;
    atlas.generation++;
}
