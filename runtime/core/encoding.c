#include "blitz/encoding.h"

#include "blitz/memory.h"
#include "blitz/platform/process.h"
#include "blitz/platform/text.h"
#include "blitz/platform/threads.h"
#include "blitz/program.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    ASCII_END = 0x80,
    UNICODE_END = 0x110000,
    NAME_SIZE = 64,
};

static const BBCharacter NOT_A_CHARACTER = {BB_REPLACEMENT_CHARACTER, 1, false};

static int capital(char byte) {
    return byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte;
}

bool bb_ascii_matches(const char *left, const char *right, size_t most) {
    for (; most && capital(*left) == capital(*right); most--, left++, right++) {
        if (!*left) {
            return true;
        }
    }
    return !most;
}

bool bb_is_ascii(const char *bytes, size_t length) {
    uint8_t all = 0;
    while (length--) {
        all |= (uint8_t)bytes[length];
    }
    return all < ASCII_END;
}

// The length of a code point in UTF-8; 0 if it is no character.
static int32_t utf8_length(int32_t code) {
    if (code < 0 || code >= UNICODE_END || (code >= 0xD800 && code <= 0xDFFF)) {
        return 0;
    }
    return 1 + (code >= ASCII_END) + (code >= 0x800) + (code >= 0x10000);
}

BBCharacter bb_utf8_character_at(const char *bytes, size_t length) {
    uint8_t first = bytes[0];
    if (first < ASCII_END) {
        return (BBCharacter){first, 1, true};
    }
    int16_t needed = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC0 || first >= 0xF8 || length < (size_t)needed) {
        return NOT_A_CHARACTER;
    }
    int32_t code = first & 0x7F >> needed;
    for (int32_t index = 1; index < needed; index++) {
        if ((bytes[index] & 0xC0) != 0x80) {
            return NOT_A_CHARACTER;
        }
        code = code << 6 | (bytes[index] & 0x3F);
    }
    return utf8_length(code) == needed ? (BBCharacter){code, needed, true} : NOT_A_CHARACTER;
}

static int32_t utf8_bytes(int32_t code, char *bytes) {
    int32_t length = utf8_length(code);
    for (int32_t index = length - 1; index > 0; index--, code >>= 6) {
        bytes[index] = (char)(0x80 | (code & 0x3F));
    }
    bytes[0] = (char)(length > 1 ? 0xFF00 >> length | code : code);
    return length;
}

bool bb_is_utf8(const char *bytes, size_t length) {
    BBCharacter character = {.valid = true};
    for (size_t at = 0; at < length && character.valid; at += character.length) {
        character = bb_utf8_character_at(bytes + at, length - at);
    }
    return character.valid;
}

typedef struct Encoding {
    const char *name;
    bool declared, is_utf8;
    int32_t singles[256]; // what bb_charset_decode makes of each byte
} Encoding;

static Encoding chosen;
static atomic_bool unknown; // and that has not been told yet

