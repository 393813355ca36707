#include "compiler/diagnostics.h"
#include "base/protocol.h"
#include "compiler/store.h"
#include <stdio.h>

#define MAX_WARNINGS 50
#define MAX_CONTEXT_NOTES 4
#define MAX_SHOWN_BYTES 160 // of a source line

typedef struct {
    Location at;
    const char *words;
} Note;

typedef struct {
    Location at, defined_at;
    const char *name;
} MacroUse;

static LIST(Note) notes, contexts;
static LIST(MacroUse) macro_uses;
static LIST(Location) warned;
static WarningMode warning_mode;
static unsigned nesting;

static bool same_place(Location a, Location b) {
    return a.source && b.source && a.source->path == b.source->path &&
           a.line == b.line && a.column == b.column;
}

static const char *line_start(Location at) {
    const char *line = at.source->text, *end = line + at.source->length;
    for (int64_t left = at.line - at.source->renumbered; left > 1; left--) {
        line = memchr(line, '\n', end - line);
        if (!line)
            return end;
        line++;
    }
    return line;
}

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

// Of a long line, only the part around the column is shown.
static void add_source_line(Text *out, Location at) {
    const char *line = line_start(at);
    size_t length = strcspn(line, "\n");
    size_t caret = smaller(at.column ? at.column - 1 : 0, length);
    size_t first = caret < MAX_SHOWN_BYTES ? 0 : caret - MAX_SHOWN_BYTES / 2;
    size_t end = smaller(length, first + MAX_SHOWN_BYTES);
    while (first < caret && continues_character(line[first]))
        first++;
    while (end > caret && continues_character(line[end]))
        end--;

    int margin = (int)larger(5, snprintf(NULL, 0, "%u", at.line));
    text_add(out, "%*u | ", margin, at.line);
    for (size_t i = first; i < end; i++)
        text_add(out, "%c", line[i]);
    text_add(out, "\n%*s | ", margin, "");
    for (size_t i = first; i < caret; i++)
        if (!continues_character(line[i]))
            text_add(out, "%c", line[i] == '\t' ? '\t' : ' ');
    text_add(out, "^\n");
}

static void print_message(Location at, const char *kind, const char *words) {
    Text out = {0};
    if (at.source) {
        text_add(&out, "%s:%u:%u: %s: %s\n", at.source->path, at.line,
                 at.column, kind, words);
        add_source_line(&out, at);
    } else {
        text_add(&out, "cudasim: %s: %s\n", kind, words);
    }
    // A damaged file's bytes must not become commands to the terminal.
    for (char *c = out.chars; *c; c++)
        if (((uint8_t)*c < ' ' && *c != '\n' && *c != '\t') || *c == 0x7f)
            *c = '?';
    fputs(out.chars, stderr);
    text_free(&out);
}

static Location place_for_user(Location at) {
    for (size_t i = contexts.count; is_builtin(at) && i-- > 0;)
        if (contexts.items[i].at.source && !is_builtin(contexts.items[i].at))
            return contexts.items[i].at;
    Location outer = at;
    while (is_builtin(outer))
        outer = outer.source->included_at;
    return outer.source ? outer : at;
}

static void print_macro_note(Location at) {
    EACH (use, macro_uses)
        if (same_place(use->at, at)) {
            print_message(use->defined_at, "note",
                          intern_format("'%s' is a macro, which stands for "
                                        "the text given here",
                                        use->name));
            return;
        }
}

static void print_context_notes(Location shown) {
    unsigned printed = 0;
    for (size_t i = contexts.count; i-- > 0 && printed < MAX_CONTEXT_NOTES;) {
        Note *context = &contexts.items[i];
        if (context->words && context->at.source && !is_builtin(context->at) &&
            !same_place(context->at, shown)) {
            print_message(context->at, "note", context->words);
            printed++;
        }
    }
}

static void report(Location at, const char *kind, const char *words) {
    Location shown = place_for_user(at);
    print_message(shown, kind, words);
    if (shown.source != at.source)
        print_message(at, "note", "this was found in one of cudasim's headers");
    print_macro_note(shown);
    EACH (note, notes)
        print_message(note->at, "note", note->words);
    notes.count = 0;
    print_context_notes(shown);
}

static const char *formatted(const char *format, va_list arguments) {
    Text text = {0};
    text_add_list(&text, format, arguments);
    const char *words = intern(text.chars ? text.chars : "");
    text_free(&text);
    return words;
}

void error_at(Location at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(at, "error", formatted(format, arguments));
    va_end(arguments);
    exit(EXIT_CANNOT_COMPILE);
}

void refuse_at(Location at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(at, "error",
           intern_format("cudasim's own compiler does not support %s; this "
                         "program needs NVIDIA's compiler, nvcc",
                         formatted(format, arguments)));
    va_end(arguments);
    exit(EXIT_CANNOT_SIMULATE);
}

static bool is_worth_warning(Location at) {
    if (warning_mode == WARNINGS_HIDDEN || is_builtin(at) ||
        warned.count == MAX_WARNINGS)
        return false;
    EACH (earlier, warned)
        if (same_place(*earlier, at))
            return false;
    return true;
}

void warn_at(Location at, const char *format, ...) {
    if (!is_worth_warning(at)) {
        notes.count = 0;
        return;
    }
    *PUSH(warned) = at;
    va_list arguments;
    va_start(arguments, format);
    const char *words = formatted(format, arguments);
    va_end(arguments);
    if (warning_mode == WARNINGS_FATAL)
        error_at(at, "%s (-Werror makes this warning an error)", words);
    report(at, "warning", words);
}

void note_at(Location at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *PUSH(notes) = (Note){at, formatted(format, arguments)};
    va_end(arguments);
}

void enter_context(Location at, const char *words) {
    *PUSH(contexts) = (Note){at, words};
}

void leave_context(void) {
    contexts.count--;
}

void enter_nesting(Location at) {
    if (++nesting > MAX_NESTING)
        refuse_at(at, "code that is nested more than %d deep", MAX_NESTING);
}

void leave_nesting(void) {
    nesting--;
}

void record_macro_use(Location at, const char *name, Location defined_at) {
    *PUSH(macro_uses) = (MacroUse){at, defined_at, name};
}

void set_warning_mode(WarningMode mode) {
    warning_mode = mode;
}
