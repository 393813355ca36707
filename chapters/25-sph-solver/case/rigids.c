#include "rigids.h"
#include <stdlib.h>
#include <string.h>

static int rigid_at(const struct layout *layout, unsigned value) {
    return value & IS_WALL ? layout->shapes[value & BODY_BITS].rigid : NONE;
}

static bool is_outer(const struct layout *layout, const struct sites *g,
                     struct site s, int rigid) {
    for (int side = 0; side < side_count(g); side++)
        if (rigid_at(layout, look_at(g, beside(g, s, side))) != rigid)
            return true;
    return false;
}

static void add_site(struct moments *m, const double x[3]) {
    m->count++;
    for (int i = 0; i < 3; i++) {
        m->first[i] += x[i];
        for (int j = 0; j < 3; j++)
            m->second[i][j] += x[i] * x[j];
    }
}

// Whole numbers add up exactly, so a symmetric body's centroid is exact too.
static void find_centroids(const struct layout *layout, const struct sites *g,
                           struct extent *extents, double (*middles)[3]) {
    double counts[MAX_SECTIONS] = {0};
    for (struct cursor c = {0}; next_site(g, IS_WALL, &c);) {
        int rigid = rigid_at(layout, *c.value);
        if (rigid == NONE)
            continue;
        counts[rigid]++;
        extents[rigid].block = enclose(extents[rigid].block, block_at(c.site));
        for (int k = 0; k < 3; k++)
            middles[rigid][k] += c.site.at[k];
    }
    const struct lattice *l = g->lattice;
    for (int i = 0; i < layout->rigid_count; i++)
        for (int k = 0; k < 3; k++) {
            middles[i][k] /= counts[i];
            extents[i].centroid[k] =
                (middles[i][k] + l->offset[k]) * l->spacing;
        }
}

static struct extent *measure_rigids(const struct layout *layout,
                                     const struct sites *g) {
    struct extent *extents = allocate(layout->rigid_count, sizeof *extents);
    double middles[MAX_SECTIONS][3] = {0};
    find_centroids(layout, g, extents, middles);
    for (struct cursor c = {0}; next_site(g, IS_WALL, &c);) {
        int rigid = rigid_at(layout, *c.value);
        if (rigid == NONE)
            continue;
        double x[3];
        for (int k = 0; k < 3; k++)
            x[k] = c.site.at[k] - middles[rigid][k];
        add_site(&extents[rigid].all, x);
        if (is_outer(layout, g, c.site, rigid))
            add_site(&extents[rigid].outer, x);
    }
    return extents;
}

void make_rigids(const struct layout *layout, const struct sites *g,
                 struct simulation *s) {
    struct forcing *f = &s->forcing;
    if (layout->rigid_count == 0)
        return;
    f->rigid_count = layout->rigid_count;
    f->rigids = allocate(f->rigid_count, sizeof *f->rigids);
    f->poses = allocate(f->rigid_count, sizeof *f->poses);
    struct extent *extents = measure_rigids(layout, g);
    for (int i = 0; i < layout->rigid_count; i++) {
        struct assembly *a = &layout->rigids[i];
        a->block = extents[i].block;
        memcpy(f->rigids[i].origin, extents[i].centroid, sizeof(double[3]));
        if (given(a->section, "about"))
            vector_of(a->section, "about", s->settings.dimensions,
                      f->rigids[i].origin);
        if (a->is_floating)
            s->settings.lightness =
                fmax(s->settings.lightness,
                     read_floating(layout, i, &extents[i], s));
    }
    free(extents);
}

int period_in_the_way(const struct lattice *l, struct block body, int axis) {
    for (int k = 0; k < 3; k++)
        if (k != axis && l->periodic[k] &&
            2 * (body.end[k] - body.first[k]) >
                l->window.end[k] - l->window.first[k])
            return k;
    return NONE;
}

