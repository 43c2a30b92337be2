#include "blitz/paths.h"

#include "blitz/arithmetic.h"
#include "blitz/encoding.h"
#include "blitz/memory.h"
#include "blitz/platform/files.h"
#include "blitz/platform/process.h"
#include "blitz/platform/text.h"
#include "blitz/program.h"
#include "folder_index.h"

#include <stdlib.h>
#include <string.h>

typedef struct Path {
    char bytes[BB_LONGEST_CHARACTER * BB_PATH_SIZE + 2];
    size_t length;
    size_t missing_parts; // how many at its end do not exist
} Path;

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

// Takes the first character off a name. No letter beyond ASCII has its capital within it.
static int32_t take_capital(const char **name) {
    uint8_t first = **name;
    if (first < 0x80) {
        *name += first != '\0';
        return first >= 'a' && first <= 'z' ? first - 'a' + 'A' : first;
    }
    BBCharacter character = bb_utf8_character_at(*name, strnlen(*name, BB_LONGEST_CHARACTER));
    *name += character.length;
    if (!character.valid) {
        return 0xDC00 + first; // which is no character's code
    }
    int32_t capital = bb_unicode_upper(character.code);
    return capital < 0x80 ? character.code : capital;
}

int bb_path_compare_names(const char *left, const char *right) {
    int difference = 0;
    while (!difference && (*left || *right)) {
        difference = take_capital(&left) - take_capital(&right);
    }
    return difference;
}

// What a part of a path may be called on the disk.
typedef struct Spellings {
    BBString *written, *converted;
    bool is_ascii, is_utf8; // as it is written
} Spellings;

static Spellings spellings_of(const char *name, size_t length) {
    Spellings spellings = {
        .written = bb_string_new(name, (int32_t)length),
        .is_ascii = bb_is_ascii(name, length),
        .is_utf8 = bb_is_utf8(name, length),
    };
    spellings.converted = spellings.is_utf8 ? bb_string_to_utf8(spellings.written)
                                            : bb_string_to_system(name, length);
    return spellings;
}

static bool is_spelled(const char *entry, const Spellings *name) {
    if (name->is_ascii) {
        return bb_ascii_matches(entry, name->written->bytes, SIZE_MAX);
    }
    size_t length = strlen(entry);
    // An old archive leaves names in the program's encoding.
    BBString *utf8 = bb_is_utf8(entry, length) ? NULL : bb_string_to_system(entry, length);
    bool same = bb_path_compare_names(utf8 ? utf8->bytes : entry, name->converted->bytes) == 0 ||
                (name->is_utf8 && bb_path_compare_names(entry, name->written->bytes) == 0);
    bb_string_release(utf8);
    return same;
}

static uint32_t hash_in_any_case(const char *name) {
    uint32_t hash = 2166136261; // FNV-1a
    while (*name) {
        hash = (hash ^ take_capital(&name)) * 16777619;
    }
    return hash ^ hash >> 16;
}

static uint32_t hash_entry(const char *entry) {
    size_t length = strlen(entry);
    BBString *utf8 = bb_is_utf8(entry, length) ? NULL : bb_string_to_system(entry, length);
    uint32_t hash = hash_in_any_case(utf8 ? utf8->bytes : entry);
    bb_string_release(utf8);
    return hash;
}

static bool append_existing(Path *folder, const char *name, size_t length) {
    size_t folder_length = folder->length;
    append(folder, name, length);
    if (bb_path_exists(folder->bytes)) {
        return true;
    }
    truncate_path(folder, folder_length);
    return false;
}

typedef struct Search {
    Path *folder;
    const Spellings *name;
    char best[BB_NAME_SIZE];
} Search;

// Of several entries the first in byte order wins, so that the answer does not depend on the file
// system.
static void consider_entry(const char *entry, void *context) {
    Search *search = context;
    size_t folder_length = search->folder->length;
    if (is_spelled(entry, search->name) && (!search->best[0] || strcmp(entry, search->best) < 0) &&
        append_existing(search->folder, entry, strlen(entry))) {
        truncate_path(search->folder, folder_length);
        snprintf(search->best, sizeof search->best, "%s", entry);
    }
}

static bool append_in_any_case(Path *folder, const Spellings *name) {
    Search search = {folder, name, ""};
    FolderSearch by_hash = {
        .hash = hash_entry,
        .wanted = {hash_in_any_case(name->converted->bytes),
                   hash_in_any_case(name->written->bytes)},
        .visit = consider_entry,
        .context = &search,
    };
    folder_index_search(folder->length ? folder->bytes : ".", &by_hash);
    append(folder, search.best, strlen(search.best));
    return search.best[0] != '\0';
}

// Appends the folder's entry that Windows would take `name` for.
static bool append_match(Path *folder, const char *name, size_t length) {
    if (!bb_is_ascii(name, length)) {
        BBString *converted = bb_string_to_system(name, length);
        bool found = append_existing(folder, converted->bytes, converted->length);
        bb_string_release(converted);
        if (found) {
            return true;
        }
    } else if (bb_system_forgives_names) {
        return false;
    }
    Spellings spellings = spellings_of(name, significant_length(name, length));
    bool found = append_in_any_case(folder, &spellings);
    bb_string_release(spellings.written);
    bb_string_release(spellings.converted);
    return found;
}

