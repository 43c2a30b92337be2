#include "blitz/number.h"

#include "blitz/memory.h"
#include "blitz/platform/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIGNIFICANT_DIGITS = 6,
    // Floats from 1e-3 up to, but not including, 1e8 are written without an exponent.
    LOWEST_PLAIN_EXPONENT = -3,
    HIGHEST_PLAIN_EXPONENT = 7,
};

static const char blanks[] = " \t\n\v\f\r";
static const char decimal_digits[] = "0123456789";

BBString *bb_int_to_string(BBInt value) {
    char text[sizeof "-2147483648"];
    char *end = text + sizeof text, *start = end;
    uint32_t magnitude = value < 0 ? -(uint32_t)value : (uint32_t)value;
    do {
        *--start = decimal_digits[magnitude % 10];
        magnitude /= 10;
    } while (magnitude);
    if (value < 0) {
        *--start = '-';
    }
    return bb_string_new(start, (int32_t)(end - start));
}

// Stands for digits[0].digits[1]... times ten to the exponent.
typedef struct Decimal {
    char digits[SIGNIFICANT_DIGITS];
    int count; // without the zeros at the end
    int exponent;
} Decimal;

// Ties round up, as in Microsoft's C library. A double holds every tie exactly.
static Decimal round_to_decimal(double magnitude) {
    Decimal decimal = {.count = SIGNIFICANT_DIGITS, .exponent = (int)floor(log10(magnitude))};
    int shift = SIGNIFICANT_DIGITS - 1 - decimal.exponent;
    double scaled = shift >= 0 ? magnitude * pow(10, shift) : magnitude / pow(10, -shift);
    int32_t mantissa = (int32_t)(scaled + 0.5);
    if (mantissa >= 1000000) {
        mantissa /= 10;
        decimal.exponent++;
    }
    for (int index = SIGNIFICANT_DIGITS - 1; index >= 0; index--, mantissa /= 10) {
        decimal.digits[index] = decimal_digits[mantissa % 10];
    }
    while (decimal.digits[decimal.count - 1] == '0') {
        decimal.count--;
    }
    return decimal;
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

BBString *bb_float_to_string(BBFloat value) {
    if (isnan(value)) {
        return bb_string_from_c("NaN");
    }
    if (isinf(value)) {
        return bb_string_from_c(value > 0 ? "Infinity" : "-Infinity");
    }
    if (value == 0) {
        return bb_string_from_c("0.0");
    }
    Decimal decimal = round_to_decimal(fabsf(value));
    char text[32] = "-";
    char *end = text + (value < 0);
    if (decimal.exponent >= LOWEST_PLAIN_EXPONENT && decimal.exponent <= HIGHEST_PLAIN_EXPONENT) {
        end = write_plain(end, &decimal);
    } else {
        end += sprintf(end, "%c.%.*se%+04d", decimal.digits[0], decimal.count - 1,
                       decimal.digits + 1, decimal.exponent);
    }
    return bb_string_new(text, (int32_t)(end - text));
}

static const char *skip_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static const char *skip_digits(const char *text) {
    return text + strspn(text, decimal_digits);
}

// Not strtol, which saturates where Blitz wraps.
BBInt bb_string_to_int(const BBString *string) {
    const char *start = string->bytes + strspn(string->bytes, blanks);
    uint32_t magnitude = 0;
    for (const char *digit = skip_sign(start); *digit >= '0' && *digit <= '9'; digit++) {
        magnitude = magnitude * 10 + (uint32_t)(*digit - '0');
    }
    return (BBInt)(*start == '-' ? -magnitude : magnitude);
}

// strtod gets only what Blitz takes for a number: no "inf", "nan" or hex, but "1d2" for "1e2".
BBFloat bb_string_to_float(const BBString *string) {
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
    BBFloat value = (BBFloat)bb_parse_decimal(number);
    bb_free(number);
    return value;
}
