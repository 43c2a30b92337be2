#include "text/fonts.h"

#include "blitz/commands/text.h"
#include "blitz/handles.h"
#include "blitz/host.h"
#include "blitz/program.h"
#include "screen/pen.h"

BBGlyph *bb_glyph_new(int32_t width, int32_t height) {
    BBGlyph *glyph = bb_allocate(1, sizeof *glyph + (size_t)width * height);
    glyph->width = width;
    return glyph;
}

Font *font_current(void) {
    if (bb_pen.font) {
        return bb_pen.font;
    }
    // Its handle is 0, so no program can free it.
    static Font default_font;
    if (!default_font.size.height) {
        BBString *name = bb_string_from_c("Courier");
        BB_HOOK(fonts, open_font)(0, name, &(BBFontRequest){.height = 12}, &default_font.size);
        bb_string_release(name);
    }
    return &default_font;
}

const BBGlyph *font_glyph(Font *font, uint32_t character) {
    uint8_t hash = character ^ character >> 8;
    typeof(font->buckets[0]) *bucket = &font->buckets[hash];
    for (int32_t i = 0; i < bucket->count; i++) {
        if (bucket->items[i].character == character) {
            return bucket->items[i].glyph;
        }
    }
    BBGlyph *glyph = BB_HOOK(fonts, draw_glyph)(font->handle, character);
    *BB_LIST_ADD(*bucket) = (KeptGlyph){character, glyph};
    return glyph;
}

BBFontHandle bb_LoadFont(BBString *fontname, BBInt height, BBInt bold, BBInt italic,
                         BBInt underline) {
    if (height > BB_MAX_FONT_HEIGHT || height < -BB_MAX_FONT_HEIGHT) {
        BB_FAIL("a font is at most %d pixels high, not %d", BB_MAX_FONT_HEIGHT, height);
    }
    Font *font = bb_allocate(1, sizeof *font);
    BBFontRequest request = {height, bold, italic, underline};
    font->handle = bb_handle_new(BB_KIND_FONT, font);
    BB_HOOK(fonts, open_font)(font->handle, fontname, &request, &font->size);
    return font->handle;
}

void bb_FreeFont(BBFontHandle font) {
    Font *found = bb_handle_to_free(font, BB_KIND_FONT, __func__);
    if (!found) {
        return;
    }
    if (bb_pen.font == found) {
        bb_pen.font = NULL;
    }
    for (size_t hash = 0; hash < sizeof found->buckets / sizeof *found->buckets; hash++) {
        for (int32_t i = 0; i < found->buckets[hash].count; i++) {
            bb_free(found->buckets[hash].items[i].glyph);
        }
        bb_free(found->buckets[hash].items);
    }
    BB_HOOK(fonts, close_font)(font);
    bb_handle_free(font);
    bb_free(found);
}

void bb_SetFont(BBFontHandle font) {
    Font *found = bb_handle_find(font, BB_KIND_FONT);
    if (found) {
        bb_pen.font = found;
    } else {
        BB_SLIP("%s", bb_handle_problem(font, BB_KIND_FONT));
    }
}

BBInt bb_FontWidth(void) {
    return font_current()->size.width;
}

BBInt bb_FontHeight(void) {
    return font_current()->size.height;
}
