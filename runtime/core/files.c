#include "blitz/commands/files.h"

#include "blitz/commands/streams.h"
#include "blitz/memory.h"
#include "blitz/paths.h"
#include "blitz/program.h"
#include "stream.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    COPY_BUFFER = 1 << 16,
};

typedef struct File {
    BBStream stream;
    FILE *file;
    bool writing; // rather than reading, most recently
} File;

// A program cannot ask whether its file was written, so the user is told, once.
static void note_failed_write(void) {
    static bool noted;
    if (!noted && errno != EBADF) {
        noted = true;
        bb_note("a file could not be written in full: %s", strerror(errno));
    }
}

// A seek writes out what is buffered.
static bool seek(FILE *file, off_t offset, int origin) {
    bool moved = fseeko(file, offset, origin) == 0;
    if (!moved && ferror_unlocked(file)) {
        note_failed_write();
    }
    return moved;
}

// stdio wants a seek between reading and writing.
static FILE *turn(BBStream *stream, bool writing) {
    File *file = (File *)stream;
    if (file->writing != writing) {
        file->writing = writing;
        seek(file->file, 0, SEEK_CUR);
    }
    // The end is not final: another handle may have added to the file since.
    clearerr_unlocked(file->file);
    return file->file;
}

static int32_t read_file(BBStream *stream, void *bytes, int32_t count, bool one_line) {
    FILE *file = turn(stream, false);
    if (!one_line && count > 1) {
        return (int32_t)fread_unlocked(bytes, 1, count, file);
    }
    int32_t done = 0;
    for (int byte = 0; done < count && byte != '\n' && (byte = getc_unlocked(file)) != EOF;) {
        ((uint8_t *)bytes)[done++] = (uint8_t)byte;
    }
    return done;
}

static int32_t write_file(BBStream *stream, const void *bytes, int32_t count) {
    int32_t done = (int32_t)fwrite_unlocked(bytes, 1, count, turn(stream, true));
    if (done < count) {
        note_failed_write();
    }
    return done;
}

static int32_t count_rest(BBStream *stream) {
    FILE *file = turn(stream, false);
    struct stat status;
    off_t rest = fstat(fileno(file), &status) == 0 ? status.st_size - ftello(file) : 0;
    return rest < 0 ? 0 : rest > INT32_MAX ? INT32_MAX : (int32_t)rest;
}

static int32_t at_end(BBStream *stream) {
    FILE *file = turn(stream, false);
    return ungetc(getc_unlocked(file), file) == EOF;
}

static const BBStreamMethods file_methods = {read_file, write_file, count_rest, at_end};

static File *require_file(BBStreamHandle handle, const char *command) {
    BBStream *stream = bb_stream_require(handle, command);
    if (stream->methods != &file_methods) {
        bb_fail_in(command, "the stream is not a file");
    }
    return (File *)stream;
}

// All zeros if there is no such file.
static struct stat status_of(const BBString *name) {
    BBString *path = bb_path_resolve(name);
    struct stat status;
    bool found = stat(path->bytes, &status) == 0;
    bb_string_release(path);
    return found ? status : (struct stat){0};
}

static BBStreamHandle open_file(const BBString *name, const char *mode) {
    BBString *path = bb_path_resolve(name);
    FILE *opened = S_ISDIR(status_of(path).st_mode) ? NULL : fopen(path->bytes, mode);
    bb_string_release(path);
    if (!opened) {
        return 0;
    }
    File *file = bb_allocate(1, sizeof *file);
    *file = (File){.stream = {&file_methods}, .file = opened};
    return bb_handle_new(BB_KIND_STREAM, file);
}

BBStreamHandle bb_OpenFile(BBString *filename) {
    return open_file(filename, "r+e");
}

BBStreamHandle bb_ReadFile(BBString *filename) {
    return open_file(filename, "re");
}

BBStreamHandle bb_WriteFile(BBString *filename) {
    return open_file(filename, "we");
}

void bb_CloseFile(BBStreamHandle file_stream) {
    if (file_stream) {
        File *file = require_file(file_stream, __func__);
        bb_handle_free(file_stream);
        if (fclose(file->file) != 0) {
            note_failed_write();
        }
        bb_free(file);
    }
}

BBInt bb_FilePos(BBStreamHandle file_stream) {
    return (BBInt)ftello(require_file(file_stream, __func__)->file);
}

BBInt bb_SeekFile(BBStreamHandle file_stream, BBInt pos) {
    return seek(require_file(file_stream, __func__)->file, pos, SEEK_SET) ? pos : -1;
}

BBInt bb_FileSize(BBString *file) {
    struct stat status = status_of(file);
    return S_ISDIR(status.st_mode) ? 0 : (BBInt)status.st_size;
}

BBInt bb_FileType(BBString *file) {
    mode_t mode = status_of(file).st_mode;
    return S_ISDIR(mode) ? 2 : mode != 0;
}

void bb_CopyFile(BBString *file, BBString *to) {
    struct stat original = status_of(file), old_copy = status_of(to);
    bool same = original.st_dev == old_copy.st_dev && original.st_ino == old_copy.st_ino;
    BBStreamHandle source = S_ISREG(original.st_mode) && !same ? bb_ReadFile(file) : 0;
    BBStreamHandle target = source ? bb_WriteFile(to) : 0;
    if (target) {
        bb_CopyStream(source, target, COPY_BUFFER);
        if (!old_copy.st_mode) {
            fchmod(fileno(require_file(target, __func__)->file), original.st_mode & ACCESSPERMS);
        }
    }
    bb_CloseFile(source);
    bb_CloseFile(target);
}

void bb_DeleteFile(BBString *file) {
    BBString *path = bb_path_resolve(file);
    unlink(path->bytes);
    bb_string_release(path);
}
