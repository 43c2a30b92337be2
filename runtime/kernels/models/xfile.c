#include "kernels/xfile.h"

#include <math.h>
#include <string.h>

// The two encodings differ in their tokens only: both report them to a Scan.
typedef struct Scan {
    const char *data;
    int32_t size, at;
    XFileContents *contents;
    XFileSpan type, name; // the words since the last brace or number
    int32_t open[XFILE_MAX_DEPTH];
    int32_t depth;
    bool in_template;
    XFileStatus status;
} Scan;

static bool is_empty(XFileSpan span) {
    return span.start == span.end;
}

// Returns the innermost open object, or NULL if there is none or no room for it.
static XFileObject *current(const Scan *scan) {
    if (scan->in_template || scan->depth == 0) {
        return NULL;
    }
    int32_t index = scan->open[scan->depth - 1];
    return index < scan->contents->object_room ? &scan->contents->objects[index] : NULL;
}

static void forget_words(Scan *scan) {
    scan->type = scan->name = (XFileSpan){0};
}

// The first word is a type, and the others make up a name, which may hold spaces.
static void on_word(Scan *scan, XFileSpan word) {
    if (is_empty(scan->type)) {
        scan->type = word;
    } else {
        scan->name = (XFileSpan){is_empty(scan->name) ? word.start : scan->name.start, word.end};
    }
}

static void on_string(Scan *scan, XFileSpan string) {
    XFileObject *object = current(scan);
    if (object && object->string.end == 0) {
        object->string = string;
    }
}

static void end_numbers(Scan *scan) {
    XFileObject *object = current(scan);
    if (object && object->numbers.end < 0) {
        object->numbers.end = scan->contents->number_count;
    }
}

// In either case. `word` has only small letters.
static bool type_is(const Scan *scan, const char *word) {
    size_t length = strlen(word);
    bool matches = (size_t)(scan->type.end - scan->type.start) == length;
    for (size_t i = 0; matches && i < length; i++) {
        matches = (scan->data[scan->type.start + i] | ('a' - 'A')) == word[i];
    }
    return matches;
}

static void on_open(Scan *scan) {
    XFileContents *contents = scan->contents;
    if (scan->depth == XFILE_MAX_DEPTH || scan->in_template) {
        scan->status = scan->in_template ? XFILE_MALFORMED : XFILE_TOO_DEEP;
        return;
    }
    end_numbers(scan);
    scan->in_template = type_is(scan, "template");
    if (!scan->in_template) {
        int32_t parent = scan->depth ? scan->open[scan->depth - 1] : -1;
        scan->open[scan->depth++] = contents->object_count++;
        XFileObject *object = current(scan);
        if (object) {
            *object = (XFileObject){parent, scan->type, scan->name,
                                    .numbers = {contents->number_count, -1}};
        }
    }
    forget_words(scan);
}

static void on_close(Scan *scan) {
    XFileObject *object = current(scan);
    if (object && is_empty(object->type)) {
        int32_t end = is_empty(scan->name) ? scan->type.end : scan->name.end;
        object->name = (XFileSpan){scan->type.start, end};
    }
    end_numbers(scan);
    forget_words(scan);
    if (scan->in_template) {
        scan->in_template = false;
    } else if (scan->depth > 0) { // some exporters close once too often
        scan->depth--;
    }
}

static XFileStatus finish(const Scan *scan) {
    bool unclosed = scan->depth > 0 || scan->in_template;
    return scan->status == XFILE_OK && unclosed ? XFILE_MALFORMED : scan->status;
}

// Text

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool ends_word(char character) {
    return (unsigned char)character <= ' ' || character == ';' || character == ',' ||
           character == '{' || character == '}';
}

static double power_of_ten(int exponent) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    return exponent < 16 ? powers[exponent] : pow(10, exponent);
}

// Reads digits into `*mantissa`, and returns how many of them it could not hold.
static inline int read_digits(const char **cursor, const char *end, uint64_t *mantissa) {
    int dropped = 0;
    for (; *cursor < end && is_digit(**cursor); ++*cursor) {
        if (*mantissa < 100000000000000000u) {
            *mantissa = *mantissa * 10 + (**cursor - '0');
        } else {
            dropped++;
        }
    }
    return dropped;
}

