// errno, with Linux's numbers and words, and reports of a misused function.
#include "libc/parts.h"

#define LINUX_EIO 5

static const struct {
    int ours, theirs;
    const char *words;
} errors[] = {
    {0, 0, "Success"},
    {EPERM, 1, "Operation not permitted"},
    {ENOENT, 2, "No such file or directory"},
    {ESRCH, 3, "No such process"},
    {EINTR, 4, "Interrupted system call"},
    {EIO, 5, "Input/output error"},
    {ENXIO, 6, "No such device or address"},
    {E2BIG, 7, "Argument list too long"},
    {ENOEXEC, 8, "Exec format error"},
    {EBADF, 9, "Bad file descriptor"},
    {ECHILD, 10, "No child processes"},
    {EAGAIN, 11, "Resource temporarily unavailable"},
    {ENOMEM, 12, "Cannot allocate memory"},
    {EACCES, 13, "Permission denied"},
    {EFAULT, 14, "Bad address"},
    {EBUSY, 16, "Device or resource busy"},
    {EEXIST, 17, "File exists"},
    {EXDEV, 18, "Invalid cross-device link"},
    {ENODEV, 19, "No such device"},
    {ENOTDIR, 20, "Not a directory"},
    {EISDIR, 21, "Is a directory"},
    {EINVAL, 22, "Invalid argument"},
    {ENFILE, 23, "Too many open files in system"},
    {EMFILE, 24, "Too many open files"},
    {ENOTTY, 25, "Inappropriate ioctl for device"},
    {EFBIG, 27, "File too large"},
    {ENOSPC, 28, "No space left on device"},
    {ESPIPE, 29, "Illegal seek"},
    {EROFS, 30, "Read-only file system"},
    {EMLINK, 31, "Too many links"},
    {EPIPE, 32, "Broken pipe"},
    {EDOM, 33, "Numerical argument out of domain"},
    {ERANGE, 34, "Numerical result out of range"},
    {ENAMETOOLONG, 36, "File name too long"},
    {ENOSYS, 38, "Function not implemented"},
    {ENOTEMPTY, 39, "Directory not empty"},
    {ELOOP, 40, "Too many levels of symbolic links"},
    {EOVERFLOW, 75, "Value too large for defined data type"},
    {EILSEQ, 84, "Invalid or incomplete multibyte or wide character"},
    {ENOTSUP, 95, "Operation not supported"},
    {ETIMEDOUT, 110, "Connection timed out"},
};

EXTERN(__errno_location) {
    static uint64_t address;
    if (!address)
        address = cpu_static(4, "errno");
    return address;
}

int linux_error(int ours) {
    for (size_t i = 0; i < COUNT(errors); i++)
        if (errors[i].ours == ours)
            return errors[i].theirs;
    return LINUX_EIO;
}

void set_errno(int ours) {
    cpu_store(call___errno_location(NULL), linux_error(ours), 4);
}

uint64_t with_errno(int64_t result) {
    if (result >= 0)
        return result;
    set_errno(errno);
    return FAILED;
}

static const char *words_for(int theirs) {
    for (size_t i = 0; i < COUNT(errors); i++)
        if (errors[i].theirs == theirs)
            return errors[i].words;
    return words("Unknown error %d", theirs);
}

const char *errno_words(void) {
    return words_for((int)cpu_load(call___errno_location(NULL), 4));
}

EXTERN(strerror) {
    return static_string(words_for((int)in[0]), "strerror's text");
}

EXTERN(perror) {
    const char *start = in[0] ? cpu_string(in[0]) : "";
    fprintf(stderr, "%s%s%s\n", start, *start ? ": " : "", errno_words());
    return 0;
}

void report_misuse(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    report(ERROR, cpu_spot(), "%s %s", cpu_extern_name(), text.chars);
    text_free(&text);
}

void end_after_misuse(void) {
    Trace trace;
    cpu_trace(&trace);
    note_callers(&trace);
    cpu_die(CPU_SEGFAULT);
}

const Extern libc_errors[] = {
    ROW(__errno_location), ROW(strerror), ROW(perror), {0}};
