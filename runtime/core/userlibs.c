#include "blitz/userlibs.h"

#include "blitz/bank.h"
#include "blitz/commands/system.h"
#include "blitz/encoding.h"
#include "blitz/handles.h"
#include "blitz/host.h"
#include "blitz/memory.h"
#include "blitz/paths.h"
#include "blitz/platform/files.h"
#include "blitz/platform/libraries.h"
#include "blitz/platform/process.h"
#include "blitz/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef BBInt DllFunction(const void *in, BBInt in_size, void *out, BBInt out_size);

// What CallDLL has looked up before; `function` is NULL if that failed.
typedef struct KnownCall {
    BBString *library, *symbol;
    DllFunction *function;
} KnownCall;

typedef enum Reach {
    OWN_FOLDERS,
    SYSTEM_TOO
} Reach;

// Why the latest search failed.
static char failure[4 * BB_PATH_SIZE];
// What was wrong with the first library for this system that it came upon, if any.
static char damage[2 * BB_PATH_SIZE];

static BB_PRINTF(1) void explain(const char *format, ...) {
    size_t length = strlen(failure);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure + length, sizeof failure - length, format, arguments);
    va_end(arguments);
}

static BBString *path_in_folder(const char *folder, const char *name) {
    char joined[3 * BB_PATH_SIZE];
    bool is_rooted = *name == '\\' || bb_path_root_length(name);
    snprintf(joined, sizeof joined, "%s%s%s", is_rooted ? "" : folder, is_rooted ? "" : "/", name);
    BBString *written = bb_string_from_c(joined), *path = bb_path_resolve(written);
    bb_string_release(written);
    return path;
}

static bool is_in_folder(const char *folder, const char *name) {
    BBString *path = path_in_folder(folder, name);
    bool exists = bb_file_status(path->bytes).kind != BB_FILE_MISSING;
    bb_string_release(path);
    return exists;
}

static void *open_in_folder(const char *folder, const char *name) {
    BBString *path = path_in_folder(folder, name);
    bool exists = bb_file_status(path->bytes).kind != BB_FILE_MISSING;
    void *library = exists ? bb_library_open(path->bytes, BB_LIBRARY_OWN) : NULL;
    if (!library) {
        const char *cause = exists ? bb_library_error() : path->bytes;
        explain("\n  %s", cause);
        if (!*damage && bb_library_is_native(path->bytes)) {
            snprintf(damage, sizeof damage, "%s", cause);
        }
    }
    bb_string_release(path);
    return library;
}

static void *search(const char *const *folders, const char *const *names, Reach reach) {
    void *library = NULL;
    for (const char *const *folder = folders; *folder; folder++) {
        for (const char *const *name = names; *name && !library; name++) {
            library = open_in_folder(*folder, *name);
        }
    }
    for (const char *const *name = names; reach == SYSTEM_TOO && *name && !library; name++) {
        library = bb_library_open(*name, BB_LIBRARY_OWN);
        explain("\n  %s among the system's libraries", *name);
    }
    return library;
}

static bool is_anywhere(const char *const *folders, const char *name) {
    while (*folders && !is_in_folder(*folders, name)) {
        folders++;
    }
    return *folders;
}

// "name.dll" and "name" stand for "name" or "libname", with this system's suffix.
static void *open_library(const char *written, const char *decls_folder, Reach reach) {
    char beside[BB_PATH_SIZE + sizeof "/userlibs"];
    snprintf(beside, sizeof beside, "%s/userlibs", bb_path_of_program());
    const char *folders[] = {bb_path_of_program(), beside, ".", "./userlibs", decls_folder, NULL};
    failure[0] = damage[0] = '\0';
    explain("cannot load the library \"%s\" from any of these places:", written);

    int length = (int)strlen(written);
    bool says_dll = length > 4 && bb_ascii_matches(written + length - 4, ".dll", 4);
    if (!says_dll && strstr(written, BB_LIBRARY_SUFFIX)) {
        return search(folders, (const char *[]){written, NULL}, reach);
    }
    length -= says_dll ? 4 : 0;
    int start = 0;
    for (int part;
         (part = (int)bb_path_part_length(written + start, length - start)) < length - start;) {
        start += part + 1;
    }
    char plain[BB_PATH_SIZE], prefixed[BB_PATH_SIZE], dll[BB_PATH_SIZE];
    snprintf(plain, BB_PATH_SIZE, "%.*s" BB_LIBRARY_SUFFIX, length, written);
    snprintf(prefixed, BB_PATH_SIZE, "%.*s" BB_LIBRARY_PREFIX "%.*s" BB_LIBRARY_SUFFIX, start,
             written, length - start, written + start);
    snprintf(dll, BB_PATH_SIZE, "%.*s.dll", length, written);
    void *library = search(folders, (const char *[]){plain, prefixed, NULL}, reach);

    // If there is a build for this system, the list says what is wrong with it.
    if (!library && strcmp(dll, plain) != 0 && (says_dll || is_anywhere(folders, dll)) &&
        !is_anywhere(folders, plain) && !is_anywhere(folders, prefixed)) {
        failure[0] = '\0';
        explain("\"%s\" is a Windows DLL, which cannot be loaded on %s. Put a build for %s, "
                "%s or %s, into the folder userlibs, or do without the call",
                dll, bb_system_name(), bb_system_name(), plain, prefixed);
    }
    return library;
}

