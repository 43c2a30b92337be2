#include "blitz/commands/files.h"

#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/paths.h"
#include "blitz/platform/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Listing {
    BB_LIST(BBString *) names;
    int32_t next;
} Listing;

static int rank(const char *name) {
    return strcmp(name, ".") == 0 ? 0 : strcmp(name, "..") == 0 ? 1 : 2;
}

// The order of NTFS, on which programs that number their levels or frames rely.
static int compare_entries(const void *first, const void *second) {
    const char *a = (*(BBString *const *)first)->bytes, *b = (*(BBString *const *)second)->bytes;
    if (rank(a) != rank(b)) {
        return rank(a) - rank(b);
    }
    int difference = bb_path_compare_names(a, b);
    return difference ? difference : strcmp(a, b);
}

static void add_entry(const char *name, void *context) {
    Listing *listing = context;
    *BB_LIST_ADD(listing->names) = bb_string_from_c(name);
}

BBDirHandle bb_ReadDir(BBString *dirname) {
    BBString *path = bb_path_resolve(dirname);
    Listing listing = {0};
    if (!bb_folder_list(path->bytes, add_entry, &listing)) {
        bb_load_failed(BB_KIND_DIR, dirname->bytes,
                       errno == ENOENT ? "there is no such folder" : strerror(errno));
        bb_string_release(path);
        return 0;
    }
    BBString **names = listing.names.items;
    if (names) {
        qsort(names, listing.names.count, sizeof *names, compare_entries);
    }
    for (int32_t index = 0; index < listing.names.count; index++) {
        BBString *entry = names[index];
        names[index] = bb_path_for_program(path->bytes, entry->bytes);
        bb_string_release(entry);
    }
    bb_string_release(path);
    return bb_handle_new(BB_KIND_DIR, bb_duplicate(&listing, 1, sizeof listing));
}

void bb_CloseDir(BBDirHandle dir) {
    Listing *listing = bb_handle_to_free(dir, BB_KIND_DIR, __func__);
    if (listing) {
        bb_handle_free(dir);
        for (int index = listing->next; index < listing->names.count; index++) {
            bb_string_release(listing->names.items[index]);
        }
        bb_free(listing->names.items);
        bb_free(listing);
    }
}

BBString *bb_NextFile(BBDirHandle dir) {
    Listing *listing = bb_resolve(dir, BB_KIND_DIR, __func__);
    bool more = listing->next < listing->names.count;
    return more ? listing->names.items[listing->next++] : bb_string_from_c("");
}

BBString *bb_CurrentDir(void) {
    char *folder = bb_folder_current();
    BBString *path = folder ? bb_path_of_folder(folder) : bb_string_from_c("");
    free(folder);
    return path;
}

// As in Blitz3D, a failure goes unreported.
static void act_on_folder(bool (*act)(const char *path), const BBString *name) {
    BBString *path = bb_path_resolve(name);
    act(path->bytes);
    bb_string_release(path);
}

void bb_ChangeDir(BBString *dir) {
    act_on_folder(bb_folder_enter, dir);
}

void bb_CreateDir(BBString *dir) {
    act_on_folder(bb_folder_create, dir);
}

void bb_DeleteDir(BBString *dir) {
    act_on_folder(bb_folder_delete, dir);
}
