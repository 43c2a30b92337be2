#include "blitz/commands/strings.h"

#include "blitz/commands/characters.h"
#include "blitz/encoding.h"
#include "blitz/memory.h"
#include "blitz/number.h"
#include "blitz/platform/text.h"
#include "blitz/program.h"

#include <string.h>

// TSS survives a bad count or position, which is otherwise the end of the program.
static bool is_bad_count(BBInt count, const char *command) {
    if (count < 0) {
        (bb_is_tss ? bb_slip_in : bb_fail_in)(command, "the count must not be negative, but is %d",
                                              count);
    }
    return count < 0;
}

static bool is_bad_position(BBInt position, const char *command) {
    if (position < 1) {
        (bb_is_tss ? bb_slip_in : bb_fail_in)(command, "the position must be 1 or more, but is %d",
                                              position);
    }
    return position < 1;
}

// Whether characters are to be counted, and may differ from bytes within the first `reach`.
static bool counts_characters(const BBString *string, int64_t reach) {
    return bb_is_tss &&
           !bb_is_ascii(string->bytes, reach < string->length ? reach : string->length);
}

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static BBString *slice(BBString *string, int32_t start, int32_t length) {
    if (length == 1) {
        return bb_string_of_byte((uint8_t)string->bytes[start]);
    }
    return length == string->length ? bb_string_retain(string)
                                    : bb_string_new(string->bytes + start, length);
}

// Returns the offset of `find` at or after `offset`, which is at most the length, or -1.
static int32_t search(const BBString *string, const BBString *find, int32_t offset) {
    const char *found =
        bb_find_bytes(string->bytes + offset, string->length - offset, find->bytes, find->length);
    return found ? (int32_t)(found - string->bytes) : -1;
}

BBString *bb_String(BBString *string, BBInt repeat) {
    BBString *result = bb_string_allocate(repeat > 0 ? (int64_t)string->length * repeat : 0);
    for (int32_t offset = 0; offset < result->length; offset += string->length) {
        memcpy(result->bytes + offset, string->bytes, string->length);
    }
    return result;
}

BBString *bb_Left(BBString *string, BBInt count) {
    if (is_bad_count(count, __func__)) {
        return bb_string_retain(string);
    }
    if (counts_characters(string, count)) {
        return bb_CharLeft(string, count);
    }
    return slice(string, 0, smaller(count, string->length));
}

BBString *bb_Right(BBString *string, BBInt count) {
    if (counts_characters(string, string->length) && count > 0) {
        return bb_CharRight(string, count);
    }
    count = is_bad_count(count, __func__) ? 0 : smaller(count, string->length);
    return slice(string, string->length - count, count);
}

BBString *bb_Mid(BBString *string, BBInt start, BBInt count) {
    if (is_bad_position(start, __func__)) {
        return slice(string, 0, 0);
    }
    if (counts_characters(string, count < 0 ? string->length : (int64_t)start + count)) {
        return bb_CharMid(string, start, count);
    }
    int32_t offset = smaller(start - 1, string->length);
    int32_t rest = string->length - offset;
    return slice(string, offset, count < 0 ? rest : smaller(count, rest));
}

BBString *bb_Replace(BBString *string, BBString *from, BBString *to) {
    int64_t matches = 0;
    for (int32_t at = 0; from->length && (at = search(string, from, at)) >= 0; at += from->length) {
        matches++;
    }
    if (matches == 0) {
        return bb_string_retain(string);
    }
    BBString *result = bb_string_allocate(string->length + matches * (to->length - from->length));
    char *end = result->bytes;
    int32_t done = 0;
    while (matches-- > 0) {
        int32_t at = search(string, from, done);
        end = bb_append(end, string->bytes + done, at - done);
        end = bb_append(end, to->bytes, to->length);
        done = at + from->length;
    }
    memcpy(end, string->bytes + done, string->length - done);
    return result;
}

BBInt bb_Instr(BBString *string, BBString *find, BBInt from) {
    if (is_bad_position(from, __func__) || (bb_is_tss && !find->length && from > bb_Len(string))) {
        return 0;
    }
    if (counts_characters(string, string->length)) {
        return bb_CharInstr(string, find, from);
    }
    return from - 1 > string->length ? 0 : search(string, find, from - 1) + 1;
}

// Not toupper and tolower, which follow whatever locale Python has set.
static BBString *flip_case(const BBString *string, char first, char last) {
    BBString *result = bb_string_allocate(string->length);
    for (int32_t index = 0; index < string->length; index++) {
        char byte = string->bytes[index];
        result->bytes[index] = byte >= first && byte <= last ? byte ^ ('a' - 'A') : byte;
    }
    return result;
}

BBString *bb_Upper(BBString *string) {
    return flip_case(string, 'a', 'z');
}

BBString *bb_Lower(BBString *string) {
    return flip_case(string, 'A', 'Z');
}

static bool is_blank(unsigned char byte) {
    return byte <= ' ' || byte == 0x7F;
}

BBString *bb_Trim(BBString *string) {
    int32_t start = 0, end = string->length;
    while (start < end && is_blank(string->bytes[start])) {
        start++;
    }
    while (start < end && is_blank(string->bytes[end - 1])) {
        end--;
    }
    return slice(string, start, end - start);
}

static BBString *pad(const BBString *string, int32_t size, int32_t offset) {
    BBString *result = bb_string_allocate(size);
    memset(result->bytes, ' ', size);
    memcpy(result->bytes + offset, string->bytes, string->length);
    return result;
}

BBString *bb_LSet(BBString *string, BBInt size) {
    size = is_bad_count(size, __func__) ? 0 : size;
    return size > string->length ? pad(string, size, 0) : slice(string, 0, size);
}

BBString *bb_RSet(BBString *string, BBInt size) {
    size = is_bad_count(size, __func__) ? 0 : size;
    return size > string->length ? pad(string, size, size - string->length)
                                 : slice(string, string->length - size, size);
}

BBString *bb_Chr(BBInt ascii) {
    return bb_string_of_byte((uint8_t)ascii);
}

BBInt bb_Asc(BBString *string) {
    return string->length ? (unsigned char)string->bytes[0] : -1;
}

BBInt bb_Len(BBString *string) {
    return counts_characters(string, string->length) ? bb_CharLen(string) : string->length;
}

static BBString *write_digits(uint64_t value, int width, int bits_per_digit) {
    // TSS writes small letters, and no leading zeros.
    const char *digits = bb_is_tss ? "0123456789abcdef" : "0123456789ABCDEF";
    int bits = bb_is_tss ? 64 - __builtin_clzll(value | 1) : width;
    BBString *result = bb_string_allocate((bits + bits_per_digit - 1) / bits_per_digit);
    for (int32_t index = result->length - 1; index >= 0; index--, value >>= bits_per_digit) {
        result->bytes[index] = digits[value & ((1u << bits_per_digit) - 1)];
    }
    return result;
}

BBString *bb_Hex(BBInt value) {
    return write_digits((BBUInt)value, 32, 4);
}

BBString *bb_Bin(BBInt value) {
    return write_digits((BBUInt)value, 32, 1);
}

BBString *bb_long_to_digits(BBULong value, BBInt bits_per_digit) {
    return write_digits(value, 64, bits_per_digit);
}
