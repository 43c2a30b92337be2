#include "blitz/commands/files.h"

#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/paths.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Listing {
    BBString **names;
    int count, next;
} Listing;

static int rank(const char *name) {
    return strcmp(name, ".") == 0 ? 0 : strcmp(name, "..") == 0 ? 1 : 2;
}

// The order of NTFS, on which programs that number their levels or frames rely.
static int compare_entries(const struct dirent **first, const struct dirent **second) {
    const char *a = (*first)->d_name, *b = (*second)->d_name;
    if (rank(a) != rank(b)) {
        return rank(a) - rank(b);
    }
    int difference = bb_path_compare_names(a, b);
    return difference ? difference : strcmp(a, b);
}

BBDirHandle bb_ReadDir(BBString *dirname) {
    BBString *path = bb_path_resolve(dirname);
    struct dirent **entries;
    int count = scandir(path->bytes, &entries, NULL, compare_entries);
    if (count < 0) {
        bb_load_failed(BB_KIND_DIR, dirname->bytes,
                       errno == ENOENT ? "there is no such folder" : strerror(errno));
        bb_string_release(path);
        return 0;
    }
    Listing *listing = bb_allocate(1, sizeof *listing);
    *listing = (Listing){.names = bb_allocate(count, sizeof *listing->names), .count = count};
    for (int index = 0; index < count; index++) {
        listing->names[index] = bb_path_for_program(path->bytes, entries[index]->d_name);
        free(entries[index]);
    }
    free(entries);
    bb_string_release(path);
    return bb_handle_new(BB_KIND_DIR, listing);
}

void bb_CloseDir(BBDirHandle dir) {
    Listing *listing = bb_handle_to_free(dir, BB_KIND_DIR, __func__);
    if (listing) {
        bb_handle_free(dir);
        for (int index = listing->next; index < listing->count; index++) {
            bb_string_release(listing->names[index]);
        }
        bb_free(listing->names);
        bb_free(listing);
    }
}

BBString *bb_NextFile(BBDirHandle dir) {
    Listing *listing = bb_resolve(dir, BB_KIND_DIR, __func__);
    bool more = listing->next < listing->count;
    return more ? listing->names[listing->next++] : bb_string_from_c("");
}

BBString *bb_CurrentDir(void) {
    char folder[PATH_MAX];
    return getcwd(folder, sizeof folder) ? bb_path_of_folder(folder) : bb_string_from_c("");
}

// As in Blitz3D, a failure goes unreported.
static void act_on_folder(int (*act)(const char *path), const BBString *name) {
    BBString *path = bb_path_resolve(name);
    act(path->bytes);
    bb_string_release(path);
}

static int make_folder(const char *path) {
    return mkdir(path, ACCESSPERMS);
}

void bb_ChangeDir(BBString *dir) {
    act_on_folder(chdir, dir);
}

void bb_CreateDir(BBString *dir) {
    act_on_folder(make_folder, dir);
}

void bb_DeleteDir(BBString *dir) {
    act_on_folder(rmdir, dir);
}
