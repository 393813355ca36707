// The domain round the shapes, and the window of sites that it opens.
#include "../grid.h"
#include "layout.h"

struct builder {
    const struct layout *layout;
    const struct settings *settings;
    struct domain *domain;
    const struct section *limits; // [domain]
};

// By default there is a support radius to spare on all sides, and as much room
// again above the shapes as they take up.
static void read_limits(const struct builder *b, struct block all) {
    const struct lattice *l = &b->layout->lattice;
    struct domain *d = b->domain;
    int dimensions = b->settings->dimensions;
    all.end[2] += all.end[2] - all.first[2];
    for (int k = 0; k < 3; k++)
        if (has_axis(dimensions, k)) {
            d->low[k] = face(l, k, all.first[k] - l->support);
            d->high[k] = face(l, k, all.end[k] + l->support);
        }
    if (given(b->limits, "low"))
        vector_of(b->limits, "low", dimensions, d->low);
    if (given(b->limits, "high"))
        vector_of(b->limits, "high", dimensions, d->high);
    check_corners(b->limits, dimensions, d->low, d->high);
}

// A domain that ends at an opening goes on behind it, to hold the buffer and a
// spacing more, so that what leaves by the buffer is never counted as lost.
static void hold_buffers(const struct builder *b) {
    const struct lattice *l = &b->layout->lattice;
    struct domain *d = b->domain;
    struct block inside = block_between(l, d->low, d->high);
    for (int i = 0; i < b->layout->mouth_count; i++) {
        struct mouth *m = &b->layout->mouths[i];
        int k = m->axis;
        long below = m->plane - inside.first[k],
             above = inside.end[k] - m->plane;
        if (below < 0 || above < 0 ||
            is_empty(overlap(b->layout->shapes[m->body].block, inside)))
            refuse(either(corners_of(m->section), corners_of(b->limits)),
                   "%s is outside the domain; move it to the domain's edge, or "
                   "enlarge the domain",
                   m->section->name);
        if (lower(below, above) > m->depth)
            continue;
        m->from_edge = below < above ? 1 : -1;
        if (below <= m->depth)
            d->low[k] = fmin(d->low[k], face(l, k, m->plane - m->depth - 1));
        if (above <= m->depth)
            d->high[k] = fmax(d->high[k], face(l, k, m->plane + m->depth + 1));
    }
}

static void check_size(const struct builder *b) {
    const struct domain *d = b->domain;
    double dx = b->settings->spacing;
    struct origin at = either(b->layout->spacing, corners_of(b->limits));
    for (int i = 0; i < b->layout->count && !given(b->limits, "high"); i++)
        at = either(at, b->layout->shapes[i].at);
    for (int k = 0; k < 3; k++) {
        double length = (d->high[k] - d->low[k]) / dx;
        if (length > MAX_LENGTH + SLACK)
            refuse(at,
                   "the domain is %.0f spacings long in %c, and the limit "
                   "is %d",
                   ceil(length - SLACK), "xyz"[k], MAX_LENGTH);
        if (fabs(d->low[k]) > 1e9 * dx)
            refuse(at, "the domain is over 1e+09 spacings from the origin");
    }
    double cells = cells_needed(d, support_radius_of(b->settings));
    if (cells >= 0x1p31)
        refuse(at, "the domain needs %.3g cells, and the limit is 2^31", cells);
}

// Makes a period exactly the whole number of spacings that it nearly is.
static long fit_period(const struct builder *b, int k) {
    struct domain *d = b->domain;
    double dx = b->settings->spacing;
    double period = d->high[k] - d->low[k], sites = round(period / dx);
    double shortest = shortest_period(support_radius_of(b->settings));
    struct origin at = either(either(corners_of(b->limits), b->layout->spacing),
                              origin_of(b->limits, "periodic"));
    if (fabs(period / dx - sites) > SLACK)
        refuse(at,
               "the period in %c is %.3f spacings, and must be a whole "
               "number of them",
               "xyz"[k], period / dx);
    if (sites * dx <= shortest)
        refuse(at,
               "the period in %c must be over twice the support radius, %g m",
               "xyz"[k], shortest);
    d->high[k] = d->low[k] + sites * dx;
    return (long)sites;
}

void refuse_outside(const struct shape *s, const struct ini *ini,
                    const struct domain *d, int axis) {
    refuse(either(s->at, corners_of(find_section(ini, "domain"))),
           "there is fluid outside the domain, where %c runs from %g to %g",
           "xyz"[axis], d->low[axis], d->high[axis]);
}

// The domain's sites, and those of any wall that can be felt from inside it.
static void open_window(const struct builder *b, struct lattice *l) {
    struct block inside = block_between(l, b->domain->low, b->domain->high);
    l->window = widen(l, inside, l->support);
    for (int k = 0; k < 3; k++)
        if (l->periodic[k]) {
            l->window.first[k] = inside.first[k];
            l->window.end[k] = inside.first[k] + fit_period(b, k);
        }
}

// Fixed walls may run out of the domain, but what is cut from a moving one
// would be missed when it moved in. Its block has room for thickening, which
// the window has too.
static void check_whole(const struct builder *b, const struct shape *s) {
    const struct lattice *l = &b->layout->lattice;
    for (int k = 0; k < 3; k++)
        if (!l->periodic[k] && (s->block.first[k] < l->window.first[k] ||
                                s->block.end[k] > l->window.end[k]))
            refuse(either(s->at, corners_of(b->limits)),
                   "%s moves, but part of it is outside the domain, where %c "
                   "runs from %g to %g; enlarge the domain, or trim the shape",
                   s->section->name, "xyz"[k], b->domain->low[k],
                   b->domain->high[k]);
}

void widen_domain(const struct ini *ini, const struct layout *layout,
                  struct block all, struct simulation *s) {
    struct builder b = {layout, &s->settings, &s->domain,
                        find_section(ini, "domain")};
    read_limits(&b, all);
    hold_buffers(&b);
    check_size(&b);
}

void read_domain(const struct ini *ini, struct layout *layout,
                 struct simulation *s) {
    const struct lattice *l = &layout->lattice;
    struct builder b = {layout, &s->settings, &s->domain,
                        find_section(ini, "domain")};
    for (int k = 0; k < 3; k++)
        s->domain.periodic[k] = l->periodic[k];
    widen_domain(ini, layout, bounds_of(layout), s);
    open_window(&b, &layout->lattice);
    struct block inside = block_between(l, s->domain.low, s->domain.high);
    for (int i = 0; i < layout->count; i++) {
        struct shape *shape = &layout->shapes[i];
        if (shape->rigid != NONE)
            check_whole(&b, shape);
        struct block kept = overlap(shape->block, l->window);
        if (shape->kind == BUFFER)
            kept = overlap(kept, inside);
        shape->is_clipped = sites_in(kept) < sites_in(shape->block);
        shape->block = kept;
        for (int k = 0; k < 3 && shape->kind == FLUID; k++)
            if (!l->periodic[k] && (shape->block.first[k] >= l->window.end[k] ||
                                    shape->block.end[k] <= l->window.first[k]))
                refuse_outside(shape, ini, &s->domain, k);
    }
}
