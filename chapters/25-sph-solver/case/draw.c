#include "draw.h"
#include "mouths.h"
#include "spans.h"
#include <stdlib.h>
#include <string.h>

struct drawing {
    const struct layout *layout;
    struct sites sites;
    bool meets_wall[MAX_SECTIONS];
    size_t taken, blocked; // the sites of the shape in hand
};

// A later shape replaces an earlier one, except that fluid fills round walls.
static void draw_run(struct drawing *d, int body, struct site first,
                     long length) {
    int kind = d->layout->shapes[body].kind;
    unsigned fresh =
        kind == EMPTY ? 0 : body | (kind == WALL ? IS_WALL : IS_FLUID);
    uint16_t *run = value_of(&d->sites, first);
    for (long i = 0; i < length && run != NULL; i++) {
        if (kind == FLUID && run[i] & IS_WALL) {
            d->meets_wall[body] = true;
            d->blocked++;
            continue;
        }
        if (kind == WALL && run[i] & IS_FLUID)
            d->meets_wall[run[i] & BODY_BITS] = true;
        if (run[i] != fresh)
            run[i] = (uint16_t)fresh;
        d->taken++;
    }
}

static void draw_block(struct drawing *d, int body, struct block b) {
    b = overlap(b, d->sites.block);
    for (long z = b.first[2]; z < b.end[2] && !is_empty(b); z++)
        for (long y = b.first[1]; y < b.end[1]; y++)
            draw_run(d, body, (struct site){{(int)b.first[0], (int)y, (int)z}},
                     b.end[0] - b.first[0]);
}

// The sites of a span along x that are in a block.
static long run_of(struct span s, struct block b, long *first) {
    *first = higher((long)ceil(s.from), b.first[0]);
    return higher(lower((long)ceil(s.to), b.end[0]) - *first, 0);
}

static void draw_spans(struct drawing *d, int body) {
    const struct shape *s = &d->layout->shapes[body];
    struct block b = overlap(s->block, d->sites.block);
    struct spans spans = spans_of(d->layout, s, 0, b);
    for (size_t i = 0; i < spans.count; i++) {
        long first, length = run_of(spans.items[i], b, &first);
        if (length > 0)
            draw_run(d, body, site_on(spans.items[i].line, 0, first), length);
    }
    free(spans.items);
}

// Whether a shape lies in an earlier box of wall, as in a basin dug from it.
static bool is_dug_in(const struct layout *layout, int body) {
    struct block b = layout->shapes[body].block;
    for (const struct shape *s = layout->shapes; s < layout->shapes + body; s++)
        if (s->kind == WALL && s->is_upright && !s->is_tank &&
            s->block.first[0] < b.first[0] && b.end[0] < s->block.end[0] &&
            s->block.first[2] < b.first[2] &&
            2 * sites_in(overlap(b, s->block)) > sites_in(b))
            return true;
    return false;
}

static void check_drawn(const struct drawing *d, int body) {
    const struct shape *s = &d->layout->shapes[body];
    if (d->blocked > d->taken && (d->taken == 0 || is_dug_in(d->layout, body)))
        refuse(s->at,
               "%s lies within a wall, and fluid does not replace walls; to "
               "hollow the wall out, draw a shape of kind = empty before it",
               s->section->name);
    if (d->taken == 0 && !s->is_upright && s->kind != EMPTY)
        refuse(either(s->at, d->layout->spacing),
               "%s encloses no site of the domain; check its size and its "
               "place%s",
               s->section->name,
               s->is_model && d->layout->lattice.dimensions == 2
                   ? ", and that it meets the plane y = 0"
                   : "");
}

static void draw_shape(struct drawing *d, int body) {
    const struct shape *s = &d->layout->shapes[body];
    d->taken = d->blocked = 0;
    if (!s->is_upright)
        draw_spans(d, body);
    else if (!s->is_tank)
        draw_block(d, body, s->block);
    else
        for (int side = 0; side < 6; side++)
            draw_block(d, body,
                       slab_of(s->block, s->hollow, side / 2, side % 2));
    if (s->kind == WALL)
        d->taken += thicken_thin_parts(d->layout, &d->sites, body);
    for (int i = 0; i < s->model.shell_count; i++)
        if (s->model.shells[i].is_open)
            d->taken += draw_sheet(d->layout, &d->sites, body, i,
                                   s->model.shells[i].backing);
    check_drawn(d, body);
}

// Sheets and thin parts replace fluid uncounted, so go by their blocks.
static void note_meetings(struct drawing *d) {
    const struct shape *shapes = d->layout->shapes;
    for (int i = 0; i < d->layout->count; i++)
        for (int j = i + 1; j < d->layout->count; j++)
            d->meets_wall[i] |=
                shapes[i].kind == FLUID && shapes[j].kind == WALL &&
                !shapes[j].is_upright &&
                !is_empty(overlap(shapes[i].block, shapes[j].block));
}

static _Noreturn void refuse_overlap(const struct layout *layout,
                                     const struct shape *a,
                                     const struct shape *b) {
    if (b->rigid != NONE && layout->rigids[b->rigid].is_floating &&
        !layout->rigids[a->rigid].is_floating) {
        const struct shape *floating = b;
        b = a, a = floating;
    }
    refuse(either(a->at, b->at),
           "%s starts inside %s; move it clear, or so that the two only touch",
           a->section->name, b->section->name);
}

