#include "blitz/commands/characters.h"

#include "blitz/encoding.h"
#include "blitz/memory.h"
#include "blitz/platform/text.h"
#include "blitz/program.h"

#include <string.h>

enum {
    SHORT_STRING = 64,     // bytes
    MILESTONE_SPACING = 8, // characters
};

// A place in a string, and the number of characters before it.
typedef struct Place {
    int32_t offset, count;
} Place;

// The offsets of evenly spaced characters, so that a loop over a long string does not count from
// its start each time. They stay right when it grows in place.
typedef BB_LIST(int32_t) Milestones;

static BBCharacter character_at(const BBString *string, int32_t offset) {
    return bb_character_at(string->bytes + offset, string->length - offset);
}

// Returns the offset that lies `count` characters further on, or the end.
static int32_t skip(const BBString *string, int32_t offset, int32_t count) {
    while (count-- > 0 && offset < string->length) {
        offset += character_at(string, offset).length;
    }
    return offset;
}

static Milestones *milestones_of(const BBString *string) {
    static Milestones milestones[BB_NOTED_STRINGS];
    static uint64_t last_uses[BB_NOTED_STRINGS], uses;
    int chosen = 0;
    for (int index = 1; index < BB_NOTED_STRINGS && bb_noted_strings[chosen] != string; index++) {
        if (bb_noted_strings[index] == string || last_uses[index] < last_uses[chosen]) {
            chosen = index;
        }
    }
    if (bb_noted_strings[chosen] != string) {
        bb_noted_strings[chosen] = string;
        milestones[chosen].count = 0;
        *BB_LIST_ADD(milestones[chosen]) = 0;
    }
    last_uses[chosen] = ++uses;
    return &milestones[chosen];
}

static Place last_milestone(const BBString *string, int32_t count) {
    Milestones *milestones = milestones_of(string);
    int32_t wanted = count / MILESTONE_SPACING;
    while (milestones->count <= wanted) {
        int32_t next = skip(string, milestones->items[milestones->count - 1], MILESTONE_SPACING);
        // The last bytes may yet turn out to begin a longer character.
        if (next > string->length - BB_LONGEST_CHARACTER) {
            wanted = milestones->count - 1;
        } else {
            *BB_LIST_ADD(*milestones) = next;
        }
    }
    return (Place){milestones->items[wanted], wanted * MILESTONE_SPACING};
}

// Returns the place after so many characters, or the end.
static Place place_after(const BBString *string, int32_t count) {
    bool is_far = string->length > SHORT_STRING && count >= MILESTONE_SPACING;
    Place place = is_far ? last_milestone(string, count) : (Place){0, 0};
    for (; place.count < count && place.offset < string->length; place.count++) {
        place.offset += character_at(string, place.offset).length;
    }
    return place;
}

static BBString *between(const BBString *string, int32_t start, int32_t end) {
    return bb_string_new(string->bytes + start, end - start);
}

static BBInt at_least(BBInt least, BBInt value, const char *what, const char *command) {
    if (value < least) {
        bb_slip_in(command, "the %s must be %d or more, but is %d", what, least, value);
    }
    return value < least ? least : value;
}

BBInt bb_CharLen(BBString *string) {
    return place_after(string, INT32_MAX).count;
}

BBString *bb_CharLeft(BBString *string, BBInt count) {
    return between(string, 0, skip(string, 0, at_least(0, count, "count", __func__)));
}

BBString *bb_CharRight(BBString *string, BBInt count) {
    int32_t before = bb_CharLen(string) - at_least(0, count, "count", __func__);
    return between(string, place_after(string, before).offset, string->length);
}

BBString *bb_CharMid(BBString *string, BBInt start, BBInt count) {
    int32_t offset = place_after(string, at_least(1, start, "position", __func__) - 1).offset;
    return between(string, offset, count < 0 ? string->length : skip(string, offset, count));
}

// The bytes of `find` may be only the beginning of a character.
static bool has_at(const BBString *string, int32_t offset, const BBString *find) {
    if (memcmp(string->bytes + offset, find->bytes, find->length) != 0) {
        return false;
    }
    int32_t end = offset + find->length;
    while (offset < end) {
        offset = skip(string, offset, 1);
    }
    return offset == end;
}

BBInt bb_CharInstr(BBString *string, BBString *find, BBInt from) {
    from = at_least(1, from, "position", __func__);
    Place start = place_after(string, from - 1);
    for (int32_t position = start.count + 1, offset = start.offset;
         find->length <= string->length - offset; position++) {
        if (position >= from && has_at(string, offset, find)) {
            return position;
        }
        offset = offset < string->length ? skip(string, offset, 1) : offset + 1;
    }
    return 0;
}

// A letter whose other case the encoding lacks stays as it is.
static BBString *change_case(const BBString *string, int32_t (*change)(int32_t code)) {
    char *bytes = bb_allocate(string->length, BB_LONGEST_CHARACTER), *end = bytes;
    for (int32_t offset = 0; offset < string->length;) {
        BBCharacter character = character_at(string, offset);
        int32_t code = change(character.code);
        int32_t length = code == character.code ? 0 : bb_character_bytes(code, end);
        end = length ? end + length : bb_append(end, string->bytes + offset, character.length);
        offset += character.length;
    }
    BBString *result = bb_string_allocate(end - bytes);
    memcpy(result->bytes, bytes, result->length);
    bb_free(bytes);
    return result;
}

BBString *bb_CharUpper(BBString *string) {
    return change_case(string, bb_unicode_upper);
}

BBString *bb_CharLower(BBString *string) {
    return change_case(string, bb_unicode_lower);
}

BBInt bb_CodePoint(BBString *string) {
    return string->length ? character_at(string, 0).code : -1;
}

BBString *bb_FromCodePoint(BBInt code) {
    char bytes[BB_LONGEST_CHARACTER];
    return bb_string_new(bytes, bb_character_bytes(code, bytes));
}

BBString *bb_ToUTF8(BBString *string) {
    return bb_string_to_utf8(string);
}

BBString *bb_FromUTF8(BBString *string) {
    return bb_string_from_utf8(string);
}

BBString *bb_ConvertToUTF8(BBString *string) {
    return bb_ToUTF8(string);
}

BBString *bb_ConvertToANSI(BBString *string) {
    return bb_FromUTF8(string);
}

BBInt bb_IsValidUTF8String(BBString *string) {
    return bb_is_utf8(string->bytes, string->length);
}

BBString *bb_Substr(BBString *string, BBInt start, BBInt count) {
    bool is_inside = start >= 0 && start < string->length;
    return is_inside ? bb_CharMid(string, start + 1, count) : bb_string_from_c("");
}