// People write "1251", "windows-1251" and "cp1251". Shift-JIS proper has a yen for the backslash.
static void spell_for_charset(const char *written, char *name) {
    static const char *const ALIASES[][2] = {
        {"CP65001", "UTF8"},   {"UTF8SIG", "UTF8"}, {"U8", "UTF8"},
        {"SHIFTJIS", "CP932"}, {"SJIS", "CP932"},   {"MACROMAN", "MACINTOSH"},
    };
    char plain[NAME_SIZE - 2] = "";
    for (size_t length = 0; *written && length < sizeof plain - 1; written++) {
        int letter = capital(*written);
        if ((letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9')) {
            plain[length++] = (char)letter;
        }
    }
    const char *number = plain + (strncmp(plain, "WINDOWS", 7) == 0 ? 7 : 0);
    bool is_number = !number[strspn(number, "0123456789")];
    snprintf(name, NAME_SIZE, "%s%s", is_number ? "CP" : "", is_number ? number : plain);
    for (size_t index = 0; index < sizeof ALIASES / sizeof *ALIASES; index++) {
        if (strcmp(name, ALIASES[index][0]) == 0) {
            strcpy(name, ALIASES[index][1]);
        }
    }
}

// Refuses UTF-16 and the like, which lack ASCII.
static bool open_charset(const char *name) {
    bool usable = bb_charset_open(name);
    for (int32_t byte = 0; usable && byte < 256; byte++) {
        chosen.singles[byte] = bb_charset_decode(&(char){(char)byte}, 1);
        usable = byte >= ASCII_END || chosen.singles[byte] == byte;
    }
    return usable;
}

static void choose(void) {
    const char *variable = bb_variable("BLITZLLVM_CODE_PAGE");
    const char *declared = variable && *variable ? variable : bb_encoding;
    chosen.declared = *declared;
    chosen.name = chosen.declared ? declared : "1252";
    char name[NAME_SIZE];
    spell_for_charset(chosen.name, name);
    unknown = strcmp(name, "UTF8") != 0 && !open_charset(name);
    // The error about an unknown one has to be shown in something.
    chosen.is_utf8 = unknown || strcmp(name, "UTF8") == 0;
}

static const Encoding *encoding(void) {
    static BBOnce once;
    bb_once(&once, choose);
    if (unknown && atomic_exchange(&unknown, false)) {
        if (chosen.declared && chosen.name != bb_encoding) {
            bb_fail("BLITZLLVM_CODE_PAGE must be like 1251, 932 or utf-8, not \"%s\"", chosen.name);
        }
        bb_fail("this system lacks the encoding %s\n%s", chosen.name, bb_charset_advice);
    }
    return &chosen;
}

void bb_encoding_require(void) {
    encoding();
}

bool bb_encoding_is_declared(void) {
    return encoding()->declared;
}

BBCharacter bb_character_at(const char *bytes, size_t length) {
    if ((uint8_t)bytes[0] < ASCII_END || encoding()->is_utf8) {
        return bb_utf8_character_at(bytes, length);
    }
    int32_t code = chosen.singles[(uint8_t)bytes[0]];
    size_t taken = 1;
    while (code == BB_CHARSET_INCOMPLETE && taken < length && taken < BB_LONGEST_CHARACTER) {
        code = bb_charset_decode(bytes, ++taken);
    }
    return code < 0 ? NOT_A_CHARACTER : (BBCharacter){code, (int16_t)taken, true};
}

int32_t bb_character_bytes(int32_t code, char *bytes) {
    if (code < ASCII_END || encoding()->is_utf8) {
        return utf8_bytes(code, bytes);
    }
    // A look-alike will not do: code page 932 offers the backslash for the yen.
    int32_t length = bb_charset_encode(code, bytes, BB_LONGEST_CHARACTER);
    return length && bb_character_at(bytes, length).code == code ? length : 0;
}

typedef BB_LIST(char) Bytes;

static void add(Bytes *out, const char *bytes, size_t length) {
    BB_LIST_RESERVE(*out, out->count + (int64_t)length + 1);
    memcpy(out->items + out->count, bytes, length);
    out->count += (int32_t)length;
}

static BBString *finish(Bytes *out) {
    BBString *string = bb_string_new(out->items, out->count);
    bb_free(out->items);
    return string;
}

typedef struct Direction {
    BBCharacter (*read)(const char *bytes, size_t length);
    int32_t (*write)(int32_t code, char *bytes);
} Direction;

static const Direction TO_UTF8 = {bb_character_at, utf8_bytes};
static const Direction FROM_UTF8 = {bb_utf8_character_at, bb_character_bytes};

// Returns whether nothing was lost.
static bool add_converted(Bytes *out, const char *bytes, size_t length, Direction direction) {
    bool whole = true;
    for (size_t at = 0; at < length;) {
        BBCharacter character = direction.read(bytes + at, length - at);
        char converted[BB_LONGEST_CHARACTER];
        int32_t written = direction.write(character.code, converted);
        add(out, written ? converted : "?", written ? written : 1);
        whole &= character.valid && written;
        at += character.length;
    }
    return whole;
}

BBString *bb_string_to_utf8(const BBString *string) {
    Bytes out = {0};
    add_converted(&out, string->bytes, string->length, TO_UTF8);
    return finish(&out);
}

BBString *bb_string_from_utf8(const BBString *utf8) {
    Bytes out = {0};
    add_converted(&out, utf8->bytes, utf8->length, FROM_UTF8);
    return finish(&out);
}

// One bit for each character that the encoding lacks, and that the program has been handed in
// UTF-8. By these a name is known again, even as part of a new one.
static atomic_uchar handed_over[UNICODE_END / 8];

static void remember_lacking(const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        BBCharacter character = bb_utf8_character_at(bytes + at, length - at);
        if (character.valid &&
            !bb_character_bytes(character.code, (char[BB_LONGEST_CHARACTER]){0})) {
            handed_over[character.code / 8] |= 1 << character.code % 8;
        }
        at += character.length;
    }
}

// A program that declares nothing may hold UTF-8, which has always reached the system as it is.
static bool keeps_its_bytes(const char *bytes, size_t length) {
    if (bb_is_ascii(bytes, length)) {
        return true;
    }
    bool known = !bb_encoding_is_declared();
    for (size_t at = 0; at < length && !known;) {
        BBCharacter character = bb_utf8_character_at(bytes + at, length - at);
        known = handed_over[character.code / 8] >> character.code % 8 & 1;
        at += character.length;
    }
    return known && bb_is_utf8(bytes, length);
}

static bool is_slash(char byte) {
    return byte == '/' || byte == '\\';
}

static size_t bytes_before_slash(const char *bytes, size_t length) {
    size_t at = 0;
    while (at < length && !is_slash(bytes[at])) {
        at++;
    }
    return at;
}

size_t bb_path_part_length(const char *bytes, size_t length) {
    size_t at = bytes_before_slash(bytes, length);
    if (!keeps_its_bytes(bytes, at)) {
        for (at = 0; at < length && !is_slash(bytes[at]);) {
            at += bb_character_at(bytes + at, length - at).length;
        }
    }
    return at;
}

// Adds the part converted if all of it can be, and else as it is. Returns which.
static bool add_whole(Bytes *out, const char *bytes, size_t length, Direction direction) {
    int32_t start = out->count;
    bool whole = add_converted(out, bytes, length, direction);
    if (!whole) {
        out->count = start;
        add(out, bytes, length);
    }
    return whole;
}

BBString *bb_string_to_system(const char *bytes, size_t length) {
    Bytes out = {0};
    for (size_t at = 0, part; at < length; at += part) {
        part = is_slash(bytes[at]) ? 1 : bb_path_part_length(bytes + at, length - at);
        if (keeps_its_bytes(bytes + at, part)) {
            add(&out, bytes + at, part);
        } else {
            add_whole(&out, bytes + at, part, TO_UTF8);
        }
    }
    return finish(&out);
}

BBString *bb_string_from_system(const char *bytes, size_t length) {
    Bytes out = {0};
    for (size_t at = 0, part; at < length; at += part) {
        part = is_slash(bytes[at]) ? 1 : bytes_before_slash(bytes + at, length - at);
        if (!add_whole(&out, bytes + at, part, FROM_UTF8)) {
            remember_lacking(bytes + at, part);
        }
    }
    return finish(&out);
}