static void check_turns(const struct lattice *l, const struct assembly *a,
                        const struct rigid_body *b) {
    const char *const keys[] = {"angle_x", "angle_y", "angle_z"};
    for (int axis = 0; axis < 3; axis++) {
        int k = period_in_the_way(l, a->block, axis);
        if (k == NONE ||
            (b->motion[3 + axis].count == 0 && !b->is_free[3 + axis]))
            continue;
        const char *key = b->is_floating       ? "free"
                          : l->dimensions == 2 ? "angle"
                                               : keys[axis];
        refuse(origin_of(a->section, key),
               "%s spans over half the period in %c, so it would run into "
               "itself if it turned about %c; leave that turn out, or lengthen "
               "the period",
               a->section->name, "xyz"[k], "xyz"[axis]);
    }
}

static void find_radii(struct simulation *s) {
    for (const struct particle *p = s->particles; p < s->particles + s->n;
         p++) {
        int rigid = s->bodies[p->body].rigid;
        if (rigid == NONE)
            continue;
        struct rigid_body *b = &s->forcing.rigids[rigid];
        double arm[3];
        for (int k = 0; k < 3; k++)
            arm[k] = p->x[k] - b->origin[k];
        b->radius = fmax(b->radius, sqrt(dot(arm, arm)));
    }
}

// A tank does, and so does whatever is lower than all the fixed walls.
static bool carries_fluid(const struct layout *layout, int rigid) {
    bool is_lowest = layout->gravity > 0;
    for (int i = 0; i < layout->count; i++) {
        const struct shape *s = &layout->shapes[i];
        if (s->rigid == rigid && s->is_tank)
            return true;
        if (s->kind == WALL && s->rigid == NONE &&
            s->block.first[2] <= layout->rigids[rigid].block.end[2])
            is_lowest = false;
    }
    return is_lowest;
}

// Pictures follow a gate or a paddle only so far, or the fluid would look tiny.
static struct block within_own_length(const struct lattice *l, struct block b) {
    long length = 0;
    for (int k = 0; k < 3; k++)
        length = higher(length, b.end[k] - b.first[k]);
    return widen(l, b, length);
}

static void hold_sweeps(const struct ini *ini, struct layout *layout,
                        struct simulation *s) {
    const struct section *limits = find_section(ini, "domain");
    if (given(limits, "low") && given(limits, "high"))
        return;
    struct block all = bounds_of(layout);
    for (int i = 0; i < layout->rigid_count; i++) {
        const struct assembly *a = &layout->rigids[i];
        if (a->is_floating) { // which is given room to rise by its own height
            struct block risen = a->block;
            risen.end[2] += risen.end[2] - risen.first[2];
            layout->swept = enclose(layout->swept, risen);
            continue;
        }
        bool is_endless = false;
        struct block swept =
            swept_block(&layout->lattice, s, i, a->block, &is_endless);
        all = enclose(all, swept);
        bool is_vessel = carries_fluid(layout, i);
        if (!is_vessel)
            swept =
                overlap(swept, within_own_length(&layout->lattice, a->block));
        layout->swept = enclose(layout->swept, swept);
        if (is_vessel && is_endless)
            refuse(a->section->at,
                   "%s travels without end, and would carry the fluid out of "
                   "any default domain; give [domain] a low and a high, or "
                   "keep the vessel still and give an [acceleration]",
                   a->section->name);
    }
    widen_domain(ini, layout, all, s);
}

void finish_rigids(const struct ini *ini, struct layout *layout,
                   struct simulation *s) {
    if (layout->rigid_count == 0)
        return;
    for (int i = 0; i < layout->rigid_count; i++) {
        const struct rigid_body *b = &s->forcing.rigids[i];
        struct pose *p = &s->forcing.poses[i];
        check_turns(&layout->lattice, &layout->rigids[i], b);
        memcpy(p->centre, b->origin, sizeof p->centre);
        p->orientation[0] = 1;
    }
    find_radii(s);
    hold_sweeps(ini, layout, s);
}
