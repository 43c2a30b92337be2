// What files and sockets have in common. Each kind of stream is a struct that begins with this one.
#ifndef BLITZ_CORE_STREAM_H
#define BLITZ_CORE_STREAM_H

#include "blitz/handles.h"

typedef struct BBStream BBStream;

typedef struct BBStreamMethods {
    // Returns fewer than `count` bytes only at the end or, if `one_line`, after a line feed.
    int32_t (*read)(BBStream *stream, void *bytes, int32_t count, bool one_line);
    int32_t (*write)(BBStream *stream, const void *bytes, int32_t count);
    int32_t (*available)(BBStream *stream);
    // 0 while more may come, 1 at the end, -1 after a failure.
    int32_t (*eof)(BBStream *stream);
} BBStreamMethods;

struct BBStream {
    const BBStreamMethods *methods;
};

static inline BBStream *bb_stream_require(BBStreamHandle stream, const char *command) {
    return bb_resolve(stream, BB_KIND_STREAM, command);
}

#endif
