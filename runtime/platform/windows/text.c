#include "blitz/platform/text.h"

#include "blitz/platform/threads.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum {
    ISO_8859 = 28590, // plus the part
    GB18030 = 54936,
    EUC_JP = 20932,
    EUC_KATAKANA = 0x8E,
    EUC_THREE_BYTES = 0x8F,
    BEYOND_16_BITS = 0x10000,
};

const char bb_charset_advice[] = "Declare one of Windows' own code pages, or utf-8";

// The characters of the highest bytes; a lower byte is its own code point. Windows has no code
// pages for these, or for the Macintosh one with no omega and no euro.
static const struct {
    const char *name;
    const wchar_t *table;
} OWN_TABLES[] = {
    {"ISO885910", L"\u00A0ĄĒĢĪĨĶ§ĻĐŠŦŽ\u00ADŪŊ°ąēģīĩķ·ļđšŧž―ūŋĀÁÂÃÄÅÆĮČÉĘËĖÍÎÏ"
                  L"ÐŅŌÓÔÕÖŨØŲÚÛÜÝÞßāáâãäåæįčéęëėíîïðņōóôõöũøųúûüýþĸ"},
    {"ISO885914", L"\u00A0Ḃḃ£ĊċḊ§Ẁ©ẂḋỲ\u00AD®ŸḞḟĠġṀṁ¶ṖẁṗẃṠỳẄẅṡÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏ"
                  L"ŴÑÒÓÔÕÖṪØÙÚÛÜÝŶßàáâãäåæçèéêëìíîïŵñòóôõöṫøùúûüýŷÿ"},
    {"ISO885916", L"\u00A0ĄąŁ€„Š§š©Ș«Ź\u00ADźŻ°±ČłŽ”¶·žčș»ŒœŸżÀÁÂĂÄĆÆÇÈÉÊËÌÍÎÏ"
                  L"ĐŃÒÓÔŐÖŚŰÙÚÛÜĘȚßàáâăäćæçèéêëìíîïđńòóôőöśűùúûüęțÿ"},
    {"MACINTOSH", L"ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™"
                  L"´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø¿¡¬√ƒ≈∆«»…\u00A0ÀÃÕŒœ–—“”‘’"
                  L"÷◊ÿŸ⁄€‹›ﬁﬂ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\uF8FFÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ"},
};

static UINT code_page;
static const wchar_t *own_table; // in place of a code page
static int32_t table_start;

static UINT code_page_named(const char *name) {
    static const struct {
        const char *name;
        UINT page;
    } named[] = {
        {"KOI8R", 20866},   {"KOI8U", 21866},  {"EUCJP", EUC_JP}, {"GB18030", GB18030},
        {"GBK", 936},       {"GB2312", 936},   {"BIG5", 950},     {"EUCKR", 949},
        {"ISO885911", 874}, {"LATIN1", 28591},
    };
    for (size_t index = 0; index < sizeof named / sizeof *named; index++) {
        if (strcmp(name, named[index].name) == 0) {
            return named[index].page;
        }
    }
    UINT number;
    return sscanf(name, "CP%u", &number) == 1        ? number
           : sscanf(name, "ISO8859%u", &number) == 1 ? ISO_8859 + number
                                                     : 0;
}

bool bb_charset_open(const char *name) {
    for (size_t index = 0; index < sizeof OWN_TABLES / sizeof *OWN_TABLES; index++) {
        if (strcmp(name, OWN_TABLES[index].name) == 0) {
            own_table = OWN_TABLES[index].table;
            table_start = 256 - wcslen(own_table);
            return true;
        }
    }
    code_page = code_page_named(name);
    return IsValidCodePage(code_page);
}

// Returns how many units it takes.
static int to_utf16(int32_t code, wchar_t units[2]) {
    if (code < BEYOND_16_BITS) {
        units[0] = (wchar_t)code;
        return 1;
    }
    units[0] = (wchar_t)(HIGH_SURROGATE_START + ((code - BEYOND_16_BITS) >> 10));
    units[1] = (wchar_t)(LOW_SURROGATE_START + (code & 0x3FF));
    return 2;
}

static int32_t from_utf16(const wchar_t *units, int count) {
    if (count == 2 && IS_SURROGATE_PAIR(units[0], units[1])) {
        return BEYOND_16_BITS + ((units[0] & 0x3FF) << 10 | (units[1] & 0x3FF));
    }
    return count == 1 ? units[0] : BB_CHARSET_INVALID;
}