// Reads the number at `*cursor`. Unlike strtod it needs no end mark and no locale, and it is
// several times as fast; its last bit may differ, which no float keeps.
static double read_number(const char **cursor, const char *end) {
    const char *at = *cursor;
    bool negative = *at == '-';
    at += negative || *at == '+';
    uint64_t mantissa = 0;
    int64_t exponent = read_digits(&at, end, &mantissa);
    if (at < end && *at == '.') {
        const char *fraction = ++at;
        exponent += read_digits(&at, end, &mantissa);
        exponent -= at - fraction;
    }
    if (end - at > 1 && (*at == 'e' || *at == 'E')) {
        bool down = *++at == '-';
        at += down || *at == '+';
        uint64_t written = 0;
        read_digits(&at, end, &written);
        exponent += down ? -(int64_t)written : (int64_t)written;
    }
    for (; at < end && !ends_word(*at); at++) {
        mantissa = 0; // such as 1.#QNAN0 and -nan
    }
    *cursor = at;
    double value = (int64_t)mantissa;
    if (exponent < 0) {
        value /= power_of_ten(exponent < -300 ? 300 : -exponent);
    } else if (exponent > 0) {
        value *= power_of_ten(exponent > 300 ? 300 : exponent);
    }
    return negative ? -value : value;
}

// Reads numbers for as long as nothing but separators lies between them.
static void read_numbers(Scan *scan) {
    const char *at = scan->data + scan->at, *end = scan->data + scan->size;
    double *next = scan->contents->numbers + scan->contents->number_count;
    while (at < end) {
        if (is_digit(*at) || *at == '-' || *at == '.' || *at == '+') {
            *next++ = read_number(&at, end);
        } else if (ends_word(*at) && *at != '{' && *at != '}') {
            at++;
        } else {
            break;
        }
    }
    scan->contents->number_count = next - scan->contents->numbers;
    scan->at = at - scan->data;
}

// Returns what lies between the character at hand and the next `mark`, and moves past that.
static XFileSpan read_until(Scan *scan, char mark) {
    int32_t start = scan->at + 1;
    const char *found = memchr(scan->data + start, mark, scan->size - start);
    int32_t end = found ? found - scan->data : scan->size;
    scan->at = found ? end + 1 : end;
    return (XFileSpan){start, end};
}

static XFileSpan read_word(Scan *scan) {
    int32_t start = scan->at;
    while (scan->at < scan->size && !ends_word(scan->data[scan->at])) {
        scan->at++;
    }
    return (XFileSpan){start, scan->at};
}

// Names may begin with a digit, so it depends on the place whether one starts a number.
static bool expects_name(const Scan *scan) {
    const XFileObject *object = current(scan);
    return !is_empty(scan->type) || (object && is_empty(object->type));
}

XFileStatus xfile_scan_text(const char *data, int32_t size, XFileContents *contents) {
    Scan scan = {data, size, .contents = contents};
    while (scan.at < size && scan.status == XFILE_OK) {
        char first = data[scan.at];
        if (first == '#' || (first == '/' && scan.at + 1 < size && data[scan.at + 1] == '/')) {
            while (scan.at < size && data[scan.at] != '\n' && data[scan.at] != '\r') {
                scan.at++;
            }
        } else if (first == '"') {
            on_string(&scan, read_until(&scan, '"'));
        } else if (first == '<') {
            read_until(&scan, '>');
        } else if (ends_word(first)) {
            scan.at++;
            if (first == '{') {
                on_open(&scan);
            } else if (first == '}') {
                on_close(&scan);
            } else if (first == ';' || first == ',') {
                if (!is_empty(scan.type) && !scan.in_template) { // such as nan or inf
                    contents->numbers[contents->number_count++] = 0;
                }
                forget_words(&scan);
            }
        } else if ((is_digit(first) || strchr("-+.", first)) && !expects_name(&scan)) {
            read_numbers(&scan);
        } else {
            on_word(&scan, read_word(&scan));
        }
    }
    return finish(&scan);
}

// Binary

