// Starts CPython inside the program. This is the only C that depends on Python's version.
#include <Python.h>

#include "blitz/program.h"

#include <fcntl.h>
#include <libgen.h>
#include <malloc.h>
#include <signal.h>

void bb_embed_python(void);

static void check(PyStatus status) {
    if (PyStatus_Exception(status)) {
        bb_fail("Python (%s) did not start: %s", bb_installation.python,
                status.err_msg ? status.err_msg : "it gave no reason");
    }
}

// cffi, and so wgpu and soundfile, cannot open a library whose path is not UTF-8. Python gets to
// know such a folder by a descriptor, which stays open. The result is freed with PyMem_RawFree.
static wchar_t *folder_for_python(const char *path) {
    wchar_t *wide = Py_DecodeLocale(path, NULL);
    check(wide ? PyStatus_Ok() : PyStatus_NoMemory());
    const wchar_t *letter = wide;
    while (*letter && !Py_UNICODE_IS_SURROGATE(*letter)) {
        letter++;
    }
    int descriptor = *letter ? open(path, O_PATH | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return wide;
    }
    PyMem_RawFree(wide);
    char alias[32];
    snprintf(alias, sizeof alias, "/proc/self/fd/%d", descriptor);
    return folder_for_python(alias);
}

// Python would search the folders above a bundle too, and split its home at a colon.
static void use_only(PyConfig *config, const char *home) {
    check(PyConfig_SetBytesString(config, &config->home, "/nonexistent"));
    config->site_import = 0;
    config->module_search_paths_set = 1;
    const char *folders[] = {"python", "python/lib-dynload", "packages"};
    for (size_t index = 0; index < sizeof folders / sizeof *folders; index++) {
        char path[2 * PATH_MAX];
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
    const char *python = bb_installed_path(bb_installation.python);
    check(PyConfig_SetBytesString(&config, &config.program_name, python));
    check(PyConfig_SetBytesString(&config, &config.executable, python));
    if (*bb_installation.bundled_libraries) {
        use_only(&config, python);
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
        bb_fail("the Python host did not start: %s. Install blitzc again.", take_error_text());
    }
    Py_DECREF(imported);
    return result;
}

static PyObject *packages_folder(void) {
    char native_folder[2 * PATH_MAX];
    snprintf(native_folder, sizeof native_folder, "%s",
             bb_installed_path(bb_installation.native_folder));
    wchar_t *wide = folder_for_python(dirname(native_folder));
    PyObject *folder = PyUnicode_FromWideChar(wide, -1);
    PyMem_RawFree(wide);
    return folder;
}

// Loading a picture takes and frees some megabytes. Left alone, malloc would hand them back to the
// system each time, and faulting them in again takes longer than decoding most formats.
static void keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

// All of ours runs on any x86-64. The builds of numpy need SSE4.2 since 2.4, and crash without it.
#ifdef __x86_64__
static void blame_the_processor(int number) {
    (void)number;
    static const char text[] = "error: this processor lacks SSE4.2, which numpy needs\n"
                               "Build the program again after: pip install 'numpy<2.4'\n";
    ssize_t written = write(STDERR_FILENO, text, sizeof text - 1);
    (void)written;
    _exit(1);
}
#endif

void bb_embed_python(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("sse4.2")) {
        signal(SIGILL, blame_the_processor);
    }
#endif
    keep_freed_memory();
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