static bool may_go_on(const char *bytes, size_t length) {
    uint8_t first = bytes[0];
    if (code_page == GB18030) { // two bytes, or four if the second is a digit
        return first > 0x80 && (length == 1 || (length < 4 && bytes[1] >= '0' && bytes[1] <= '9'));
    }
    if (code_page == EUC_JP) { // for which IsDBCSLeadByteEx promises no answer
        bool leads_two = first == EUC_KATAKANA || (first >= 0xA1 && first <= 0xFE);
        return length < (first == EUC_THREE_BYTES ? 3 : leads_two ? 2 : 1);
    }
    return length == 1 && IsDBCSLeadByteEx(code_page, first);
}

static int32_t from_code_page(const char *bytes, size_t length) {
    wchar_t units[2];
    int count = MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes, (int)length, units, 2);
    return from_utf16(units, count);
}

// Windows spells the characters of three bytes in two: without the first, and the top bit of the
// last.
static int32_t from_euc_jp(const char *bytes, size_t length) {
    if (length > 1 && !(bytes[length - 1] & 0x80)) {
        return BB_CHARSET_INVALID;
    }
    return length == 3 ? from_code_page((char[]){bytes[1], bytes[2] & 0x7F}, 2)
                       : from_code_page(bytes, length);
}

int32_t bb_charset_decode(const char *bytes, size_t length) {
    uint8_t first = bytes[0];
    if (own_table) {
        return first < table_start ? first : own_table[first - table_start];
    }
    if (may_go_on(bytes, length)) {
        return BB_CHARSET_INCOMPLETE;
    }
    return code_page == EUC_JP ? from_euc_jp(bytes, length) : from_code_page(bytes, length);
}

static int to_code_page(int32_t code, char *bytes, size_t room) {
    wchar_t units[2];
    int count = to_utf16(code, units);
    int written = WideCharToMultiByte(code_page, 0, units, count, bytes, (int)room, NULL, NULL);
    if (code_page == EUC_JP && written == 2 && !(bytes[1] & 0x80) && room >= 3) {
        memcpy(bytes, (uint8_t[]){EUC_THREE_BYTES, bytes[0], bytes[1] | 0x80}, written = 3);
    }
    return written;
}

static int to_own_table(int32_t code, char *byte) {
    const wchar_t *found = wcschr(own_table, (wchar_t)code);
    *byte = (char)(found ? table_start + (found - own_table) : code);
    return 1;
}

int32_t bb_charset_encode(int32_t code, char *bytes, size_t room) {
    int written = own_table ? to_own_table(code, bytes) : to_code_page(code, bytes, room);
    // A character that the encoding lacks has become a look-alike, or another altogether.
    return written && bb_charset_decode(bytes, written) == code ? written : 0;
}

static int32_t change_case(int32_t code, DWORD direction) {
    wchar_t units[2], changed[2];
    int count = LCMapStringEx(LOCALE_NAME_INVARIANT, direction | LCMAP_LINGUISTIC_CASING, units,
                              to_utf16(code, units), changed, 2, NULL, NULL, 0);
    int32_t result = from_utf16(changed, count);
    return result < 0 ? code : result;
}

int32_t bb_unicode_upper(int32_t code) {
    return change_case(code, LCMAP_UPPERCASE);
}

int32_t bb_unicode_lower(int32_t code) {
    return change_case(code, LCMAP_LOWERCASE);
}

static _locale_t plain_locale;

static void open_plain_locale(void) {
    plain_locale = _create_locale(LC_ALL, "C");
}

double bb_parse_decimal(const char *text) {
    static BBOnce once;
    bb_once(&once, open_plain_locale);
    return _strtod_l(text, NULL, plain_locale);
}

const char *bb_find_bytes(const char *bytes, size_t length, const char *wanted,
                          size_t wanted_length) {
    if (!wanted_length || wanted_length > length) {
        return wanted_length ? NULL : bytes;
    }
    const char *end = bytes + length - wanted_length + 1;
    for (const char *at = bytes; (at = memchr(at, *wanted, end - at)); at++) {
        if (memcmp(at, wanted, wanted_length) == 0) {
            return at;
        }
    }
    return NULL;
}