// Appends the first part of `rest`, and returns how many of its bytes that was.
static size_t append_part(Path *path, const char *rest) {
    size_t length = strcspn(rest, "/\\");
    if (length == 0 || (!path->missing_parts && append_existing(path, rest, length))) {
        return length;
    }
    length = bb_path_part_length(rest, strlen(rest));
    if (path->missing_parts || !append_match(path, rest, length)) {
        BBString *name = bb_string_to_system(rest, length);
        append(path, name->bytes, name->length);
        bb_string_release(name);
        path->missing_parts++;
    }
    return length;
}

// Windows takes "gone\.." away unseen, where POSIX would stumble over the missing folder.
static void drop_missing_part(Path *path) {
    truncate_path(path, path->length - 1);
    const char *slash = strrchr(path->bytes, '/');
    truncate_path(path, slash ? (size_t)(slash + 1 - path->bytes) : 0);
    path->missing_parts--;
}

static BBString *find(const BBString *written) {
    if (written->length == 0 || written->length >= BB_PATH_SIZE) {
        return bb_string_from_c(written->bytes); // which the system refuses
    }
    Path path;
    path.missing_parts = 0;
    truncate_path(&path, 0);
    const char *rest = written->bytes;
    for (size_t root = bb_path_root_length(rest); root; root--, rest++) {
        append(&path, *rest == '\\' ? "/" : rest, 1);
    }
    rest += path.length ? strspn(rest, "/\\") : 0;
    while (*rest) {
        size_t length = strcspn(rest, "/\\");
        if (path.missing_parts && length == 2 && strncmp(rest, "..", 2) == 0) {
            drop_missing_part(&path);
        } else if (!path.missing_parts || length != 1 || *rest != '.') {
            length = append_part(&path, rest);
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

// Whether a part's converted name would lead to another file, which has just those bytes.
static bool is_taken(const char *folder, const char *path, const char *part, const BBString *name) {
    char other[BB_PATH_SIZE];
    int length = snprintf(other, sizeof other, "%s/%.*s%s", bb_path_root_length(path) ? "" : folder,
                          (int)(part - path), path, name->bytes);
    return length < BB_PATH_SIZE && bb_path_exists(other);
}

// Without a declared encoding, the program's strings reach the disk as they are if they are UTF-8.
static bool would_not_come_back(const BBString *name) {
    return !bb_encoding_is_declared() &&
           (bb_holds_undeclared_utf8 || bb_is_utf8(name->bytes, name->length));
}

BBString *bb_path_for_program(const char *folder, const char *path) {
    BBString *result = bb_string_from_c("");
    for (const char *part = path; *part;) {
        size_t length = *part == '/' ? 1 : strcspn(part, "/");
        BBString *name = bb_string_from_system(part, length);
        bool changed = (size_t)name->length != length || memcmp(name->bytes, part, length) != 0;
        if (changed && (would_not_come_back(name) || is_taken(folder, path, part, name))) {
            bb_string_release(name);
            name = bb_string_new(part, (int32_t)length);
        }
        result = bb_string_join(NULL, (BBString *[]){result, name}, 2, 0x3);
        part += length;
    }
    return result;
}

BBString *bb_path_of_folder(const char *folder) {
    BBString *converted = bb_path_for_program(".", folder);
    int32_t length = converted->length;
    while (length > 0 && converted->bytes[length - 1] == '/') {
        length--;
    }
    BBString *path = bb_string_allocate(length + 1LL);
    for (int32_t index = 0; index < length; index++) {
        path->bytes[index] = converted->bytes[index] == '/' ? '\\' : converted->bytes[index];
    }
    path->bytes[length] = '\\';
    bb_string_release(converted);
    return path;
}

const char *bb_program_file(void) {
    static const char *path;
    if (!path) {
        // blitzc starts a program under the name of its source.
        const char *name = bb_process_name(), *suffix = strrchr(name, '.');
        bool from_source = suffix && bb_ascii_matches(suffix, ".bb", SIZE_MAX);
        path = from_source ? bb_real_path(name) : bb_process_executable();
        path = path ? path : "./program";
    }
    return path;
}

const char *bb_path_of_program(void) {
    static const char *folder;
    if (!folder) {
        const char *file = bb_program_file();
        size_t length = strrchr(file, '/') - file, root = bb_path_root_length(file);
        folder = bb_string_new(file, MAX(length, root))->bytes;
    }
    return folder;
}

const char *bb_path_from(const char *folder, const char *path) {
    if (bb_path_root_length(path)) {
        return bb_duplicate(path, strlen(path) + 1, 1);
    }
    char *joined = bb_allocate(strlen(folder) + strlen(path) + 2, 1);
    sprintf(joined, "%s/%s", folder, path);
    return joined;
}
