// One hash table holds the names in all the folders that have been searched. The system tells of
// new names; those that are gone stay until the table starts afresh.
#include "folder_index.h"

#include "blitz/memory.h"
#include "blitz/platform/files.h"
#include "blitz/platform/threads.h"
#include "blitz/platform/watching.h"

#include <string.h>

enum {
    // Entries that are simply listed first. Watching costs as much, when the program ends.
    UNWATCHED_ENTRIES = 20000,
    MOST_FOLDERS = 4096,
    SPARE_NAMES = 100000, // may be heard of, beyond as many as were listed
};

typedef struct Name {
    char *text;
    uint32_t hash;
    int32_t folder;
    int32_t next; // in its bucket, from 1; or 0
} Name;

static struct {
    BB_LIST(Name) names;
    int32_t *buckets; // one for each name that there is room for
    bool is_listed[MOST_FOLDERS];
    int32_t listed_names;
} table;

static uint32_t (*hash_of)(const char *entry);
static int32_t unwatched_entries;

static int32_t *bucket_of(int32_t folder, uint32_t hash) {
    return &table.buckets[(hash + folder * 0x9E3779B9u) % (uint32_t)table.names.capacity];
}

static void link_name(int32_t index) {
    Name *name = &table.names.items[index];
    int32_t *bucket = bucket_of(name->folder, name->hash);
    name->next = *bucket;
    *bucket = index + 1;
}

static const Name *name_at(int32_t number) {
    return number ? &table.names.items[number - 1] : NULL;
}

static const Name *first_in_bucket(int32_t folder, uint32_t hash) {
    return table.buckets ? name_at(*bucket_of(folder, hash)) : NULL;
}

static void add_name(int32_t folder, const char *text) {
    uint32_t hash = hash_of(text);
    for (const Name *name = first_in_bucket(folder, hash); name; name = name_at(name->next)) {
        if (name->folder == folder && strcmp(name->text, text) == 0) {
            return;
        }
    }
    if (table.names.count == table.names.capacity) {
        BB_LIST_RESERVE(table.names, table.names.count + 1LL);
        bb_free(table.buckets);
        table.buckets = bb_allocate(table.names.capacity, sizeof *table.buckets);
        for (int32_t index = 0; index < table.names.count; index++) {
            link_name(index);
        }
    }
    *BB_LIST_ADD(table.names) = (Name){bb_duplicate(text, strlen(text) + 1, 1), hash, folder, 0};
    link_name(table.names.count - 1);
}

static void add_listed_name(const char *text, void *folder) {
    table.listed_names++;
    add_name(*(int32_t *)folder, text);
}

static void start_afresh(void) {
    bb_folders_stop_watching();
    for (int32_t index = 0; index < table.names.count; index++) {
        bb_free(table.names.items[index].text);
    }
    bb_free(table.names.items);
    bb_free(table.buckets);
    memset(&table, 0, sizeof table);
}

// Returns the number under which the table now has all of a folder's names, or -1.
static int32_t bring_up_to_date(const char *path) {
    if (!bb_folders_read_news(add_name) ||
        table.names.count > 2 * table.listed_names + SPARE_NAMES) {
        start_afresh();
    }
    int32_t folder = bb_folder_watch(path);
    if (folder >= MOST_FOLDERS) {
        start_afresh();
        return -1;
    }
    if (folder >= 0 && !table.is_listed[folder]) {
        table.is_listed[folder] = bb_folder_list(path, add_listed_name, &folder);
    }
    return folder;
}

static void visit_unwatched(const char *entry, void *context) {
    const FolderSearch *search = context;
    unwatched_entries += unwatched_entries < UNWATCHED_ENTRIES;
    search->visit(entry, search->context);
}

void folder_index_search(const char *path, const FolderSearch *search) {
    static BBLock lock; // loader threads resolve paths too
    bb_lock(&lock);
    hash_of = search->hash;
    int32_t folder = unwatched_entries < UNWATCHED_ENTRIES ? -1 : bring_up_to_date(path);
    if (folder < 0) {
        bb_folder_list(path, visit_unwatched, (void *)search);
    }
    int hashes = search->wanted[0] == search->wanted[1] ? 1 : 2;
    for (int index = 0; folder >= 0 && index < hashes; index++) {
        uint32_t hash = search->wanted[index];
        for (const Name *name = first_in_bucket(folder, hash); name; name = name_at(name->next)) {
            if (name->folder == folder && name->hash == hash) {
                search->visit(name->text, search->context);
            }
        }
    }
    bb_unlock(&lock);
}