enum {
    TOKEN_NAME = 1,
    TOKEN_STRING = 2,
    TOKEN_INTEGER = 3,
    TOKEN_GUID = 5,
    TOKEN_INTEGER_LIST = 6,
    TOKEN_FLOAT_LIST = 7,
    TOKEN_OPEN = 10,
    TOKEN_CLOSE = 11,
    TOKEN_TEMPLATE = 31,
    TOKEN_LAST = 52,
};

// Returns the next `size` bytes, or none if the data ends before them.
static XFileSpan take(Scan *scan, int64_t size) {
    if (size > scan->size - scan->at) {
        scan->status = XFILE_MALFORMED;
        size = 0;
    }
    scan->at += size;
    return (XFileSpan){scan->at - size, scan->at};
}

static uint32_t take_integer(Scan *scan, int size) {
    uint32_t value = 0;
    XFileSpan bytes = take(scan, size);
    memcpy(&value, scan->data + bytes.start, bytes.end - bytes.start);
    return value;
}

#define TAKE_NUMBERS(scan, Type, count)                                                            \
    do {                                                                                           \
        XFileSpan bytes = take(scan, (int64_t)(count) * sizeof(Type));                             \
        double *next = (scan)->contents->numbers + (scan)->contents->number_count;                 \
        for (int32_t at = bytes.start; at < bytes.end; at += sizeof(Type)) {                       \
            Type value;                                                                            \
            memcpy(&value, (scan)->data + at, sizeof value);                                       \
            *next++ = value;                                                                       \
        }                                                                                          \
        (scan)->contents->number_count = next - (scan)->contents->numbers;                         \
    } while (false)

static void read_token(Scan *scan, bool doubles, bool *template_next) {
    uint32_t token = take_integer(scan, 2);
    switch (token) {
    case TOKEN_NAME:
        on_word(scan, take(scan, take_integer(scan, 4)));
        break;
    case TOKEN_STRING:
        on_string(scan, take(scan, take_integer(scan, 4)));
        break;
    case TOKEN_INTEGER:
        TAKE_NUMBERS(scan, uint32_t, 1);
        break;
    case TOKEN_GUID:
        take(scan, 16);
        break;
    case TOKEN_INTEGER_LIST:
        TAKE_NUMBERS(scan, uint32_t, take_integer(scan, 4));
        break;
    case TOKEN_FLOAT_LIST:
        if (doubles) {
            TAKE_NUMBERS(scan, double, take_integer(scan, 4));
        } else {
            TAKE_NUMBERS(scan, float, take_integer(scan, 4));
        }
        break;
    case TOKEN_TEMPLATE:
        *template_next = true;
        break;
    case TOKEN_OPEN:
        if (*template_next) {
            scan->in_template = true;
            *template_next = false;
        } else {
            on_open(scan);
        }
        break;
    case TOKEN_CLOSE:
        on_close(scan);
        break;
    default:
        if (token > TOKEN_LAST) {
            scan->status = XFILE_MALFORMED;
        }
    }
}

XFileStatus xfile_scan_binary(const char *data, int32_t size, bool doubles,
                              XFileContents *contents) {
    Scan scan = {data, size, .contents = contents};
    bool template_next = false;
    while (size - scan.at >= 2 && scan.status == XFILE_OK) {
        read_token(&scan, doubles, &template_next);
    }
    return finish(&scan);
}

int64_t xfile_triangulate(const double *numbers, size_t count, size_t face_count,
                          uint32_t index_limit, uint32_t *triangles, uint32_t *faces) {
    const double *end = numbers + count;
    int64_t made = 0;
    for (size_t face = 0; face < face_count; face++) {
        if (numbers == end || !(*numbers >= 0 && *numbers < end - numbers)) {
            return -1;
        }
        int64_t corners = *numbers++;
        for (int64_t corner = 0; corner < corners; corner++) {
            if (!(numbers[corner] >= 0 && numbers[corner] < index_limit)) {
                return -1;
            }
            if (corner >= 2) {
                *triangles++ = numbers[0];
                *triangles++ = numbers[corner - 1];
                *triangles++ = numbers[corner];
                faces[made++] = face;
            }
        }
        numbers += corners;
    }
    return made;
}
