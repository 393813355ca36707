#include "messages.h"
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool line_is_open; // the terminal's last line came from show_line()

void clear_line(void) {
    if (line_is_open)
        fputs("\r\033[K", stderr);
    line_is_open = false;
}

void show_line(const char *format, ...) {
    clear_line();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    line_is_open = isatty(STDERR_FILENO);
    if (!line_is_open)
        fputc('\n', stderr);
}

static void say(const char *format, va_list arguments) {
    clear_line();
    fputs("sph: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void note_at(const char *file, int line, const char *format, ...) {
    clear_line();
    fprintf(stderr, "%s:%d: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void quit(enum status s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    exit(s);
}

void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count + 1, size); // as calloc(0) may return NULL
    if (memory == NULL)
        quit(FAILED, "there is not enough memory");
    return memory;
}

const char *plural(long long count) {
    return count == 1 ? "" : "s";
}
