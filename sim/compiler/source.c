#include "compiler/compiler.h"
#include "compiler/diagnostics.h"
#include "compiler/store.h"
#include <stdio.h>

typedef struct {
    const char *name, *text;
    size_t length;
} Header;

static const Header headers[] = {
#include "builtin_headers.inc"
    {0}};

static const Header *header_named(const char *name) {
    for (const Header *header = headers; header->name; header++)
        if (same(header->name, name))
            return header;
    return NULL;
}

const char *builtin_header_text(const char *path) {
    if (!starts_with(path, BUILTIN_FOLDER))
        return NULL;
    const Header *header = header_named(path + strlen(BUILTIN_FOLDER));
    return header ? header->text : NULL;
}

static Source *new_source(const char *path, const char *text, size_t length) {
    Source *source = NEW(Source);
    *source = (Source){.path = intern(path), .text = text, .length = length};
    return source;
}

Source *source_of_text(const char *path, const char *text) {
    return new_source(path, text, strlen(text));
}

Source *builtin_source(const char *name, Location included_at) {
    const Header *header = header_named(name);
    if (!header)
        return NULL;
    Source *source = new_source(intern_format(BUILTIN_FOLDER "%s", name),
                                header->text, header->length);
    source->is_builtin = true;
    source->included_at = included_at;
    return source;
}

// Unlike read_file, this stops soon after the limit, since a file may be huge
// or have no end.
static char *read_up_to_limit(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *bytes = resize(NULL, MAX_SOURCE_BYTES + 1);
    *size = fread(bytes, 1, MAX_SOURCE_BYTES + 1, file);
    if (ferror(file)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

static Source *source_of_bytes(const char *path, const char *bytes,
                               size_t size) {
    char *text = compiler_take(size + 1);
    size_t length = 0;
    bool has_mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0;
    for (size_t i = has_mark ? 3 : 0; i < size; i++)
        if (bytes[i] != '\r')
            text[length++] = bytes[i];
        else if (i + 1 == size || bytes[i + 1] != '\n')
            text[length++] = '\n';
    return new_source(path, text, length);
}

Source *read_source(const char *path, Location included_at) {
    if (starts_with(path, BUILTIN_FOLDER))
        return builtin_source(path + strlen(BUILTIN_FOLDER), included_at);
    size_t size = 0;
    char *bytes = read_up_to_limit(path, &size);
    if (!bytes)
        return NULL;
    Source *source = source_of_bytes(path, bytes, size);
    free(bytes);
    source->included_at = included_at;
    if (size > MAX_SOURCE_BYTES)
        refuse_at(included_at, "a file of more than %d MiB, which %s is",
                  MAX_SOURCE_BYTES >> 20, path);
    if (starts_with(source->text, "\xff\xfe") ||
        starts_with(source->text, "\xfe\xff"))
        error_at(included_at, "%s was saved as UTF-16; save it as UTF-8", path);
    return source;
}
