// Line information: .loc and .file.
#include "ptx/parser.h"
#include <stdio.h>

bool is_toolkit_file(const char *path) {
    static const char *const signs[] = {
        "/bin/../",         "/bin/..//",     "/include/cccl/",
        "-linux/include/",  "/usr/include/", "/cuda/include",
        "/include/c++/",    "cudafe1.",      "/sysdeps/",
        TOOLKIT_INCLUDE,    "/pycuda/cuda/", "/pycuda-reduction-",
        "/cudasim/include/"};
    for (size_t i = 0; i < COUNT(signs); i++)
        if (strstr(path, signs[i]))
            return true;
    return false;
}

const char *source_line(const Place *place) {
    static char *path, *contents;
    static Text line;
    size_t size;
    if (!place->file)
        return NULL;
    if (!path || !same(path, place->file)) {
        free(path);
        free(contents);
        path = strdup(place->file);
        contents = read_file(place->file, &size);
    }
    const char *at = line_numbered(contents, place->line);
    if (!at)
        return NULL;
    line.length = 0;
    text_add(&line, "%.*s", (int)strcspn(at, "\n"), at);
    return line.chars;
}

// An inlined_at names an earlier .loc by its file, line and column, so each is
// entered among the names under that key. Returns the key.
static const char *parse_position(Parser *p, Place *place) {
    char key[40];
    place->file_number = expect_count(p, UINT32_MAX);
    place->line = expect_count(p, UINT32_MAX);
    int length = snprintf(key, sizeof key, "%u %u %u:", place->file_number,
                          place->line, (unsigned)expect_count(p, UINT32_MAX));
    return arena_string(&p->module->arena, key, length);
}

static Place *new_place(Parser *p) {
    return *PUSH(p->places) = arena_take(&p->module->arena, sizeof(Place));
}

static Place *parse_caller(Parser *p) {
    Place *caller = new_place(p);
    Operand earlier;
    if (look_up(p, parse_position(p, caller), 0, &earlier))
        return p->places.items[earlier.index];
    return caller;
}

void parse_loc(Parser *p) {
    Operand entry = {.index = (unsigned)p->places.count};
    Place *place = new_place(p);
    const char *key = parse_position(p, place);
    place->previous = p->place;
    while (skip_if(p, ",")) {
        if (skip_if(p, "inlined_at")) {
            place->inlined_at = parse_caller(p);
        } else {
            expect(p, "function_name");
            parse_value(p);
        }
    }
    unsigned scope = p->scope;
    p->scope = 0;
    declare(p, key, entry, 0);
    p->scope = scope;
    // Line 0 is code that belongs to no line; the last one is the best guess.
    if (place->line > 0 || !p->place->line)
        p->place = place;
}

// nvcc writes awkward bytes in a path as C escapes.
static const char *unquote(Parser *p) {
    char *path = arena_take(&p->module->arena, p->token.length), *to = path;
    const char *from = p->token.chars + 1, *end = from + p->token.length - 2;
    while (from < end) {
        bool is_escape = *from == '\\';
        from += is_escape;
        if (is_escape && strspn(from, "01234567") >= 3) {
            *to++ =
                (char)((from[0] & 3) << 6 | (from[1] & 7) << 3 | (from[2] & 7));
            from += 3;
        } else {
            *to++ = *from++;
        }
    }
    return path;
}

void parse_file(Parser *p) {
    unsigned number = expect_count(p, UINT32_MAX);
    if (p->kind != STRING) {
        refuse(p, "expected a file's name");
        return;
    }
    *PUSH(p->files) = (SourceFile){number, unquote(p)};
    advance(p);
    while (skip_if(p, ","))
        expect_number(p);
}

// With -G, nvcc does not say where it has inlined the toolkit's functions. The
// last line of the program's own code before them is the call.
static void find_call(Place *place) {
    Place *before = place->previous;
    if (place->in_toolkit && !place->inlined_at && before && before->file)
        place->inlined_at = before->in_toolkit ? before->inlined_at : before;
}

void name_places(Parser *p) {
    EACH (file, p->files) {
        bool in_toolkit = is_toolkit_file(file->path);
        EACH (place, p->places)
            if ((*place)->file_number == file->number) {
                (*place)->file = file->path;
                (*place)->in_toolkit = in_toolkit;
            }
    }
    EACH (place, p->places)
        find_call(*place);
}
