// Starts CPython inside the program. This is the only C that depends on Python's version.
#include <Python.h>

#include <osdefs.h>

#include "blitz/embedding.h"

static BBEmbedding given;

static void check(PyStatus status) {
    if (PyStatus_Exception(status)) {
        given.fail("Python (%s) did not start: %s", given.python,
                   status.err_msg ? status.err_msg : "it gave no reason");
    }
}

// cffi, and so wgpu and soundfile, cannot open a library whose path is not UTF-8. Python gets to
// know such a folder by an alias. The result is freed with PyMem_RawFree.
static wchar_t *folder_for_python(const char *path) {
    wchar_t *wide = Py_DecodeLocale(path, NULL);
    check(wide ? PyStatus_Ok() : PyStatus_NoMemory());
    wchar_t *letter = wide;
    for (; *letter && (sizeof *letter == 2 || !Py_UNICODE_IS_SURROGATE(*letter)); letter++) {
        *letter = *letter == L'/' ? SEP : *letter;
    }
    char alias[BB_NAME_SIZE];
    if (!*letter || !given.folder_alias(path, alias)) {
        return wide;
    }
    PyMem_RawFree(wide);
    return folder_for_python(alias);
}

// Python would search the folders above a bundle too, and split its home at a colon.
static void use_only(PyConfig *config, const char *home) {
    check(PyConfig_SetBytesString(config, &config->home, "/nonexistent"));
    config->site_import = 0;
    config->module_search_paths_set = 1;
    const char *folders[] = {"python", "python/lib-dynload", "packages"};
    for (size_t index = 0; index < sizeof folders / sizeof *folders; index++) {
        char path[2 * BB_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", home, folders[index]);
        wchar_t *wide = folder_for_python(path);
        check(PyWideStringList_Append(&config->module_search_paths, wide));
        PyMem_RawFree(wide);
    }
}

// Isolated: the player's PYTHONPATH and working folder have no say, and signals stay ours.
static void initialise(void) {
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    check(Py_PreInitialize(&preconfig));

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    check(PyConfig_SetBytesString(&config, &config.program_name, given.python));
    check(PyConfig_SetBytesString(&config, &config.executable, given.python));
    // A program's strings need not be UTF-8, and by default Python on Windows refuses those.
    check(PyConfig_SetString(&config, &config.filesystem_errors, L"surrogateescape"));
    if (given.is_bundled) {
        use_only(&config, given.python);
    }
    check(Py_InitializeFromConfig(&config));
    PyConfig_Clear(&config);
}

// It may name a file, whose name need not be UTF-8.
static const char *take_error_text(void) {
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    PyObject *text = PyObject_Str(error);
    PyObject *bytes = text ? PyUnicode_EncodeFSDefault(text) : NULL;
    return bytes ? PyBytes_AsString(bytes) : "it gave no reason";
}

static PyObject *call(const char *module, const char *function, PyObject *argument) {
    PyObject *imported = PyImport_ImportModule(module);
    PyObject *result = imported ? PyObject_CallMethod(imported, function, "(N)", argument) : NULL;
    if (!result) {
        given.fail("the Python host did not start: %s. Install blitzc again.", take_error_text());
    }
    Py_DECREF(imported);
    return result;
}

static PyObject *packages_folder(void) {
    char native_folder[2 * BB_PATH_SIZE];
    snprintf(native_folder, sizeof native_folder, "%s", given.native_folder);
    *strrchr(native_folder, '/') = '\0';
    wchar_t *wide = folder_for_python(native_folder);
    PyObject *folder = PyUnicode_FromWideChar(wide, -1);
    PyMem_RawFree(wide);
    return folder;
}

void bb_embed_python(const BBEmbedding *embedding) {
    given = *embedding;
    initialise();
    // An isolated Python would not see an installation made with pip's --user or --target.
    PyObject *packages = packages_folder();
    PyObject *search_path = PySys_GetObject("path");
    if (!PySequence_Contains(search_path, packages)) {
        PyList_Insert(search_path, 0, packages); // ahead of the system's, as it is for blitzc
    }
    Py_DECREF(call("site", "addsitedir", packages));
    Py_DECREF(call("importlib", "import_module", PyUnicode_FromString("blitzrt.boot")));
    // The program runs without the GIL, so that Python's threads run beside it.
    PyEval_SaveThread();
}
