#include "blitz/number.h"

#include "blitz/memory.h"
#include "blitz/platform/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FLOAT_DIGITS = 6,
    FEWEST_DOUBLE_DIGITS = 15,
    MOST_DOUBLE_DIGITS = 17,
    // Floats from 1e-3 up to, but not including, 1e8 are written without an exponent.
    LOWEST_PLAIN_EXPONENT = -3,
    HIGHEST_PLAIN_FLOAT_EXPONENT = 7,
    HIGHEST_PLAIN_DOUBLE_EXPONENT = 15,
};

static const char blanks[] = " \t\n\v\f\r";
static const char decimal_digits[] = "0123456789";

static inline BBString *write_integer(uint64_t magnitude, bool is_negative) {
    char text[sizeof "18446744073709551615"];
    char *end = text + sizeof text, *start = end;
    do {
        *--start = decimal_digits[magnitude % 10];
        magnitude /= 10;
    } while (magnitude);
    if (is_negative) {
        *--start = '-';
    }
    return bb_string_new(start, (int32_t)(end - start));
}

BBString *bb_int_to_string(BBInt value) {
    return write_integer(value < 0 ? -(uint32_t)value : (uint32_t)value, value < 0);
}

BBString *bb_long_to_string(BBLong value) {
    return write_integer(value < 0 ? -(uint64_t)value : (uint64_t)value, value < 0);
}

BBString *bb_ulong_to_string(BBULong value) {
    return write_integer(value, false);
}

// Stands for digits[0].digits[1]... times ten to the exponent.
typedef struct Decimal {
    char digits[MOST_DOUBLE_DIGITS];
    int count;
    int exponent;
} Decimal;

// Ties round up, as in Microsoft's C library. A double holds every tie exactly.
static Decimal six_digits(double magnitude) {
    Decimal decimal = {.count = FLOAT_DIGITS, .exponent = (int)floor(log10(magnitude))};
    int shift = FLOAT_DIGITS - 1 - decimal.exponent;
    double scaled = shift >= 0 ? magnitude * pow(10, shift) : magnitude / pow(10, -shift);
    int32_t mantissa = (int32_t)(scaled + 0.5);
    if (mantissa >= 1000000) {
        mantissa /= 10;
        decimal.exponent++;
    }
    for (int index = FLOAT_DIGITS - 1; index >= 0; index--, mantissa /= 10) {
        decimal.digits[index] = decimal_digits[mantissa % 10];
    }
    return decimal;
}

// The locale chooses printf's decimal sign, so only the digits around it are used.
static Decimal exact_digits(double magnitude) {
    for (Decimal decimal = {.count = FEWEST_DOUBLE_DIGITS};; decimal.count++) {
        char text[48];
        int decimals = decimal.count - 1;
        snprintf(text, sizeof text, "%.*e", decimals, magnitude);
        const char *mark = strrchr(text, 'e');
        decimal.digits[0] = text[0];
        memcpy(decimal.digits + 1, mark - decimals, decimals);
        decimal.exponent = atoi(mark + 1);
        snprintf(text, sizeof text, "%.*se%d", decimal.count, decimal.digits,
                 decimal.exponent - decimals);
        if (decimal.count == MOST_DOUBLE_DIGITS || bb_parse_decimal(text) == magnitude) {
            return decimal;
        }
    }
}

// Writes every decimal place from the highest to the lowest, with at least one on each side.
static char *write_plain(char *text, const Decimal *decimal) {
    int last_place = decimal->exponent - decimal->count + 1;
    int highest = decimal->exponent > 0 ? decimal->exponent : 0;
    int lowest = last_place < -1 ? last_place : -1;
    for (int place = highest; place >= lowest; place--) {
        int index = decimal->exponent - place;
        *text++ = index >= 0 && index < decimal->count ? decimal->digits[index] : '0';
        if (place == 0) {
            *text++ = '.';
        }
    }
    return text;
}

