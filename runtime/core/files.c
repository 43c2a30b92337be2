#include "blitz/commands/files.h"

#include "blitz/commands/streams.h"
#include "blitz/interrupts.h"
#include "blitz/memory.h"
#include "blitz/paths.h"
#include "blitz/program.h"
#include "blitz/userlibs.h"
#include "saves.h"
#include "stream.h"

#include <errno.h>
#include <string.h>

enum {
    COPY_BUFFER = 1 << 16,
};

typedef struct File {
    BBStream stream;
    FILE *file;
    Save *save;   // or NULL
    bool writing; // rather than reading, most recently
} File;

// A program cannot ask whether its file was written, so the user is told, once.
static void note_failed_write(File *file) {
    static bool noted;
    if (errno == EBADF) { // it was opened by ReadFile
        return;
    }
    save_write_failed(file->save);
    if (!noted) {
        noted = true;
        bb_note("a file could not be written in full: %s", strerror(errno));
    }
}

// A seek writes out what is buffered.
static bool seek(File *file, int64_t offset, int origin) {
    save_moved(file->save);
    bb_file_clear_state(file->file); // a refused read is no failure to write
    bool moved = bb_file_seek(file->file, offset, origin);
    if (!moved && ferror(file->file)) {
        note_failed_write(file);
    }
    return moved;
}

// stdio wants a seek between reading and writing.
static FILE *turn(BBStream *stream, bool writing) {
    File *file = (File *)stream;
    if (file->writing != writing) {
        file->writing = writing;
        seek(file, 0, SEEK_CUR);
    }
    // The end is not final: another handle may have added to the file since.
    bb_file_clear_state(file->file);
    return file->file;
}

static int32_t read_file(BBStream *stream, void *bytes, int32_t count, bool one_line) {
    FILE *file = turn(stream, false);
    if (!one_line && count > 1) {
        return (int32_t)bb_file_read(bytes, count, file);
    }
    int32_t done = 0;
    for (int byte = 0; done < count && byte != '\n' && (byte = bb_file_read_byte(file)) != EOF;) {
        ((uint8_t *)bytes)[done++] = (uint8_t)byte;
    }
    return done;
}

static int32_t write_file(BBStream *stream, const void *bytes, int32_t count) {
    File *file = (File *)stream;
    turn(stream, true);
    save_before_write(file->save, bytes, count);
    int32_t done = (int32_t)bb_file_write(bytes, count, file->file);
    if (done < count) {
        note_failed_write(file);
    }
    return done;
}

static int32_t count_rest(BBStream *stream) {
    FILE *file = turn(stream, false);
    int64_t rest = bb_open_file_status(file).size - bb_file_position(file);
    return rest < 0 ? 0 : rest > INT32_MAX ? INT32_MAX : (int32_t)rest;
}

static int32_t at_end(BBStream *stream) {
    FILE *file = turn(stream, false);
    return ungetc(bb_file_read_byte(file), file) == EOF;
}

static const BBStreamMethods file_methods = {read_file, write_file, count_rest, at_end};

static File *require_file(BBStreamHandle handle, const char *command) {
    BBStream *stream = bb_stream_require(handle, command);
    if (stream->methods != &file_methods) {
        bb_fail_in(command, "the stream is not a file");
    }
    return (File *)stream;
}

bool bb_userlib_flush(BBStreamHandle handle) {
    BBStream *stream = bb_handle_find(handle, BB_KIND_STREAM);
    return stream && stream->methods == &file_methods && seek((File *)stream, 0, SEEK_CUR);
}

static BBFileStatus status_of(const BBString *name) {
    BBString *path = bb_path_resolve(name);
    BBFileStatus status = bb_file_status(path->bytes);
    bb_string_release(path);
    return status;
}

static FILE *open_to_read(const char *path, Save **save) {
    *save = NULL;
    return bb_file_open(path, "r");
}

static BBStreamHandle open_file(const BBString *name, FILE *(*open)(const char *, Save **)) {
    bb_interrupts_check_before_file();
    BBString *path = bb_path_resolve(name);
    File file = {.stream = {&file_methods}};
    bool is_folder = bb_file_status(path->bytes).kind == BB_FILE_FOLDER;
    file.file = is_folder ? NULL : open(path->bytes, &file.save);
    int cause = is_folder ? EISDIR : errno;
    bb_string_release(path);
    if (!file.file) {
        bb_load_failed(BB_KIND_STREAM, name->bytes,
                       cause == ENOENT ? "there is no such file" : strerror(cause));
        return 0;
    }
    return bb_handle_new(BB_KIND_STREAM, bb_duplicate(&file, 1, sizeof file));
}

BBStreamHandle bb_OpenFile(BBString *filename) {
    return open_file(filename, save_open);
}

BBStreamHandle bb_ReadFile(BBString *filename) {
    return open_file(filename, open_to_read);
}

BBStreamHandle bb_WriteFile(BBString *filename) {
    return open_file(filename, save_create);
}

void bb_CloseFile(BBStreamHandle file_stream) {
    if (file_stream) {
        File *file = require_file(file_stream, __func__);
        bb_handle_free(file_stream);
        if (fclose(file->file) != 0) {
            note_failed_write(file);
        }
        save_finish(file->save);
        bb_free(file);
    }
}

BBInt bb_FilePos(BBStreamHandle file_stream) {
    return (BBInt)bb_file_position(require_file(file_stream, __func__)->file);
}

BBInt bb_SeekFile(BBStreamHandle file_stream, BBInt pos) {
    return seek(require_file(file_stream, __func__), pos, SEEK_SET) ? pos : -1;
}

BBInt bb_FileSize(BBString *file) {
    return (BBInt)status_of(file).size;
}

BBInt bb_FileType(BBString *file) {
    BBFileKind kind = status_of(file).kind;
    return kind == BB_FILE_FOLDER ? 2 : kind != BB_FILE_MISSING;
}

void bb_CopyFile(BBString *file, BBString *to) {
    BBString *original = bb_path_resolve(file), *copy = bb_path_resolve(to);
    bool is_new = bb_file_status(copy->bytes).kind == BB_FILE_MISSING;
    bool can_copy = bb_file_status(original->bytes).kind == BB_FILE_REGULAR &&
                    !bb_is_same_file(original->bytes, copy->bytes);
    BBStreamHandle source = can_copy ? bb_ReadFile(file) : 0;
    BBStreamHandle target = source ? bb_WriteFile(to) : 0;
    if (target) {
        if (is_new) {
            bb_file_copy_permissions(original->bytes, copy->bytes);
        }
        bb_CopyStream(source, target, COPY_BUFFER);
    }
    bb_CloseFile(source);
    bb_CloseFile(target);
    bb_string_release(original);
    bb_string_release(copy);
}

void bb_DeleteFile(BBString *file) {
    bb_interrupts_check_before_file();
    BBString *path = bb_path_resolve(file);
    bb_file_delete(path->bytes);
    bb_string_release(path);
}
