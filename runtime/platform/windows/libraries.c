#include "blitz/platform/libraries.h"

#include "wide.h"

#include <stdlib.h>

static char failure[2 * BB_PATH_SIZE];

static WORD processor_of(const char *path) {
    FILE *file = bb_file_open(path, "r");
    if (!file) {
        return IMAGE_FILE_MACHINE_UNKNOWN;
    }
    IMAGE_DOS_HEADER start;
    IMAGE_NT_HEADERS32 header;
    bool is_read = fread(&start, sizeof start, 1, file) &&
                   bb_file_seek(file, start.e_lfanew, SEEK_SET) &&
                   fread(&header, sizeof header, 1, file);
    fclose(file);
    return is_read ? header.FileHeader.Machine : IMAGE_FILE_MACHINE_UNKNOWN;
}

static void explain(const char *path, DWORD error) {
    bool is_32_bit = processor_of(path) == IMAGE_FILE_MACHINE_I386;
    const char *cause = is_32_bit ? "it is a 32-bit DLL, and a 64-bit program needs a 64-bit one"
                        : error == ERROR_BAD_EXE_FORMAT
                            ? "it, or a DLL that it needs, is no 64-bit DLL"
                        : error != ERROR_MOD_NOT_FOUND ? "Windows cannot load it"
                        : bb_path_exists(path)         ? "a DLL that it needs is missing"
                                                       : "there is no such file";
    snprintf(failure, sizeof failure, "%s: %s (error %lu)", path, cause, error);
}

// Each DLL names those that it needs, so exporting means nothing here.
void *bb_library_open(const char *path, BBLibraryUse use) {
    (void)use;
    char *full = strpbrk(path, "/\\") ? bb_real_path(path) : NULL;
    DWORD search = full ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS : 0;
    HMODULE library = LoadLibraryExW(WIDE(full ? full : path), NULL, search);
    if (!library) {
        explain(path, GetLastError());
    }
    free(full);
    return library;
}

void *bb_library_function(void *library, const char *name) {
    snprintf(failure, sizeof failure, "there is no function %s", name);
    return (void *)GetProcAddress(library, name);
}

const char *bb_library_error(void) {
    return failure;
}

bool bb_library_is_native(const char *path) {
    return processor_of(path) == IMAGE_FILE_MACHINE_AMD64;
}

// The bundle's come before the system's, whose Visual C++ runtime may be too old.
bool bb_libraries_provide(const char *folder) {
    return AddDllDirectory(WIDE(folder));
}
