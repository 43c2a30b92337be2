#include "text/shaping.h"

#include "blitz/host.h"
#include "blitz/program.h"
#include "text/cache.h"

enum {
    KEY_HEADER = 2, // the font and the direction, before the characters
};

static Cache lines = {.budget = 8 << 20, .release = bb_free};

static size_t line_size(int32_t count) {
    return sizeof(BBShapedLine) + count * sizeof(BBShapedGlyph);
}

BBShapedLine *bb_shaped_line_new(int32_t count) {
    BBShapedLine *line = bb_allocate(1, line_size(count));
    line->count = count;
    return line;
}

static BBShapedLine *find_or_shape(const Font *font, CacheKey key) {
    BBShapedLine *line = cache_find(&lines, key);
    if (line) {
        return line;
    }
    line = BB_HOOK(shaping, shape_line)(font->handle, key.words + KEY_HEADER,
                                        key.count - KEY_HEADER, key.words[1]);
    return cache_keep(&lines, key, line, line_size(line->count));
}

static void learn_digits(Font *font) {
    font->has_plain_digits = true;
    for (uint32_t digit = 0; digit < 10; digit++) {
        uint32_t words[] = {font->serial, BB_DIRECTION_OWN, '0' + digit};
        const BBShapedLine *line = find_or_shape(font, (CacheKey){words, KEY_HEADER + 1});
        if (line->count == 1) {
            font->digits[digit] = line->glyphs[0];
        } else {
            font->has_plain_digits = false;
        }
    }
    font->knows_digits = true;
}

// Writes the digits over the zeros of a pattern's line, and returns how many there were room for.
static int32_t fill_in_digits(const Font *font, BBShapedLine *line, Characters characters) {
    int32_t filled = 0;
    for (BBShapedGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
        if (glyph->is_plain_zero) {
            const BBShapedGlyph *digit = &font->digits[characters.codes[glyph->character] - '0'];
            glyph->id = digit->id;
            glyph->advance = digit->advance;
            filled++;
        }
    }
    return filled;
}

const BBShapedLine *shape_line(Font *font, Characters characters, BBDirection direction) {
    if (characters.count > LONGEST_SHAPED_LINE) {
        bb_fail("a line of smooth text has at most %d characters, not %d", LONGEST_SHAPED_LINE,
                characters.count);
    }
    if (!font->knows_digits) {
        learn_digits(font);
    }
    static BB_LIST(uint32_t) words;
    CacheKey key = {BB_LIST_RESERVE(words, KEY_HEADER + characters.count),
                    KEY_HEADER + characters.count};
    words.items[0] = font->serial;
    words.items[1] = direction;
    uint32_t *codes = words.items + KEY_HEADER;

    int32_t digits = 0;
    for (int32_t i = 0; i < characters.count; i++) {
        codes[i] = character_pattern(characters.codes[i]);
        digits += codes[i] == '0';
    }
    BBShapedLine *line = find_or_shape(font, key);
    if (!digits || (font->has_plain_digits && fill_in_digits(font, line, characters) == digits)) {
        return line;
    }
    // A digit has an accent, say, or is part of a fraction. If all are zeros, this is the same
    // line.
    __builtin_memcpy(codes, characters.codes, characters.count * sizeof *codes);
    return find_or_shape(font, key);
}

int32_t shaped_width(const BBShapedLine *line) {
    int64_t width = 0;
    for (int32_t i = 0; i < line->count; i++) {
        width += line->glyphs[i].advance;
    }
    return whole_pixels(width);
}

// The caret follows the cluster that holds the character before it, or else leads the first.
int32_t shaped_caret(const BBShapedLine *line, int32_t index) {
    int32_t cluster = 0;
    for (int32_t i = 0; i < line->count; i++) {
        int32_t character = line->glyphs[i].character;
        cluster = character < index ? MAX(cluster, character) : cluster;
    }
    int64_t x = 0, left = -1, right = 0;
    bool is_on_left = false;
    for (const BBShapedGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
        if (glyph->character == cluster) {
            left = left < 0 ? x : left;
            right = x + glyph->advance;
            is_on_left = glyph->right_to_left == (index > 0);
        }
        x += glyph->advance;
    }
    return whole_pixels(is_on_left ? left : right);
}
