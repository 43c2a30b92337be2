#include "blitz/platform/text.h"

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

const char bb_charset_advice[] = "On Fedora: dnf install glibc-gconv-extra";

static iconv_t decoder, encoder;

bool bb_charset_open(const char *name) {
    decoder = iconv_open("WCHAR_T", name);
    encoder = iconv_open(name, "WCHAR_T");
    return decoder != (iconv_t)-1 && encoder != (iconv_t)-1;
}

// Returns how many bytes were written, or the failure.
static int32_t convert(iconv_t converter, const void *from, size_t length, void *to, size_t room) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    char *in = (char *)from, *out = to;
    pthread_mutex_lock(&lock);
    iconv(converter, NULL, NULL, NULL, NULL);
    // Hebrew and Vietnamese hold a letter back, in case an accent follows.
    bool done = iconv(converter, &in, &length, &out, &room) != (size_t)-1 &&
                iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    int32_t failure = errno == EINVAL ? BB_CHARSET_INCOMPLETE : BB_CHARSET_INVALID;
    pthread_mutex_unlock(&lock);
    return done ? (int32_t)(out - (char *)to) : failure;
}

int32_t bb_charset_decode(const char *bytes, size_t length) {
    wchar_t code;
    int32_t written = convert(decoder, bytes, length, &code, sizeof code);
    return written > 0 ? (int32_t)code : written < 0 ? written : BB_CHARSET_INVALID;
}

int32_t bb_charset_encode(int32_t code, char *bytes, size_t room) {
    wchar_t wide = code;
    int32_t written = convert(encoder, &wide, sizeof wide, bytes, room);
    return written > 0 ? written : 0;
}

static locale_t unicode;

static void open_unicode(void) {
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!unicode) {
        unicode = newlocale(LC_CTYPE_MASK, "C", NULL);
    }
}

static locale_t unicode_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_unicode);
    return unicode;
}

int32_t bb_unicode_upper(int32_t code) {
    return (int32_t)towupper_l((wint_t)code, unicode_locale());
}

int32_t bb_unicode_lower(int32_t code) {
    return (int32_t)towlower_l((wint_t)code, unicode_locale());
}

double bb_parse_decimal(const char *text) {
    return strtod_l(text, NULL, unicode_locale()); // whose other categories are those of "C"
}

const char *bb_find_bytes(const char *bytes, size_t length, const char *wanted,
                          size_t wanted_length) {
    return memmem(bytes, length, wanted, wanted_length);
}