static BBString *write_real(double value, Decimal (*to_decimal)(double), int highest_plain) {
    if (isnan(value)) {
        return bb_string_from_c("NaN");
    }
    if (isinf(value)) {
        return bb_string_from_c(value > 0 ? "Infinity" : "-Infinity");
    }
    if (value == 0) {
        return bb_string_from_c("0.0");
    }
    Decimal decimal = to_decimal(fabs(value));
    while (decimal.digits[decimal.count - 1] == '0') {
        decimal.count--;
    }
    char text[32] = "-";
    char *end = text + (value < 0);
    if (decimal.exponent >= LOWEST_PLAIN_EXPONENT && decimal.exponent <= highest_plain) {
        end = write_plain(end, &decimal);
    } else {
        end += sprintf(end, "%c.%.*se%+04d", decimal.digits[0], decimal.count - 1,
                       decimal.digits + 1, decimal.exponent);
    }
    return bb_string_new(text, (int32_t)(end - text));
}

BBString *bb_float_to_string(BBFloat value) {
    return write_real(value, six_digits, HIGHEST_PLAIN_FLOAT_EXPONENT);
}

BBString *bb_double_to_string(BBDouble value) {
    return write_real(value, exact_digits, HIGHEST_PLAIN_DOUBLE_EXPONENT);
}

static const char *skip_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static const char *skip_digits(const char *text) {
    return text + strspn(text, decimal_digits);
}

typedef struct Integer {
    uint64_t magnitude; // its lowest bits
    bool is_negative, has_wrapped;
} Integer;

// Not strtol, which saturates where Blitz wraps.
static Integer read_integer(const BBString *string) {
    const char *start = string->bytes + strspn(string->bytes, blanks);
    Integer read = {.is_negative = *start == '-'};
    for (const char *digit = skip_sign(start); *digit >= '0' && *digit <= '9'; digit++) {
        read.has_wrapped |= __builtin_mul_overflow(read.magnitude, 10, &read.magnitude);
        read.has_wrapped |= __builtin_add_overflow(read.magnitude, *digit - '0', &read.magnitude);
    }
    return read;
}

BBLong bb_string_to_long(const BBString *string) {
    Integer read = read_integer(string);
    return (BBLong)(read.is_negative ? -read.magnitude : read.magnitude);
}

BBInt bb_string_to_int(const BBString *string) {
    return (BBInt)bb_string_to_long(string);
}

static BBLong clamped(Integer integer, BBLong lowest, BBULong highest) {
    uint64_t limit = integer.is_negative ? -(uint64_t)lowest : highest;
    uint64_t magnitude =
        integer.has_wrapped || integer.magnitude > limit ? limit : integer.magnitude;
    return (BBLong)(integer.is_negative ? -magnitude : magnitude);
}

BBLong bb_string_to_clamped(const BBString *string, BBLong lowest, BBULong highest) {
    return clamped(read_integer(string), lowest, highest);
}

BBLong bb_double_to_clamped(BBDouble value, BBLong lowest, BBULong highest) {
    double size = rint(fabs(value));
    Integer rounded = {size < 0x1p64 ? (uint64_t)size : 0, value < 0, size >= 0x1p64};
    return clamped(rounded, lowest, highest);
}

// strtod gets only what Blitz takes for a number: no "inf", "nan" or hex, but "1d2" for "1e2".
BBDouble bb_string_to_double(const BBString *string) {
    const char *start = string->bytes + strspn(string->bytes, blanks);
    const char *end = skip_digits(skip_sign(start));
    if (*end == '.') {
        end = skip_digits(end + 1);
    }
    size_t mantissa_length = (size_t)(end - start);
    bool has_exponent = *end && strchr("eEdD", *end);
    if (has_exponent) {
        end = skip_digits(skip_sign(end + 1));
    }
    char *number = memcpy(bb_allocate((size_t)(end - start) + 1, 1), start, (size_t)(end - start));
    if (has_exponent) {
        number[mantissa_length] = 'e';
    }
    double value = bb_parse_decimal(number);
    bb_free(number);
    return value;
}

BBFloat bb_string_to_float(const BBString *string) {
    return (BBFloat)bb_string_to_double(string);
}
