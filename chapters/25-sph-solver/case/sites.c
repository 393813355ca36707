#include "sites.h"
#include <stdlib.h>

struct sites make_sites(const struct lattice *l, struct block block) {
    struct sites g = {.lattice = l, .block = block, .count = 1};
    for (int k = 0; k < 3; k++) {
        if (l->periodic[k] || is_empty(block)) {
            g.block.first[k] = l->window.first[k];
            g.block.end[k] =
                l->periodic[k] ? l->window.end[k] : l->window.first[k] + 1;
        }
        g.stride[k] = g.count;
        g.count *= (size_t)(g.block.end[k] - g.block.first[k]);
    }
    g.values = allocate(g.count, sizeof *g.values);
    return g;
}

bool next_site(const struct sites *g, unsigned bits, struct cursor *c) {
    size_t i = c->next;
    while (i < g->count && !(g->values[i] & bits))
        i++;
    if (i == g->count)
        return false;
    if (i == c->next && i > 0 && c->site.at[0] + 1 < g->block.end[0]) {
        c->site.at[0]++; // which saves dividing
    } else {
        size_t rest = i;
        for (int k = 2; k >= 0; rest %= g->stride[k--])
            c->site.at[k] =
                (int)(g->block.first[k] + (long)(rest / g->stride[k]));
    }
    c->value = &g->values[i];
    c->next = i + 1;
    return true;
}

bool next_in(struct block b, struct walk *w) {
    for (int k = 0; k < 3; k++) {
        if (w->has_begun && ++w->site.at[k] < b.end[k])
            return true;
        w->site.at[k] = (int)b.first[k];
    }
    bool is_first = !w->has_begun;
    w->has_begun = true;
    return is_first && !is_empty(b);
}

// Air that was never marked is not written to, and so costs no memory.
void clear_marks(const struct sites *g) {
    for (size_t i = 0; i < g->count; i++)
        if (g->values[i] & MARKS)
            g->values[i] &= (uint16_t)~MARKS;
}

void flood_site(const struct sites *g, struct flood f, struct site s,
                struct site_list *front) {
    uint16_t *value = value_of(g, s);
    if (value != NULL && (*value & (f.bits | f.mark)) == f.equal) {
        *value |= f.mark;
        APPEND(*front, s);
    }
}

bool advance_flood(const struct sites *g, struct flood f,
                   struct site_list *front) {
    struct site_list next = {0};
    for (size_t i = 0; i < front->count; i++)
        for (int side = f.never_sinks; side < side_count(g); side++)
            flood_site(g, f, beside(g, front->items[i], side), &next);
    free(front->items);
    *front = next;
    return next.count > 0;
}
