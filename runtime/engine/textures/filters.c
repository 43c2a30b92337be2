// TextureFilter's rules, which add flags to the textures whose file names they match.
#include "blitz/commands/textures.h"
#include "blitz/encoding.h"
#include "blitz/loading.h"
#include "blitz/memory.h"
#include "blitz/screen.h"
#include "blitz/texture.h"

#include <string.h>

typedef struct Rule {
    BBString *match;
    int32_t flags;
} Rule;

enum {
    DEFAULT_FLAGS = BB_TEXTURE_COLOR | BB_TEXTURE_MIPMAPS,
};

static struct {
    int32_t flags_for_all;
    BB_LIST(Rule) rules;
} filters = {.flags_for_all = DEFAULT_FLAGS};

static void restore_default(void) {
    while (filters.rules.count > 0) {
        bb_string_release(filters.rules.items[--filters.rules.count].match);
    }
    filters.flags_for_all = DEFAULT_FLAGS;
}

void bb_TextureFilter(BBString *match_text, BBInt texture_flags) {
    bb_loading_choose_textures();
    bb_on_mode_change(restore_default);
    BBString *match = bb_string_new(match_text->bytes, match_text->length);
    for (char *slash = match->bytes; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    *BB_LIST_ADD(filters.rules) = (Rule){match, texture_flags};
}

void bb_ClearTextureFilters(void) {
    bb_loading_choose_textures();
    bb_on_mode_change(restore_default);
    restore_default();
    filters.flags_for_all = 0;
}

static bool contains(const char *name, const BBString *match) {
    do {
        if (bb_ascii_matches(name, match->bytes, match->length)) {
            return true;
        }
    } while (*name++);
    return false;
}

int32_t bb_texture_filter_flags(const char *name) {
    int32_t flags = filters.flags_for_all;
    for (int32_t i = 0; i < filters.rules.count; i++) {
        if (contains(name, filters.rules.items[i].match)) {
            flags |= filters.rules.items[i].flags;
        }
    }
    return flags;
}
