// Windows speaks UTF-16, and the rest of the runtime UTF-8 with forward slashes.
#ifndef PLATFORM_WINDOWS_WIDE_H
#define PLATFORM_WINDOWS_WIDE_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "blitz/platform/files.h"

typedef struct WidePath {
    wchar_t text[BB_PATH_SIZE];
} WidePath;

// What is too long or not UTF-8 becomes the empty path, which names no file.
const wchar_t *widen_path(const char *path, WidePath *room);
// The result lives as long as the calling function.
#define WIDE(path) widen_path(path, (WidePath *)__builtin_alloca(sizeof(WidePath)))

// Each returns a copy, to be freed.
wchar_t *widen(const char *text);
char *narrow(const wchar_t *text);
char *narrow_path(const wchar_t *path);

#endif
