#include "stl.h"
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_MEGABYTES = 200, HEADER = 84, RECORD = 50 };

static uint32_t little_endian(const char *bytes) {
    const unsigned char *b = (const unsigned char *)bytes;
    return b[0] | b[1] << 8 | b[2] << 16 | (uint32_t)b[3] << 24;
}

// Some binary files begin with "solid", as text ones do, so go by the size,
// and failing that by a zero byte that comes before any text could have ended.
static bool is_binary(const char *bytes, size_t size) {
    if (size >= HEADER &&
        size - HEADER == (uint64_t)RECORD * little_endian(bytes + 80))
        return true;
    return strlen(bytes) < size && strstr(bytes, "endsolid") == NULL;
}

static bool is_finite(const struct triangle *t) {
    for (int j = 0; j < 9; j++)
        if (!isfinite(t->corner[j / 3][j % 3]))
            return false;
    return true;
}

static struct triangle read_record(const char *record) {
    struct triangle t;
    for (int j = 0; j < 9; j++) { // after the normal, which is ignored
        uint32_t bits = little_endian(record + 12 + 4 * j);
        memcpy(&t.corner[j / 3][j % 3], &bits, 4);
    }
    return t;
}

// Whole records outvote the count in the header, which some programs never
// fill in. Otherwise the count holds, and whatever follows is padding.
static struct mesh read_binary(const char *bytes, size_t size, const char *path,
                               struct origin at) {
    if (size < HEADER)
        refuse(at, "%s is not plain text, and is too short for binary STL",
               path);
    size_t stated = little_endian(bytes + 80), held = (size - HEADER) / RECORD;
    bool is_whole = (size - HEADER) % RECORD == 0;
    if (stated > held && !is_whole)
        refuse(at,
               "%s is not plain text, and is the wrong size for binary STL of "
               "%zu triangles; copy or export it again",
               path, stated);
    size_t most = is_whole || stated == 0 ? held : stated;
    struct mesh m = {allocate(most, sizeof *m.triangles), 0, stated > held};
    for (; m.count < most; m.count++) {
        m.triangles[m.count] = read_record(bytes + HEADER + RECORD * m.count);
        if (m.count >= stated && !is_finite(&m.triangles[m.count]))
            break;
    }
    return m;
}

struct reader {
    const char *next, *path;
    int line;
    struct origin at;
};

static size_t next_word(struct reader *r) {
    for (; *r->next != 0 && strchr(" \t\r\n", *r->next); r->next++)
        r->line += *r->next == '\n';
    return strcspn(r->next, " \t\r\n");
}

static bool accept(struct reader *r, const char *word) {
    size_t length = next_word(r);
    bool found = length == strlen(word) && !strncasecmp(r->next, word, length);
    r->next += found ? length : 0;
    return found;
}

static void expect(struct reader *r, const char *word) {
    if (!accept(r, word))
        refuse(r->at, "%s:%d: expected '%s'", r->path, r->line, word);
}

static float number(struct reader *r) {
    size_t length = next_word(r);
    char *rest;
    float x = strtof(r->next, &rest);
    if (length == 0 || rest != r->next + length)
        refuse(r->at, "%s:%d: expected a number", r->path, r->line);
    r->next = rest;
    return x;
}

static struct triangle read_facet(struct reader *r) {
    struct triangle t;
    expect(r, "facet");
    expect(r, "normal");
    for (int k = 0; k < 3; k++) {
        size_t length = next_word(r);
        r->next += length;
    }
    expect(r, "outer");
    expect(r, "loop");
    for (int j = 0; j < 3; j++) {
        expect(r, "vertex");
        for (int k = 0; k < 3; k++)
            t.corner[j][k] = number(r);
    }
    expect(r, "endloop");
    expect(r, "endfacet");
    return t;
}

static struct mesh read_text(struct reader r, size_t size) {
    // No facet can be written in as few bytes as a binary one.
    struct mesh m = {.triangles = allocate(size / RECORD, sizeof *m.triangles)};
    if (strncmp(r.next, "\xEF\xBB\xBF", 3) == 0)
        r.next += 3;
    do {
        expect(&r, "solid");
        r.next += strcspn(r.next, "\r\n"); // its name
        while (!accept(&r, "endsolid")) {
            struct triangle t = read_facet(&r);
            m.triangles[m.count++] = t;
        }
        r.next += strcspn(r.next, "\r\n");
    } while (next_word(&r) > 0);
    return m;
}

static struct mesh read_path(const char *path, struct origin at) {
    size_t size = 0;
    char *bytes = read_file(path, MAX_MEGABYTES * 1000000, &size);
    if (bytes == NULL && errno == EFBIG)
        refuse(at, "%s is larger than %d MB", path, MAX_MEGABYTES);
    if (bytes == NULL)
        refuse(at, "%s: %s", path, strerror(errno));
    struct mesh m = is_binary(bytes, size)
                        ? read_binary(bytes, size, path, at)
                        : read_text((struct reader){bytes, path, 1, at}, size);
    free(bytes);
    if (m.count == 0)
        refuse(at, "%s has no triangles", path);
    for (size_t i = 0; i < m.count; i++)
        if (!is_finite(&m.triangles[i]))
            refuse(at, "%s: triangle %zu has a corner at nan or inf", path,
                   i + 1);
    return m;
}

struct mesh read_stl(const char *name, const char *case_path,
                     struct origin at) {
    char *path = path_beside(case_path, name);
    struct mesh m = read_path(path, at);
    free(path);
    return m;
}
