#include "hydrostatics.h"
#include <stdlib.h>

static unsigned column_of(const struct sites *g, struct site s) {
    return (unsigned)((size_t)(s.at[1] - g->block.first[1]) * g->stride[1] +
                      (size_t)(s.at[0] - g->block.first[0]));
}

static struct site site_in(const struct sites *g, unsigned column, int z) {
    return (struct site){
        {(int)(g->block.first[0] + (long)(column % g->stride[1])),
         (int)(g->block.first[1] + (long)(column / g->stride[1])), z}};
}

static bool begins_pillar(const struct sites *g, const struct cursor *c) {
    return c->site.at[2] == g->block.first[2] ||
           !(*(c->value - g->stride[2]) & IS_FLUID);
}

// A counting sort by column, in which starts[column + 1] is the next place.
static struct pillars list_pillars(const struct sites *g) {
    size_t columns = g->stride[2];
    struct pillars p = {g, NULL, allocate(columns + 2, sizeof *p.starts)};
    for (struct cursor c = {0}; next_site(g, IS_FLUID, &c);)
        p.starts[column_of(g, c.site) + 2] += begins_pillar(g, &c);
    for (size_t i = 0; i < columns; i++)
        p.starts[i + 2] += p.starts[i + 1];
    p.items = allocate(p.starts[columns + 1], sizeof *p.items);
    for (struct cursor c = {0}; next_site(g, IS_FLUID, &c);) {
        unsigned column = column_of(g, c.site), *next = &p.starts[column + 1];
        if (begins_pillar(g, &c))
            p.items[(*next)++] =
                (struct pillar){.first = c.site.at[2], .column = column};
        p.items[*next - 1].end = c.site.at[2] + 1;
    }
    return p;
}

// Pillars whose surface is known, in the order in which they came to know it.
struct queue {
    unsigned *items;
    size_t count, done;
};

// Hands surfaces on sideways, breadth first, so that each gets the nearest.
static void spread_surfaces(const struct pillars *p, struct queue *q) {
    const struct sites *g = p->sites;
    while (q->done < q->count) {
        const struct pillar *from = &p->items[q->items[q->done++]];
        for (int side = 2; side < side_count(g); side++) {
            struct site s =
                beside(g, site_in(g, from->column, from->first), side);
            if (value_of(g, s) == NULL)
                continue;
            const unsigned *start = &p->starts[column_of(g, s)];
            for (unsigned i = start[0]; i < start[1]; i++) {
                struct pillar *to = &p->items[i];
                if (to->is_known || to->first >= from->end ||
                    to->end <= from->first)
                    continue;
                to->surface = from->surface;
                to->is_known = true;
                q->items[q->count++] = i;
            }
        }
    }
}

// Each closed vessel takes the highest of its own tops.
static void level_vessel(const struct pillars *p, struct queue *q,
                         unsigned seed, bool is_upright) {
    size_t first = q->count;
    p->items[seed].is_known = true;
    q->items[q->count++] = seed;
    spread_surfaces(p, q);
    long top = p->items[seed].surface;
    for (size_t i = first; i < q->count; i++)
        top = is_upright ? higher(top, p->items[q->items[i]].end)
                         : lower(top, p->items[q->items[i]].first);
    for (size_t i = first; i < q->count; i++)
        p->items[q->items[i]].surface = (int)top;
}

struct pillars find_surfaces(const struct sites *g, double gravity) {
    struct pillars p = list_pillars(g);
    unsigned count = p.starts[g->stride[2]];
    struct queue q = {allocate(count, sizeof *q.items), 0, 0};
    bool is_upright = gravity >= 0;
    for (unsigned i = 0; i < count; i++) {
        struct pillar *r = &p.items[i];
        bool air_above = !look_at(g, site_in(g, r->column, r->end));
        bool air_below = !look_at(g, site_in(g, r->column, r->first - 1));
        r->surface = is_upright ? r->end : r->first;
        r->is_known = is_upright ? air_above : air_below;
        r->falls = is_upright ? air_below : air_above;
        if (r->is_known)
            q.items[q.count++] = i;
    }
    spread_surfaces(&p, &q);
    for (unsigned i = 0; i < count; i++)
        if (!p.items[i].is_known)
            level_vessel(&p, &q, i, is_upright);
    free(q.items);
    return p;
}

const struct pillar *pillar_at(const struct pillars *p, struct site s) {
    const struct pillar *r = &p->items[p->starts[column_of(p->sites, s)]];
    while (r->end <= s.at[2])
        r++;
    return r;
}

void free_pillars(struct pillars *p) {
    free(p->items);
    free(p->starts);
}

bool is_confined(const struct sites *g) {
    struct cursor c = {0};
    while (next_site(g, IS_FLUID, &c))
        for (int side = 0; side < side_count(g); side++)
            if (!look_at(g, beside(g, c.site, side)))
                return false;
    return c.value != NULL;
}
