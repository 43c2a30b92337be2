// The syntax of DirectX files (.x): nested objects that hold numbers and strings.
#ifndef KERNELS_XFILE_H
#define KERNELS_XFILE_H

#ifndef BB_CFFI
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#pragma GCC visibility push(default)
#endif

enum {
    XFILE_MAX_DEPTH = 1000,
};

typedef enum XFileStatus {
    XFILE_OK,
    XFILE_MALFORMED,
    XFILE_TOO_DEEP,
} XFileStatus;

// A range of bytes or of numbers; `end` is exclusive.
typedef struct XFileSpan {
    int32_t start, end;
} XFileSpan;

// A reference to another object has a name and no type.
typedef struct XFileObject {
    int32_t parent; // an earlier object, or -1
    XFileSpan type, name;
    XFileSpan string;  // the first one
    XFileSpan numbers; // those before the first child
} XFileObject;

// What a scan fills. `numbers` has room for size / 2 + 1. Objects beyond `object_room` are only
// counted, so that the caller can try again. Templates are left out.
typedef struct XFileContents {
    XFileObject *objects;
    int32_t object_room, object_count;
    double *numbers;
    int32_t number_count;
} XFileContents;

// Both take what follows the file's header of 16 bytes.
XFileStatus xfile_scan_text(const char *data, int32_t size, XFileContents *contents);
XFileStatus xfile_scan_binary(const char *data, int32_t size, bool doubles,
                              XFileContents *contents);

// Cuts `face_count` polygons, each a count and that many indices below `index_limit`, into fans.
// `triangles` has room for `count` triangles, and `faces` for the polygon of each. Returns the
// number of triangles, or -1 if `numbers` are not such polygons.
int64_t xfile_triangulate(const double *numbers, size_t count, size_t face_count,
                          uint32_t index_limit, uint32_t *triangles, uint32_t *faces);

#ifndef BB_CFFI
#pragma GCC visibility pop
#endif

#endif
