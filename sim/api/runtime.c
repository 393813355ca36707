// Starting, stopping, the lock, handles, and how calls fail.
#include "api/ends.h"
#include "host/resources.h"
#include <ctype.h>

Device devices[MAX_DEVICES];
int device_count;
unsigned host_threads;
Mode mode;
const Observer *observer;
_Thread_local int current_device;
_Thread_local const char *current_call;
_Thread_local bool call_is_drivers;
bool runtime_is_used;

static _Thread_local cudaError_t last_error;
static _Thread_local int depth;
static _Thread_local Trace trace;
static unsigned told_count;

static long setting(const char *name, long usual, long most) {
    const char *text = getenv(name);
    long value = text ? strtol(text, NULL, 10) : 0;
    return value < 1 ? usual : value < most ? value : most;
}

static void finish_if_idle(void) {
    if (try_lock_api()) {
        run_unawaited();
        unlock_api();
    }
}

static const char *variable_name(uint64_t address) {
    const Symbol *symbol = variable_around(address);
    return symbol ? symbol->name : NULL;
}

// A program that gives up early cannot be blamed for what it leaves.
static void stop(int status) {
    ENTER();
    finish_at_exit();
    checks_finish();
    report_short_copies(status != 0);
    if (status == 0 && getenv(ENV_LEAKS))
        report_leaks();
}

static void start(void) {
    int chosen = word_index("run check profile",
                            getenv(ENV_MODE) ? getenv(ENV_MODE) : "");
    mode = chosen < 0 ? MODE_RUN : (Mode)chosen;
    device_count = (int)setting(ENV_DEVICES, 1, MAX_DEVICES);
    host_threads = setting(ENV_THREADS, core_count(), MAX_THREADS);
    for (int i = 0; i < device_count; i++)
        reset_limits(&devices[i]);
    observer = checks_start(mode);
    runtime_calls =
        (RuntimeCalls){finish_if_idle, stop, waiting_rival, variable_name};
    watch_program();
}

static bool belongs_to(const char *prefix, const char *name) {
    return starts_with(name, prefix) &&
           isupper((unsigned char)name[strlen(prefix)]);
}

// Calls of the runtime come from compiled code, which has lines of its own.
// While a script is traced, Python may free device memory, and so come here
// again.
static void begin_trace(const char *name) {
    Trace begun = {0};
    if (is_python() && !belongs_to("cuda", name))
        trace_script(&begun);
    trace = begun;
}

int enter_api(const char *name) {
    if (depth == 0)
        begin_trace(name);
    lock_api();
    if (depth++ == 0) {
        current_call = name;
        call_is_drivers = belongs_to("cu", name);
        runtime_is_used |= belongs_to("cuda", name);
    }
    if (!observer)
        start();
    return depth;
}

void leave_api(UNUSED const int *unused) {
    if (--depth == 0 && mode == MODE_CHECK)
        watch_waiting_tasks();
    unlock_api();
}

const Trace *call_trace(void) {
    if (!trace.count && !trace.is_script)
        trace_here(&trace);
    return &trace;
}

void use_trace(const Trace *given) {
    trace = *given;
}

// The driver's errors have the runtime's numbers, but it lacks some of the
// finer ones.
static cudaError_t as_returned(cudaError_t error) {
    return call_is_drivers && !driver_error_name((int)error)
               ? cudaErrorInvalidValue
               : error;
}

static const char *error_name(cudaError_t error) {
    return call_is_drivers ? driver_error_name((int)as_returned(error))
                           : cudaGetErrorName(error);
}

cudaError_t quietly_fail(cudaError_t error) {
    if (error != cudaSuccess && !call_is_drivers)
        last_error = error;
    return as_returned(error);
}

// The kernel's own report was the explanation.
cudaError_t sticky_error(void) {
    return quietly_fail(devices[current_device].sticky_error);
}

static void tell(Severity severity, const char *opening, const char *format,
                 va_list arguments) {
    Spot spot = host_spot(call_trace());
    if (!is_news(current_call, spot))
        return;
    Text reason = {0};
    text_add_list(&reason, format, arguments);
    report(severity, spot, "%s: %s", opening, reason.chars);
    note_callers(call_trace());
    text_free(&reason);
    told_count++;
}

// A kernel that is still queued may be about to crash on the same bad pointer.
// It came first, and once it has been explained this failure needs no report.
static bool is_aftermath(void) {
    hurry();
    return devices[current_device].sticky_error != cudaSuccess;
}

cudaError_t fail(cudaError_t error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (mode == MODE_CHECK && !is_aftermath())
        tell(ERROR, words("%s failed (%s)", current_call, error_name(error)),
             format, arguments);
    va_end(arguments);
    return quietly_fail(error);
}

cudaError_t fail_about(const Region *region, cudaError_t error,
                       const char *reason) {
    unsigned before = told_count;
    fail(error, "%s", reason);
    if (told_count > before)
        note_origin(region);
    return error;
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (mode == MODE_CHECK && !has_reported_error())
        tell(WARNING, current_call, format, arguments);
    va_end(arguments);
}

void refuse_call(const char *name) {
    enter_api(name);
    bool is_texture =
        starts_with(name, "cu") &&
        (strstr(name, "Array") || strstr(name, "Tex") || strstr(name, "Surf"));
    cannot_simulate(host_spot(call_trace()), "cudasim does not support %s%s",
                    name,
                    is_texture ? ". It has only the runtime's texture objects, "
                                 "in one and two dimensions"
                               : "");
}

cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

static ErrorText text_of(cudaError_t error) {
    for (const ErrorText *text = error_texts; text->name; text++)
        if (text->code == (int)error)
            return *text;
    return (ErrorText){0, "unrecognized error code", "unrecognized error code"};
}

const char *cudaGetErrorName(cudaError_t error) {
    return text_of(error).name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return text_of(error).meaning;
}
