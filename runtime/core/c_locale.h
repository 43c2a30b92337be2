// A window library or a userlib may set the player's locale, whose numbers may have a comma.
#ifndef CORE_C_LOCALE_H
#define CORE_C_LOCALE_H

#include <locale.h>

static inline locale_t c_locale(void) {
    static locale_t locale;
    if (!locale) {
        locale = newlocale(LC_ALL_MASK, "C", NULL);
    }
    return locale;
}

#endif
