#include "blitz/platform/files.h"

#include "wide.h"

#include <direct.h>
#include <errno.h>
#include <io.h>
#include <stdlib.h>

const bool bb_system_forgives_names = true;

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file));
}

static bool describe(HANDLE file, BY_HANDLE_FILE_INFORMATION *information) {
    return GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, information);
}

static BBFileStatus status_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION information;
    if (!describe(file, &information)) {
        return (BBFileStatus){BB_FILE_SPECIAL, 0};
    }
    if (information.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return (BBFileStatus){BB_FILE_FOLDER, 0};
    }
    return (BBFileStatus){BB_FILE_REGULAR,
                          (int64_t)information.nFileSizeHigh << 32 | information.nFileSizeLow};
}

// Folders too, and without keeping anyone else from the file.
static HANDLE open_to_ask(const char *path) {
    return CreateFileW(WIDE(path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

BBFileStatus bb_file_status(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return (BBFileStatus){0};
    }
    BBFileStatus status = status_of(file);
    CloseHandle(file);
    return status;
}

BBFileStatus bb_open_file_status(FILE *file) {
    return status_of(handle_of(file));
}

bool bb_path_exists(const char *path) {
    return GetFileAttributesW(WIDE(path)) != INVALID_FILE_ATTRIBUTES;
}

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

size_t bb_path_root_length(const char *path) {
    if (is_slash(path[0])) {
        return is_slash(path[1]) ? 2 : 1; // two begin the name of a server
    }
    return path[0] > 0 && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

// ReFS and some network drives give several files one index.
bool bb_is_same_file(const char *path, const char *other) {
    HANDLE files[] = {open_to_ask(path), open_to_ask(other)};
    BY_HANDLE_FILE_INFORMATION first, second;
    bool is_same = describe(files[0], &first) && describe(files[1], &second) &&
                   first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
                   first.nFileIndexHigh == second.nFileIndexHigh &&
                   first.nFileIndexLow == second.nFileIndexLow &&
                   first.nFileSizeLow == second.nFileSizeLow &&
                   CompareFileTime(&first.ftCreationTime, &second.ftCreationTime) == 0;
    for (int index = 0; index < 2; index++) {
        if (files[index] != INVALID_HANDLE_VALUE) { // closing that may stop a debugger
            CloseHandle(files[index]);
        }
    }
    return is_same;
}

char *bb_real_path(const char *path) {
    WidePath full;
    bool is_known = bb_path_exists(path) && _wfullpath(full.text, WIDE(path), BB_PATH_SIZE);
    return is_known ? narrow_path(full.text) : NULL;
}

FILE *bb_file_open(const char *path, const char *mode) {
    const wchar_t *wide = WIDE(path);
    if (!*wide) {
        errno = ENOENT;
        return NULL;
    }
    return _wfopen(wide, *mode == 'w' ? L"wbN" : mode[1] == '+' ? L"r+bN" : L"rbN");
}

bool bb_file_seek(FILE *file, int64_t offset, int origin) {
    // A seek that fails has dropped the buffer by then, and with it the position.
    return (origin != SEEK_SET || offset >= 0) && _fseeki64(file, offset, origin) == 0;
}

int64_t bb_file_position(FILE *file) {
    return _ftelli64(file);
}

bool bb_file_resize(FILE *file, int64_t size) {
    return fflush(file) == 0 && _chsize_s(_fileno(file), size) == 0;
}

void bb_file_delete(const char *path) {
    DeleteFileW(WIDE(path));
}

// A new file has the permissions of its folder.
void bb_file_copy_permissions(const char *from, const char *to) {
    (void)from, (void)to;
}

bool bb_folder_list(const char *path, void (*visit)(const char *name, void *context),
                    void *context) {
    if (bb_file_status(path).kind != BB_FILE_FOLDER) {
        errno = bb_path_exists(path) ? ENOTDIR : ENOENT;
        return false;
    }
    char pattern[BB_PATH_SIZE + sizeof "/*"];
    bool is_root = !path[bb_path_root_length(path)]; // "//*" would name a server
    snprintf(pattern, sizeof pattern, is_root ? "%s*" : "%s/*", path);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(WIDE(pattern), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        errno = EACCES;
        return GetLastError() == ERROR_FILE_NOT_FOUND; // an empty drive lacks even "."
    }
    do {
        char *name = narrow(entry.cFileName);
        visit(name, context);
        free(name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

char *bb_folder_current(void) {
    return bb_real_path(".");
}

// Every name is Unicode here, so none needs one.
bool bb_folder_alias(const char *path, char alias[BB_NAME_SIZE]) {
    (void)path, (void)alias;
    return false;
}

bool bb_folder_enter(const char *path) {
    return _wchdir(WIDE(path)) == 0;
}

bool bb_folder_create(const char *path) {
    return CreateDirectoryW(WIDE(path), NULL);
}

bool bb_folder_delete(const char *path) {
    return RemoveDirectoryW(WIDE(path));
}

bool bb_file_is_terminal(FILE *file) {
    return GetConsoleMode(handle_of(file), &(DWORD){0});
}

int bb_write_error(void) {
    return errno == EINVAL ? EPIPE : errno;
}