static void *find_function(const char *library_name, const char *symbol, const char *decls_folder) {
    void *library = open_library(library_name, decls_folder, SYSTEM_TOO);
    if (!library) {
        return NULL;
    }
    // Windows compilers decorate "Name" as "_Name@8".
    const char *mark = strchr(symbol, '@');
    const char *start = symbol + (mark && symbol[0] == '_');
    BBString *plain = bb_string_new(start, (int32_t)strcspn(start, "@"));
    void *function = bb_library_function(library, plain->bytes);
    failure[0] = '\0';
    explain("the library \"%s\" has no function \"%s\"", library_name, plain->bytes);
    bb_string_release(plain);
    return function;
}

void *bb_userlib_function(const char *command, const char *library, const char *symbol,
                          const char *decls_folder) {
    if (!library[strspn(library, " ")]) {
        bb_fail_in(command, "its .decls file names no library, and the program does not define it");
    }
    void *function = find_function(library, symbol, decls_folder);
    if (!function) {
        bb_fail_in(command, "%s\nblitzc has no stand-in for %s of %s", failure, symbol, library);
    }
    return function;
}

BBInt bb_userlib_is_supplied(const char *library, const char *decls_folder) {
    bool is_open = open_library(library, decls_folder, OWN_FOLDERS);
    if (!is_open && *damage) {
        bb_fail("cannot load %s\nMend that library, or remove it to use the stand-ins for %s",
                damage, library);
    }
    return is_open;
}

void *bb_userlib_python_function(const char *command, const char *module, const char *name,
                                 const char *sigils, const char *decls_folder) {
    bb_find_userlib_function *find = bb_host_function("userlibs", "find_userlib_function");
    return find(command, module, name, sigils, decls_folder);
}

static BBBank bank_or_nothing(BBBankHandle bank, const char *command) {
    return bank ? *(BBBank *)bb_resolve(bank, BB_KIND_BANK, command) : (BBBank){0};
}

void *bb_userlib_bytes(BBBankHandle bank, const BBObject *object) {
    return object ? (void *)object->fields
                  : bank_or_nothing(bank, "a library function's argument").bytes;
}

BBInt bb_userlib_size(BBBankHandle bank, const BBObject *object) {
    if (!object || !object->fields) {
        return bank_or_nothing(bank, "a library function's argument").size;
    }
    int64_t size = 0;
    const BBField *field = object->type->fields, *end = field + object->type->field_count;
    for (; field < end && !BB_IS_COUNTED(field->kind); field++) {
        size = field->offset + bb_value_size(field->kind) * (field->vector_length ?: 1);
    }
    return (BBInt)size;
}

char *bb_userlib_text(const BBString *string) {
    return memcpy(bb_allocate(string->length + 1LL, 1), string->bytes, string->length);
}

BBString *bb_userlib_string(const char *result) {
    return bb_string_from_c(result ? result : "");
}

static DllFunction *find_dll_function(BBString *library, BBString *symbol) {
    static BB_LIST(KnownCall) known;
    for (const KnownCall *call = known.items; call < known.items + known.count; call++) {
        if (!bb_string_compare(call->library, library) &&
            !bb_string_compare(call->symbol, symbol)) {
            return call->function;
        }
    }
    DllFunction *function = find_function(library->bytes, symbol->bytes, NULL);
    if (!function) {
        bb_note("CallDLL: %s", failure);
    }
    *BB_LIST_ADD(known) =
        (KnownCall){bb_string_retain(library), bb_string_retain(symbol), function};
    return function;
}

BBInt bb_CallDLL(BBString *dll_name, BBString *func_name, BBBankHandle in_bank,
                 BBBankHandle out_bank) {
    BBBank in = bank_or_nothing(in_bank, __func__), out = bank_or_nothing(out_bank, __func__);
    DllFunction *function = find_dll_function(dll_name, func_name);
    return function ? function(in.bytes, in.size, out.bytes, out.size) : 0;
}
