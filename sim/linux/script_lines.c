// From Python's call stack to lines of the script. The functions are looked up
// in the running interpreter, so building needs no Python. They need 3.9 or
// later.
#include "checks/checks.h"
#include <dlfcn.h>
#include <pthread.h>

#define FUNCTIONS(X)                                                           \
    X(int, Py_IsInitialized, (void))                                           \
    X(void *, PyGILState_GetThisThreadState, (void))                           \
    X(int, PyGILState_Ensure, (void))                                          \
    X(void, PyGILState_Release, (int))                                         \
    X(void, PyErr_Fetch, (void **, void **, void **))                          \
    X(void, PyErr_Restore, (void *, void *, void *))                           \
    X(void, PyErr_Clear, (void))                                               \
    X(void *, PyThreadState_GetFrame, (void *))                                \
    X(int, PyFrame_GetLineNumber, (void *))                                    \
    X(void *, PyFrame_GetCode, (void *))                                       \
    X(void *, PyFrame_GetBack, (void *))                                       \
    X(void *, PyObject_GetAttrString, (void *, const char *))                  \
    X(void *, PyUnicode_EncodeFSDefault, (void *))                             \
    X(char *, PyBytes_AsString, (void *))                                      \
    X(void, Py_DecRef, (void *))

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration
#define DECLARE(result, name, parameters) static result(*name) parameters;
FUNCTIONS(DECLARE)

static bool has_them_all;

static void find_functions(void) {
    has_them_all = true;
#define FIND(result, name, parameters)                                         \
    has_them_all &= (*(void **)&(name) = dlsym(RTLD_DEFAULT, #name)) != NULL;
    FUNCTIONS(FIND)
}

bool is_python(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_functions);
    return has_them_all;
}

static bool is_library(const char *path) {
    static const char *const signs[] = {"/site-packages/", "/dist-packages/",
                                        "/lib/python3", "/lib64/python3",
                                        "/lib/cudasim/"};
    for (size_t i = 0; i < COUNT(signs); i++)
        if (strstr(path, signs[i]))
            return true;
    return starts_with(path, "<frozen");
}

// A trace outlives the frames that it was taken from.
static Spot *lasting_spot(const char *file, unsigned line) {
    static LIST(Spot *) spots;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    Spot *found = NULL;
    pthread_mutex_lock(&lock);
    EACH (spot, spots)
        if ((*spot)->line == line && same((*spot)->file, file))
            found = *spot;
    if (!found) {
        found = *PUSH(spots) = allocate(sizeof *found);
        *found = (Spot){strdup(file), line};
    }
    pthread_mutex_unlock(&lock);
    return found;
}

static void add_frame(Trace *trace, void *frame) {
    void *code = PyFrame_GetCode(frame);
    void *name = PyObject_GetAttrString(code, "co_filename");
    void *bytes = name ? PyUnicode_EncodeFSDefault(name) : NULL;
    const char *path = bytes ? PyBytes_AsString(bytes) : NULL;
    int line = PyFrame_GetLineNumber(frame);
    if (path && line > 0 && !is_library(path))
        trace->frames[trace->count++] = lasting_spot(path, line);
    PyErr_Clear();
    Py_DecRef(bytes);
    Py_DecRef(name);
    Py_DecRef(code);
}

static void add_frames(Trace *trace, void *thread) {
    void *frame = PyThreadState_GetFrame(thread);
    while (frame && trace->count < (int)COUNT(trace->frames)) {
        add_frame(trace, frame);
        void *caller = PyFrame_GetBack(frame);
        Py_DecRef(frame);
        frame = caller;
    }
    Py_DecRef(frame);
}

// Memory is often freed while an exception is on its way, which must be kept.
void trace_script(Trace *trace) {
    *trace = (Trace){.is_script = true};
    void *thread = Py_IsInitialized() ? PyGILState_GetThisThreadState() : NULL;
    if (!thread)
        return;
    int state = PyGILState_Ensure();
    void *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    add_frames(trace, thread);
    PyErr_Restore(type, value, traceback);
    PyGILState_Release(state);
}
