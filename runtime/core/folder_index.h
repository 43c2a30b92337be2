// Finds a folder's entries by their names in any letter case, without listing it each time.
#ifndef CORE_FOLDER_INDEX_H
#define CORE_FOLDER_INDEX_H

#include "blitz/base.h"

typedef struct FolderSearch {
    uint32_t (*hash)(const char *entry); // always the same function
    uint32_t wanted[2];
    void (*visit)(const char *entry, void *context);
    void *context;
} FolderSearch;

// Visits the entries with a wanted hash, and maybe others, and some that are gone.
void folder_index_search(const char *folder, const FolderSearch *search);

#endif
