#include "wide.h"

#include <stdlib.h>

const wchar_t *widen_path(const char *path, WidePath *room) {
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, room->text, BB_PATH_SIZE)) {
        return L"";
    }
    for (wchar_t *slash = room->text; (slash = wcschr(slash, L'/'));) {
        *slash = L'\\';
    }
    return room->text;
}

wchar_t *widen(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc(length, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

char *narrow(const wchar_t *text) {
    int length = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(length);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, length, NULL, NULL);
    return bytes;
}

char *narrow_path(const wchar_t *path) {
    char *bytes = narrow(path);
    for (char *slash = bytes; slash && (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return bytes;
}