// A prescribed body leaves a fixed wall its sites, so that a paddle that is
// drawn into the floor leaves no hole behind it. No other overlap is allowed.
static void place_rigid(struct drawing *d, const struct sites *own, int rigid) {
    const struct layout *layout = d->layout;
    const struct assembly *a = &layout->rigids[rigid];
    const struct shape *mover = NULL, *wall = NULL;
    size_t taken = 0, blocked = 0;
    for (struct cursor c = {0}; next_site(own, IS_WALL, &c);) {
        unsigned there = look_at(&d->sites, c.site);
        if (there & IS_WALL) {
            mover = &layout->shapes[*c.value & BODY_BITS];
            wall = &layout->shapes[there & BODY_BITS];
            if (a->is_floating || wall->rigid != NONE)
                refuse_overlap(layout, mover, wall);
            blocked++;
            continue;
        }
        if (there & IS_FLUID)
            d->meets_wall[there & BODY_BITS] = true;
        make_wall(&d->sites, c.site, *c.value & BODY_BITS);
        taken++;
    }
    if (blocked > taken)
        refuse(either(mover->at, wall->at),
               "%s starts mostly inside %s, which does not move; move it "
               "clear, or take that wall away, as a tank's `open` does",
               mover->section->name, wall->section->name);
    if (taken == 0)
        refuse(origin_of(a->section, "of"),
               "%s has no particles; name shapes that are in the domain, and "
               "that no later shape of kind = empty clears",
               a->section->name);
}

// Each rigid body is drawn by itself, so that no joint ties it to another and
// it owes none of its thickness to one.
static void draw_rigid(struct drawing *d, int rigid) {
    const struct layout *layout = d->layout;
    struct block block = {0};
    for (int body = 0; body < layout->count; body++)
        if (layout->shapes[body].rigid == rigid)
            block = enclose(block, layout->shapes[body].block);
    struct drawing own = {.layout = layout};
    own.sites = make_sites(&layout->lattice, block);
    for (int body = 0; body < layout->count; body++) {
        const struct shape *s = &layout->shapes[body];
        if (s->rigid == rigid ||
            (s->kind == EMPTY && !is_empty(overlap(s->block, block))))
            draw_shape(&own, body);
    }
    seal_joints(&own.sites);
    place_rigid(d, &own.sites, rigid);
    free(own.sites.values);
}

static void draw_all(struct drawing *d) {
    free(d->sites.values);
    d->sites = make_sites(&d->layout->lattice, bounds_of(d->layout));
    for (int body = 0; body < d->layout->count; body++) {
        const struct shape *s = &d->layout->shapes[body];
        if (s->rigid == NONE && s->kind != BUFFER)
            draw_shape(d, body);
    }
    note_meetings(d);
    seal_joints(&d->sites);
    for (int rigid = 0; rigid < d->layout->rigid_count; rigid++)
        draw_rigid(d, rigid);
    plug_mouths(d->layout, &d->sites);
    clear_spills(d->layout, &d->sites, d->meets_wall);
}

// Says whether there are any sheets.
static bool back_sheets(struct drawing *d, struct site_list *buried) {
    bool found = false;
    for (int body = 0; body < d->layout->count; body++) {
        const struct surface *model = &d->layout->shapes[body].model;
        for (int i = 0; i < model->shell_count; i++)
            if (model->shells[i].is_open) {
                model->shells[i].backing =
                    choose_backing(d->layout, &d->sites, body, i, buried);
                found = true;
            }
    }
    return found;
}

// Which side of a sheet is wet shows only when all is drawn, so a case with
// sheets is drawn twice.
struct sites draw_shapes(struct layout *layout) {
    struct drawing d = {.layout = layout};
    struct site_list buried = {0};
    draw_all(&d);
    if (back_sheets(&d, &buried))
        draw_all(&d);
    for (size_t i = 0; i < buried.count; i++)
        if (look_at(&d.sites, buried.items[i]) & IS_FLUID)
            *value_of(&d.sites, buried.items[i]) = 0;
    free(buried.items);
    trim_buffers(layout, &d.sites);
    return d.sites;
}

static double count_sites(const struct layout *layout, const struct shape *s) {
    if (s->is_upright)
        return sites_in(s->block) -
               (s->is_tank ? sites_in(overlap(s->block, s->hollow)) : 0);
    struct spans spans = spans_of(layout, s, 0, s->block);
    long count = 0, first;
    for (size_t i = 0; i < spans.count; i++)
        count += run_of(spans.items[i], s->block, &first);
    free(spans.items);
    return (double)count;
}

// What is sure to be left of the largest shape.
double fewest_particles(const struct layout *layout) {
    const struct shape *end = layout->shapes + layout->count;
    double most = 0;
    for (const struct shape *s = layout->shapes; s < end; s++) {
        if (s->kind == EMPTY || s->kind == BUFFER || sites_in(s->block) <= most)
            continue;
        double count = count_sites(layout, s);
        for (const struct shape *later = s + 1; later < end; later++)
            if (later->kind == EMPTY)
                count -= sites_in(overlap(s->block, later->block));
        most = fmax(most, count);
    }
    return most;
}
