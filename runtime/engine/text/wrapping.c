#include "text/wrapping.h"

#include "blitz/host.h"
#include "blitz/line_breaks.h"
#include "text/cache.h"
#include "text/shaping.h"
#include "text/text.h"

#include <string.h>

// The latest text is kept with its lines, since a program asks several things about it in a row.
static struct {
    BBString *text;
    int32_t width;
    uint32_t font_serial;
    bool is_smooth;
    WrappedLines lines;
    DecodedText decoded;
    const uint8_t *flags;      // of each character
    BB_LIST(int32_t) advances; // of each character, in subpixels
} latest;

static const uint8_t *break_flags(Characters characters) {
    static Cache known = {.budget = 4 << 20, .release = bb_free};
    static BB_LIST(uint32_t) pattern;
    CacheKey key = {BB_LIST_RESERVE(pattern, characters.count), characters.count};
    for (int32_t i = 0; i < characters.count; i++) {
        pattern.items[i] = character_pattern(characters.codes[i]);
    }
    uint8_t *flags = cache_find(&known, key);
    if (flags) {
        return flags;
    }
    flags = bb_allocate(key.count, sizeof *flags);
    BB_HOOK(line_breaks, find_line_breaks)(key.words, key.count, flags);
    return cache_keep(&known, key, flags, key.count);
}

// Fills in the advances of a paragraph, and returns its direction.
static BBDirection measure(Characters paragraph, int32_t *advances) {
    Font *font = font_current();
    if (!text_is_smooth()) {
        for (int32_t i = 0; i < paragraph.count; i++) {
            advances[i] = font_glyph(font, paragraph.codes[i])->width * BB_SUBPIXELS;
        }
        return BB_DIRECTION_LEFT_TO_RIGHT;
    }
    const BBShapedLine *line = shape_line(font, paragraph, BB_DIRECTION_OWN);
    memset(advances, 0, paragraph.count * sizeof *advances);
    for (int32_t i = 0; i < line->count; i++) {
        advances[line->glyphs[i].character] += line->glyphs[i].advance;
    }
    return line->direction;
}

// Returns the first character from `first` on that sticks out, or `end`.
static int32_t first_outside(int32_t first, int32_t end) {
    for (int64_t x = 0; first < end; first++) {
        x += latest.advances.items[first];
        if (whole_pixels(x) > latest.width && !(latest.flags[first] & BB_IS_BLANK)) {
            break;
        }
    }
    return first;
}

// Returns the last character after `first`, up to `last`, that has a flag; 0 if none has.
static int32_t last_with(BBBreakFlag flag, int32_t first, int32_t last) {
    while (last > first && !(latest.flags[last] & flag)) {
        last--;
    }
    return last > first ? last : 0;
}

// Returns the best start for the line after one that starts at `first`, or 0 for none up to `last`.
static int32_t last_break(int32_t first, int32_t last) {
    int32_t between_words = last_with(BB_MAY_START_LINE, first, last);
    return between_words ? between_words : last_with(BB_STARTS_CLUSTER, first, last);
}

// Returns where the cluster at `first` ends, with the blanks that follow it.
static int32_t after_cluster(int32_t first, int32_t end) {
    do {
        first++;
    } while (first < end &&
             (latest.flags[first] & (BB_STARTS_CLUSTER | BB_IS_BLANK)) != BB_STARTS_CLUSTER);
    return first;
}

static int32_t before_blanks(int32_t first, int32_t end) {
    while (end > first && latest.flags[end - 1] & BB_IS_BLANK) {
        end--;
    }
    return end;
}

// Adds the longest line that fits, and returns where the next one starts.
static int32_t add_line(int32_t first, int32_t end, BBDirection direction) {
    const int32_t *starts = latest.decoded.starts.items;
    int32_t next = first_outside(first, end);
    if (next < end && !(next = last_break(first, next))) {
        next = after_cluster(first, end);
    }
    // Shaped alone, a line may be wider than it was within its paragraph.
    for (;;) {
        int32_t ink_end = before_blanks(first, next);
        Text text = {latest.text->bytes + starts[first], starts[ink_end] - starts[first]};
        int32_t width = text_width(text, direction);
        int32_t earlier = width > latest.width ? last_break(first, ink_end - 1) : 0;
        if (!earlier) {
            *BB_LIST_ADD(latest.lines) = (WrappedLine){text, width, direction};
            return next;
        }
        next = earlier;
    }
}

static void add_paragraph(Characters all, int32_t first, int32_t end) {
    end = before_blanks(first, end);
    BBDirection direction =
        measure(characters_between(all, first, end), latest.advances.items + first);
    do {
        first = add_line(first, end, direction);
    } while (first < end);
}

static void wrap_latest(void) {
    latest.lines.count = 0;
    Text text = {latest.text->bytes, latest.text->length};
    Characters all = characters_decode(&latest.decoded, text);
    if (!all.count) {
        return;
    }
    latest.flags = break_flags(all);
    BB_LIST_RESERVE(latest.advances, all.count);
    for (int32_t first = 0, end = 1; end <= all.count; end++) {
        if (end == all.count || latest.flags[end] & BB_STARTS_PARAGRAPH) {
            add_paragraph(all, first, end);
            first = end;
        }
    }
}

const WrappedLines *wrap_text(BBString *text, int32_t width) {
    uint32_t font_serial = font_current()->serial;
    bool is_same = text == latest.text || (latest.text && !bb_string_compare(text, latest.text));
    if (!is_same || width != latest.width || font_serial != latest.font_serial ||
        text_is_smooth() != latest.is_smooth) {
        bb_string_release(latest.text);
        latest.text = bb_string_retain(text);
        latest.width = width;
        latest.font_serial = font_serial;
        latest.is_smooth = text_is_smooth();
        wrap_latest();
    }
    return &latest.lines;
}
