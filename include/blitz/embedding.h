// Between a program and the library that starts Python in it. The library is handed all that it
// needs, since a DLL cannot refer to an executable whose name it does not know.
#ifndef BLITZ_EMBEDDING_H
#define BLITZ_EMBEDDING_H

#include "blitz/platform/files.h"

#ifndef BB_CFFI

// Paths are absolute.
typedef struct BBEmbedding {
    const char *python; // the interpreter, or a bundle's home
    const char *native_folder;
    bool is_bundled;
    bool (*folder_alias)(const char *path, char alias[BB_NAME_SIZE]);
    void (*fail)(const char *format, ...); // does not return
} BBEmbedding;

// Returns without the GIL, once the host has set bb_host_find_function.
void bb_embed_python(const BBEmbedding *embedding);

#endif

#endif
