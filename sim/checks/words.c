// How reports speak of threads, names and memory.
#include "checks/checks.h"
#include <ctype.h>
#include <stdio.h>

const char *words(const char *format, ...) {
    static char ring[32][1000];
    static unsigned next;
    char *text = ring[next++ % COUNT(ring)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof ring[0], format, arguments);
    va_end(arguments);
    return text;
}

// Reads a length and that many characters, and moves past them.
static const char *next_identifier(const char **at, int *length) {
    char *end;
    unsigned long count = strtoul(*at, &end, 10);
    *length = (int)strnlen(end, count);
    *at = end + *length;
    return end;
}

// The last identifier of a mangled name, without its scope or parameters. A
// function's shared variable is _ZZ, the function, E, and then its own name.
const char *plain_name(const char *symbol) {
    const char *at = symbol + 2, *name = symbol;
    int length = (int)strlen(symbol);
    if (!starts_with(symbol, "_Z"))
        return symbol;
    if (*at == 'Z') {
        for (const char *e = at; (e = strchr(e + 1, 'E'));) {
            int count;
            at = e + 1;
            const char *candidate = next_identifier(&at, &count);
            if (count > 0 && (!*at || *at == '_'))
                name = candidate, length = count;
        }
        return words("%.*s", length, name);
    }
    bool is_nested = *at == 'N';
    at += strspn(at, "NLK");
    while (isdigit((unsigned char)*at)) {
        name = next_identifier(&at, &length);
        if (!is_nested)
            break;
        at += *at == 'L'; // which marks a static name
    }
    return words("%.*s", length, name);
}

static const char *index_words(Shape shape, uint64_t number) {
    Shape at = position_in(shape, number);
    if (shape.z > 1)
        return words("(%u, %u, %u)", at.x, at.y, at.z);
    return shape.y > 1 ? words("(%u, %u)", at.x, at.y) : words("%u", at.x);
}

const char *thread_words(const Launch *launch, uint64_t block,
                         unsigned thread) {
    return words("thread %s of block %s", index_words(launch->block, thread),
                 index_words(launch->grid, block));
}

const char *place_words(const Place *place) {
    return place->file ? words("%s:%u", place->file, place->line)
                       : "an unknown line";
}

// In C++, NVIDIA's header turns cudaMallocHost into a call of cudaHostAlloc.
static const char *maker_of(const Allocation *home) {
    return same(home->made_by, "cudaHostAlloc") &&
                   line_mentions(host_spot(&home->made_at), "cudaMallocHost")
               ? "cudaMallocHost"
               : home->made_by;
}

const char *region_words(const Region *region) {
    uint64_t size = region->size;
    if (region->name)
        return words("the %s variable '%s' (%ju bytes)",
                     region->space == SHARED     ? "shared"
                     : region->space == CONSTANT ? "constant"
                                                 : "device",
                     plain_name(region->name), size);
    if (region->space == SHARED)
        return words("the block's dynamic shared memory (%ju bytes)", size);
    if (region->space == LOCAL)
        return words("a function's local arrays (%ju bytes)", size);
    if (region->space != GLOBAL)
        return words("a function's parameters (%ju bytes)", size);
    return words("the %ju byte%s from %s", size, size == 1 ? "" : "s",
                 maker_of((const Allocation *)region));
}

const char *position_words(const Region *region, uint64_t offset,
                           unsigned size) {
    if (region->size <= size)
        return region_words(region);
    return words("%s %ju of %s", offset % size ? "byte" : "element",
                 offset % size ? offset : offset / size, region_words(region));
}

void note_origin(const Region *region) {
    const Allocation *home = (const Allocation *)region;
    if (region->space != GLOBAL || region->name)
        return;
    Spot made =
        home->made_in ? spot_of(home->made_in) : host_spot(&home->made_at);
    if (made.file)
        note(made, "that memory was allocated here");
    if (home->is_freed && host_spot(&home->freed_at).file)
        note(host_spot(&home->freed_at), "and freed here%s",
             home->was_reset ? ", by cudaDeviceReset" : "");
}
