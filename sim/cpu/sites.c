// Where the program is, and where its objects come from.
#include "cpu/code.h"

static Site *sites[4096]; // those of the heap, by hash
static LIST(const Place *) files;

// Makes the Spot of a place the first time that it is wanted.
static const Spot *lasting_spot(Place *place) {
    static LIST(const Spot *) spots;
    if (!place->site) {
        Spot spot = spot_of(place);
        *PUSH(spots) = arena_copy(&cpu.arena, &spot, sizeof spot);
        place->site = (unsigned)spots.count;
    }
    return spots.items[place->site - 1];
}

// The outermost call is the start-up code's, which is nobody's caller.
static int current_spots(const Spot **spots, int most) {
    int count = 0;
    for (Activation *call = cpu.top;
         call - cpu.calls > (count > 0) && count < most; call--)
        for (Place *place =
                 call->procedure->places[call->at - call->procedure->code];
             place && count < most; place = place->inlined_at)
            if (place->file && place->line && !place->in_toolkit)
                spots[count++] = lasting_spot(place);
    return count;
}

static Trace trace_of(const Spot *const *spots, size_t most) {
    Trace trace = {0};
    for (size_t i = 0; i < most && spots[i]; i++)
        trace.frames[trace.count++] = (void *)spots[i];
    return trace;
}

void cpu_trace(Trace *trace) {
    const Spot *spots[COUNT(trace->frames)];
    *trace = trace_of(spots, current_spots(spots, COUNT(spots)));
}

Spot cpu_spot(void) {
    const Spot *spot;
    return current_spots(&spot, 1) ? *spot : (Spot){0};
}

Trace site_trace(const Site *site) {
    return site ? trace_of(site->spots, SITE_DEPTH) : trace_of(NULL, 0);
}

// Millions of blocks may come from one line, and so they share its record.
Site *site_here(const char *name) {
    Site wanted = {.kind = HEAP_OBJECT, .name = name};
    current_spots(wanted.spots, SITE_DEPTH);
    size_t hash = 0;
    for (int i = 0; i < SITE_DEPTH && wanted.spots[i]; i++)
        hash = hash * 131 + wanted.spots[i]->line;
    Site **link = &sites[hash % COUNT(sites)];
    while (*link &&
           ((*link)->name != name ||
            memcmp((const void *)(*link)->spots, (const void *)wanted.spots,
                   sizeof wanted.spots) != 0))
        link = &(*link)->next;
    if (!*link)
        *link = arena_copy(&cpu.arena, &wanted, sizeof wanted);
    return *link;
}

void sites_visit(void (*visit)(Site *site)) {
    for (size_t i = 0; i < COUNT(sites); i++)
        for (Site *site = sites[i]; site; site = site->next)
            visit(site);
}

static const char *file_numbered(unsigned long number) {
    EACH (place, files)
        if ((*place)->file_number == number)
            return (*place)->file;
    return NULL;
}

void remember_file(const Place *place) {
    if (place->file && !place->in_toolkit && !file_numbered(place->file_number))
        *PUSH(files) = place;
}

// README.md gives the form of a symbol. What has no name keeps its first $.
Site *site_of_symbol(const char *symbol, ObjectKind kind) {
    Site *site = arena_take(&cpu.arena, sizeof *site);
    size_t length = 1 + strcspn(symbol + 1, "$");
    const char *name = plain_name(arena_string(&cpu.arena, symbol, length));
    site->kind = kind;
    site->name = arena_string(&cpu.arena, name, strlen(name));
    if (symbol[length] != '$')
        return site;
    char *end;
    Spot spot = {.file = file_numbered(strtoul(symbol + length + 1, &end, 10))};
    spot.line = *end == '$' ? (unsigned)strtoul(end + 1, NULL, 10) : 0;
    if (spot.file && spot.line)
        site->spots[0] = arena_copy(&cpu.arena, &spot, sizeof spot);
    return site;
}
