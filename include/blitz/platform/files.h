// What standard C lacks for files. A path here is the system's (see bb_path_resolve), with forward
// slashes on every system.
#ifndef BLITZ_PLATFORM_FILES_H
#define BLITZ_PLATFORM_FILES_H

#include "blitz/base.h"

#ifndef BB_CFFI

#include <stdio.h>

enum {
    BB_PATH_SIZE = 4096, // with the closing zero, as is the next
    BB_NAME_SIZE = 1024,
};

typedef enum BBFileKind {
    BB_FILE_MISSING,
    BB_FILE_REGULAR,
    BB_FILE_FOLDER,
    BB_FILE_SPECIAL, // a pipe, a device or the like
} BBFileKind;

typedef struct BBFileStatus {
    BBFileKind kind;
    int64_t size;
} BBFileStatus;

BBFileStatus bb_file_status(const char *path);
BBFileStatus bb_open_file_status(FILE *file);
// Even a link that leads nowhere does.
bool bb_path_exists(const char *path);
// How much of it is a root, such as "/" or "C:/"; 0 for a relative path.
size_t bb_path_root_length(const char *path);
bool bb_is_same_file(const char *path, const char *other);
// Returns the path of an existing file from the root, to be freed; or NULL.
char *bb_real_path(const char *path);

// `mode` is "r", "r+" or "w". The file is binary, and programs that this one starts do not get it.
FILE *bb_file_open(const char *path, const char *mode);
bool bb_file_seek(FILE *file, int64_t offset, int origin);
int64_t bb_file_position(FILE *file);
bool bb_file_resize(FILE *file, int64_t size);
void bb_file_delete(const char *path);
// Lets `to` be read, written and run by whoever may do so with `from`.
void bb_file_copy_permissions(const char *from, const char *to);

// Passes the name of each entry, "." and ".." too, in any order. False, with errno, if it cannot.
bool bb_folder_list(const char *path, void (*visit)(const char *name, void *context),
                    void *context);
// Returns the current folder, to be freed; or NULL if it is gone.
char *bb_folder_current(void);
// Gives another path to the folder, in ASCII, which holds until the process ends.
bool bb_folder_alias(const char *path, char alias[BB_NAME_SIZE]);
bool bb_folder_enter(const char *path);
bool bb_folder_create(const char *path);
bool bb_folder_delete(const char *path);

// Whether the system itself finds a name in any letter case, and with blanks and dots after it.
extern const bool bb_system_forgives_names;

bool bb_file_is_terminal(FILE *file);
// getc of stdin. What is typed comes as UTF-8.
int bb_read_input_byte(void);
// errno after a write has failed: EPIPE if the reader has gone.
int bb_write_error(void);

// fread, fwrite, getc and putc without their lock, for files that only the program's thread uses.
// bb_file_lock takes the lock itself, which one thread may do again.
#ifdef _WIN32
#define bb_file_read(bytes, count, file) _fread_nolock(bytes, 1, count, file)
#define bb_file_write(bytes, count, file) _fwrite_nolock(bytes, 1, count, file)
#define bb_file_read_byte _getc_nolock
#define bb_file_write_byte _putc_nolock
#define bb_file_clear_state clearerr
#define bb_file_lock _lock_file
#define bb_file_unlock _unlock_file
#else
#define bb_file_read(bytes, count, file) fread_unlocked(bytes, 1, count, file)
#define bb_file_write(bytes, count, file) fwrite_unlocked(bytes, 1, count, file)
#define bb_file_read_byte getc_unlocked
#define bb_file_write_byte putc_unlocked
#define bb_file_clear_state clearerr_unlocked
#define bb_file_lock flockfile
#define bb_file_unlock funlockfile
#endif

#endif

#endif
