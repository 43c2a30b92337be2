#include "blitz/platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static BBFileStatus summary_of(const struct stat *status) {
    BBFileKind kind = S_ISREG(status->st_mode)   ? BB_FILE_REGULAR
                      : S_ISDIR(status->st_mode) ? BB_FILE_FOLDER
                                                 : BB_FILE_SPECIAL;
    return (BBFileStatus){kind, kind == BB_FILE_FOLDER ? 0 : status->st_size};
}

BBFileStatus bb_file_status(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? summary_of(&status) : (BBFileStatus){0};
}

BBFileStatus bb_open_file_status(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? summary_of(&status) : (BBFileStatus){0};
}

bool bb_path_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

size_t bb_path_root_length(const char *path) {
    return path[0] == '/';
}

bool bb_is_same_file(const char *path, const char *other) {
    struct stat first, second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *bb_real_path(const char *path) {
    return realpath(path, NULL);
}

FILE *bb_file_open(const char *path, const char *mode) {
    char closing_on_exec[4];
    snprintf(closing_on_exec, sizeof closing_on_exec, "%se", mode);
    return fopen(path, closing_on_exec);
}

bool bb_file_seek(FILE *file, int64_t offset, int origin) {
    return fseeko(file, offset, origin) == 0;
}

int64_t bb_file_position(FILE *file) {
    return ftello(file);
}

bool bb_file_resize(FILE *file, int64_t size) {
    return fflush(file) == 0 && ftruncate(fileno(file), size) == 0;
}

void bb_file_delete(const char *path) {
    unlink(path);
}

void bb_file_copy_permissions(const char *from, const char *to) {
    struct stat status;
    if (stat(from, &status) == 0) {
        chmod(to, status.st_mode & ACCESSPERMS);
    }
}

bool bb_folder_list(const char *path, void (*visit)(const char *name, void *context),
                    void *context) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        visit(entry->d_name, context);
    }
    closedir(folder);
    return true;
}

char *bb_folder_current(void) {
    return getcwd(NULL, 0);
}

bool bb_folder_alias(const char *path, char alias[BB_NAME_SIZE]) {
    int descriptor = open(path, O_PATH | O_CLOEXEC);
    snprintf(alias, BB_NAME_SIZE, "/proc/self/fd/%d", descriptor);
    return descriptor >= 0;
}

bool bb_folder_enter(const char *path) {
    return chdir(path) == 0;
}

bool bb_folder_create(const char *path) {
    return mkdir(path, ACCESSPERMS) == 0;
}

bool bb_folder_delete(const char *path) {
    return rmdir(path) == 0;
}

const bool bb_system_forgives_names = false;

bool bb_file_is_terminal(FILE *file) {
    return isatty(fileno(file));
}

int bb_read_input_byte(void) {
    return bb_file_read_byte(stdin);
}

int bb_write_error(void) {
    return errno;
}
