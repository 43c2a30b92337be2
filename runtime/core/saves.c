#include "saves.h"

#include "blitz/platform/clock.h"
#include "blitz/reports.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE_BYTES = 1 << 14,
    LARGEST_KEPT = 64 << 20,
};

// A file that has been open for longer is no save, and one that has been left alone is not busy.
static const int64_t YOUTH = 20LL * BB_SECOND, PAUSE = BB_SECOND / 2;

struct Save {
    Save *next, **link;
    FILE *file;
    char *path;
    int64_t opened_at, written_at;
    int64_t position; // -1 if it has to be asked for
    bool has_failed;
    bool is_binary;   // something other than text has been written
    bool ends_a_line; // the latest write does
    // The older contents: NULL for a page that is still as it was, or until one is not.
    int64_t older_size, bytes_kept;
    char **older_pages;
};

static Save *open_saves;
static volatile int64_t busy_until;

static int64_t page_count(const Save *save) {
    return (save->older_size + PAGE_BYTES - 1) / PAGE_BYTES;
}

static size_t page_size(const Save *save, int64_t page) {
    int64_t rest = save->older_size - page * PAGE_BYTES;
    return rest < PAGE_BYTES ? rest : PAGE_BYTES;
}

static void forget_older(Save *save) {
    for (int64_t page = 0; save->older_pages && page < page_count(save); page++) {
        free(save->older_pages[page]);
    }
    free(save->older_pages);
    save->older_pages = NULL;
    save->older_size = 0;
}

static bool keep_page(Save *save, FILE *file, int64_t page) {
    size_t size = page_size(save, page);
    save->bytes_kept += size;
    char *bytes = save->older_pages[page] = save->bytes_kept > LARGEST_KEPT ? NULL : malloc(size);
    return bytes && bb_file_seek(file, page * PAGE_BYTES, SEEK_SET) &&
           fread(bytes, 1, size, file) == size;
}

// Returns whether it has moved the file's position.
static bool keep_older(Save *save, FILE *file, int64_t start, int64_t end) {
    bool has_read = false;
    for (int64_t page = start / PAGE_BYTES; page < page_count(save) && page * PAGE_BYTES < end;
         page++) {
        if (!save->older_pages) {
            save->older_pages = calloc(page_count(save), sizeof *save->older_pages);
        }
        if (!save->older_pages || !save->older_pages[page]) {
            has_read = true;
            if (!save->older_pages || !keep_page(save, file, page)) {
                forget_older(save);
            }
        }
    }
    return has_read;
}

static bool put_older_back(const Save *save, const char *path) {
    FILE *file = bb_file_open(path, "r+");
    if (!file) {
        return false;
    }
    bool done = bb_file_resize(file, save->older_size);
    for (int64_t page = 0; done && page < page_count(save); page++) {
        done = !save->older_pages[page] ||
               (bb_file_seek(file, page * PAGE_BYTES, SEEK_SET) &&
                fwrite(save->older_pages[page], page_size(save, page), 1, file) == 1);
    }
    return fclose(file) == 0 && done;
}

static void discard(Save *save) {
    forget_older(save);
    free(save->path);
    free(save);
}

static FILE *begin(const char *path, const char *mode, Save **result) {
    BBFileStatus older = bb_file_status(path);
    Save *save = older.kind <= BB_FILE_REGULAR ? calloc(1, sizeof *save) : NULL;
    bool empties = *mode == 'w';
    if (save && !(empties && older.size > LARGEST_KEPT)) {
        save->older_size = older.size;
    }
    FILE *file = save && save->older_size && empties ? bb_file_open(path, "r") : NULL;
    if (file) {
        keep_older(save, file, 0, older.size);
        fclose(file);
    }
    file = bb_file_open(path, mode);
    if (save && file && (save->path = bb_real_path(path))) {
        save->file = file;
        save->opened_at = bb_coarse_now();
        if (empties) {
            busy_until = (save->written_at = save->opened_at) + PAUSE;
        }
        if ((save->next = open_saves)) {
            open_saves->link = &save->next;
        }
        *(save->link = &open_saves) = save;
    } else if (save) {
        discard(save);
        save = NULL;
    }
    *result = save;
    return file;
}

FILE *save_create(const char *path, Save **save) {
    return begin(path, "w", save);
}

FILE *save_open(const char *path, Save **save) {
    return begin(path, "r+", save);
}

