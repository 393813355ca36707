// Reports, in the form that compilers use and editors understand.
#include "base/protocol.h"
#include "checks/checks.h"
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static bool has_error;

static bool append_to(const char *variable, const char *text) {
    const char *path = getenv(variable);
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    bool is_written = write(file, text, strlen(text)) >= 0;
    close(file);
    return is_written;
}

void report_text(const char *text) {
    if (!append_to(ENV_LOG, text))
        fputs(text, stderr);
}

static void print_line(Spot spot, const char *label, const char *format,
                       va_list arguments) {
    Text line = {0};
    if (spot.file)
        text_add(&line, "%s:%u: %s: ", spot.file, spot.line, label);
    else
        text_add(&line, "cudasim: %s: ", label);
    text_add_list(&line, format, arguments);
    text_add(&line, "\n");
    report_text(line.chars);
    text_free(&line);
}

#define PRINT_LINE(spot, label, format)                                        \
    do {                                                                       \
        va_list arguments;                                                     \
        va_start(arguments, format);                                           \
        print_line(spot, label, format, arguments);                            \
        va_end(arguments);                                                     \
    } while (0)

void report(Severity severity, Spot spot, const char *format, ...) {
    // So that the report follows what the program printed before it.
    flush_program_output();
    PRINT_LINE(spot, severity == ERROR ? "error" : "warning", format);
    if (severity == ERROR && !has_error)
        append_to(ENV_VERDICT, "!");
    has_error |= severity == ERROR;
}

void note(Spot spot, const char *format, ...) {
    PRINT_LINE(spot, "note", format);
}

void advise(const char *format, ...) {
    PRINT_LINE((Spot){0}, "note", format);
}

void cannot_simulate(Spot spot, const char *format, ...) {
    fflush(stdout);
    PRINT_LINE(spot, "error", format);
    _exit(EXIT_CANNOT_SIMULATE);
}

bool has_reported_error(void) {
    return has_error;
}

bool is_news(const char *kind, Spot spot) {
    typedef struct {
        const char *kind;
        Spot spot;
    } Told;
    static LIST(Told) told;
    EACH (old, told)
        if (old->spot.line == spot.line && same(old->kind, kind) &&
            (old->spot.file && spot.file ? same(old->spot.file, spot.file)
                                         : old->spot.file == spot.file))
            return false;
    *PUSH(told) = (Told){kind, spot};
    return true;
}
