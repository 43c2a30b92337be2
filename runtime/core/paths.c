#include "blitz/paths.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Path {
    char bytes[PATH_MAX + 2];
    size_t length;
    size_t missing_parts; // how many at its end do not exist
} Path;

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static void truncate_path(Path *path, size_t length) {
    path->length = length;
    path->bytes[length] = '\0';
}

static void append(Path *path, const char *text, size_t length) {
    memcpy(path->bytes + path->length, text, length);
    truncate_path(path, path->length + length);
}

// Windows drops the blanks and dots that end a name.
static size_t significant_length(const char *name, size_t length) {
    while (length > 0 && (name[length - 1] == ' ' || name[length - 1] == '.')) {
        length--;
    }
    return length;
}

// Appends the folder's entry that Windows would take `name` for. Of several it takes the first in
// byte order, so that the answer does not depend on the file system.
static bool append_match(Path *folder, const char *name, size_t length) {
    DIR *listing = opendir(folder->length ? folder->bytes : ".");
    if (!listing) {
        return false;
    }
    length = significant_length(name, length);
    char best[NAME_MAX + 1] = "";
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strlen(entry->d_name) == length && strncasecmp(entry->d_name, name, length) == 0 &&
            (!best[0] || strcmp(entry->d_name, best) < 0)) {
            strcpy(best, entry->d_name);
        }
    }
    closedir(listing);
    append(folder, best, strlen(best));
    return best[0] != '\0';
}

static void append_part(Path *path, const char *name, size_t length) {
    size_t folder_length = path->length;
    if (path->missing_parts == 0) {
        append(path, name, length);
        if (exists(path->bytes)) {
            return;
        }
        truncate_path(path, folder_length);
        if (append_match(path, name, length)) {
            return;
        }
    }
    append(path, name, length);
    path->missing_parts++;
}

// Windows takes "gone\.." away unseen, where POSIX would stumble over the missing folder.
static void drop_missing_part(Path *path) {
    const char *slash = memrchr(path->bytes, '/', path->length - 1);
    truncate_path(path, slash ? (size_t)(slash + 1 - path->bytes) : 0);
    path->missing_parts--;
}

static BBString *find(const BBString *written) {
    if (written->length == 0 || written->length >= PATH_MAX) {
        return bb_string_from_c(written->bytes); // which the system refuses
    }
    Path path = {.length = 0};
    const char *rest = written->bytes;
    while (*rest) {
        size_t length = strcspn(rest, "/\\");
        if (path.missing_parts && length == 2 && strncmp(rest, "..", 2) == 0) {
            drop_missing_part(&path);
        } else if (!path.missing_parts || length != 1 || *rest != '.') {
            if (length > 0) {
                append_part(&path, rest, length);
            }
            if (rest[length]) {
                append(&path, "/", 1);
            }
        }
        rest += length;
        rest += strspn(rest, "/\\");
    }
    return bb_string_from_c(path.length ? path.bytes : ".");
}

bool (*bb_path_wait)(const char *path);

BBString *bb_path_resolve(const BBString *written) {
    BBString *path = find(written);
    if (bb_path_wait && bb_path_wait(path->bytes)) {
        bb_string_release(path);
        return find(written); // which is there now, maybe in another letter case
    }
    return path;
}

BBString *bb_path_of_folder(const char *folder) {
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/') {
        length--;
    }
    BBString *path = bb_string_allocate((int64_t)length + 1);
    for (size_t index = 0; index < length; index++) {
        path->bytes[index] = folder[index] == '/' ? '\\' : folder[index];
    }
    path->bytes[length] = '\\';
    return path;
}

const char *bb_path_of_program(void) {
    static char executable[PATH_MAX];
    static const char *folder;
    if (!folder) {
        // blitzc starts a program under the name of its source.
        const char *suffix = strrchr(program_invocation_name, '.');
        bool from_source = suffix && strcasecmp(suffix, ".bb") == 0;
        bool known = realpath(from_source ? program_invocation_name : "/proc/self/exe", executable);
        folder = known ? dirname(executable) : ".";
    }
    return folder;
}