static bool is_young(const Save *save, int64_t now) {
    return now - save->opened_at < YOUTH;
}

static bool is_text(const uint8_t *bytes, int32_t count) {
    for (int32_t index = 0; index < count; index++) {
        if (bytes[index] < '\t') {
            return false;
        }
    }
    return true;
}

// As WriteLine does, or with a line feed of the program's own.
static void watch_for_lines(Save *save, const uint8_t *bytes, int32_t count) {
    save->is_binary = save->is_binary || !is_text(bytes, count);
    save->ends_a_line =
        bytes[count - 1] == '\n' && (!save->is_binary || (count == 2 && bytes[0] == '\r'));
}

void save_before_write(Save *save, const void *bytes, int32_t count) {
    if (!save || count <= 0) {
        return;
    }
    if (save->position < 0) {
        save->position = bb_file_position(save->file);
    }
    if (save->position < save->older_size &&
        keep_older(save, save->file, save->position, save->position + count)) {
        bb_file_seek(save->file, save->position, SEEK_SET);
    }
    save->position += count;
    watch_for_lines(save, bytes, count);
    save->written_at = bb_coarse_now();
    if (is_young(save, save->written_at)) {
        busy_until = save->written_at + PAUSE;
    }
}

void save_moved(Save *save) {
    if (save) {
        save->position = -1;
    }
}

void save_write_failed(Save *save) {
    if (save) {
        save->has_failed = true;
    }
}

static void undo(Save *save) {
    if (save->older_pages && put_older_back(save, save->path)) {
        bb_note("%s keeps its older contents", save->path);
    }
    forget_older(save);
}

void save_finish(Save *save) {
    if (!save) {
        return;
    }
    if ((*save->link = save->next)) {
        save->next->link = save->link;
    }
    if (save->has_failed) {
        undo(save);
    }
    if (save->written_at + PAUSE == busy_until) {
        int64_t latest = 0;
        for (const Save *other = open_saves; other; other = other->next) {
            if (other->written_at > latest && is_young(other, other->written_at)) {
                latest = other->written_at;
            }
        }
        busy_until = latest + PAUSE;
    }
    discard(save);
}

bool saves_in_progress(void) {
    return bb_coarse_now() < busy_until;
}

void saves_flush(void) {
    for (Save *save = open_saves; save; save = save->next) {
        if (fflush(save->file) != 0) {
            bb_output_failed();
            save->has_failed = true;
        }
        if (save->has_failed && is_young(save, bb_coarse_now())) {
            undo(save);
        }
    }
}

static bool copy_file(const char *from, const char *to) {
    FILE *source = bb_file_open(from, "r"), *target = source ? bb_file_open(to, "w") : NULL;
    bool done = target;
    if (target) {
        bb_file_copy_permissions(from, to);
        char bytes[PAGE_BYTES];
        for (size_t count; done && (count = fread(bytes, 1, sizeof bytes, source));) {
            done = fwrite(bytes, count, 1, target) == 1;
        }
        done = fclose(target) == 0 && done;
        if (!done) {
            bb_file_delete(to);
        }
    }
    if (source) {
        fclose(source);
    }
    return done;
}

// Lines of text may be a log, and a file that has been left alone may be whole, though not closed.
static bool keeps_what_was_written(const Save *save, int64_t now) {
    return save->ends_a_line || (now - save->written_at >= PAUSE &&
                                 bb_open_file_status(save->file).size >= save->older_size);
}

// Where there is room for only one, it is the older.
static void keep_both_versions(const Save *save, bool newer_stays) {
    char beside[BB_PATH_SIZE + sizeof ".unfinished"];
    snprintf(beside, sizeof beside, "%s.%s", save->path, newer_stays ? "previous" : "unfinished");
    if (copy_file(save->path, beside) && newer_stays && put_older_back(save, beside)) {
        bb_note("%s was still open; its older contents are in %s", save->path, beside);
    } else if (put_older_back(save, save->path)) {
        bb_note("%s was still being written, so it keeps its older contents", save->path);
    }
}

void saves_rescue(void) {
    int64_t now = bb_coarse_now();
    for (Save *save = open_saves; save; save = save->next) {
        if (save->older_pages && is_young(save, now)) {
            keep_both_versions(save, keeps_what_was_written(save, now));
        }
        forget_older(save);
    }
}
