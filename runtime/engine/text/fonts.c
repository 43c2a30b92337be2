#include "text/fonts.h"

#include "blitz/commands/text.h"
#include "blitz/handles.h"
#include "blitz/host.h"
#include "blitz/program.h"
#include "canvas/atlas.h"
#include "screen/pen.h"

// The host knows it as 0, and freeing the handle that CurrentFont gives it leaves it whole.
static Font default_font;

BBGlyph *bb_glyph_new(int32_t width, int32_t height) {
    BBGlyph *glyph = bb_allocate(1, sizeof *glyph + (size_t)width * height);
    glyph->width = width;
    return glyph;
}

Font *font_current(void) {
    if (bb_pen.font) {
        return bb_pen.font;
    }
    if (!default_font.size.height) {
        BBString *name = bb_string_from_c("Courier");
        BB_HOOK(fonts, open_font)(0, name, &(BBFontRequest){.height = 12}, &default_font.size);
        bb_string_release(name);
    }
    return &default_font;
}

BBGlyph *font_glyph(Font *font, uint32_t character) {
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

static void forget_glyphs(Font *font) {
    static uint32_t last_serial; // the default font has 0
    for (size_t hash = 0; hash < sizeof font->buckets / sizeof *font->buckets; hash++) {
        for (int32_t i = 0; i < font->buckets[hash].count; i++) {
            BBGlyph *glyph = font->buckets[hash].items[i].glyph;
            atlas_release(&glyph->slot);
            bb_free(glyph);
        }
        bb_free(font->buckets[hash].items);
    }
    *font = (Font){.handle = font->handle, .serial = ++last_serial, .size = font->size};
}

BBFontHandle bb_LoadFont(BBString *fontname, BBInt height, BBInt bold, BBInt italic,
                         BBInt underline) {
    if (height > BB_MAX_FONT_HEIGHT || height < -BB_MAX_FONT_HEIGHT) {
        BB_FAIL("a font is at most %d pixels high, not %d", BB_MAX_FONT_HEIGHT, height);
    }
    Font *font = bb_allocate(1, sizeof *font);
    forget_glyphs(font);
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
    if (found == &default_font) {
        bb_handle_free(font);
        return;
    }
    if (bb_pen.font == found) {
        bb_pen.font = NULL;
    }
    forget_glyphs(found);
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

BBFontHandle bb_CurrentFont(void) {
    static BBFontHandle of_default_font;
    Font *font = font_current();
    if (font == &default_font && !bb_handle_peek(of_default_font, BB_KIND_FONT)) {
        of_default_font = bb_handle_new(BB_KIND_FONT, font);
    }
    return font == &default_font ? of_default_font : font->handle;
}

void bb_AddFontFallback(BBFontHandle font, BBFontHandle fallback) {
    Font *found = bb_handle_require(font, BB_KIND_FONT, __func__);
    const Font *other = bb_handle_require(fallback, BB_KIND_FONT, __func__);
    BB_HOOK(fonts, add_fallback_face)(found->handle, other->handle);
    forget_glyphs(found);
}

BBInt bb_FontAscent(void) {
    return font_current()->size.baseline;
}

BBInt bb_FontWidth(void) {
    return font_current()->size.width;
}

int32_t font_line_height(void) {
    return font_current()->size.height;
}

BBInt bb_FontHeight(void) {
    return font_current()->size.text_height;
}
