// A particle fills one spacing of the line and no more, since smoothing along
// the line would lose fluid into a floor or a lid. We smooth only across it.
#include "slices.h"
#include "../run/messages.h"

enum { SLICES = 32 };   // to a spacing, near enough
#define TOUCHING 1.2    // takes in the first layer on a wall, but not the next
#define WIDEST_GAP 0.75 // between particles that have no air between them

// A neighbour's place, in spacings.
struct place {
    double offset[3], along, aside[2];
    const struct pose *pose;
};

static struct place in_spacings(const struct neighbour *n, double spacing) {
    return (struct place){{n->offset[0] / spacing, n->offset[1] / spacing,
                           n->offset[2] / spacing},
                          n->along / spacing,
                          {n->aside[0] / spacing, n->aside[1] / spacing},
                          n->pose};
}

struct span span_round(const struct line *l, double along, double half) {
    double zero = (double)l->own.first - 0.5;
    return (struct span){
        (long)fmax(ceil(zero + (along - half) / l->width), 0),
        (long)fmin(ceil(zero + (along + half) / l->width), (double)l->count)};
}

// Each wall particle is a cube. A line that only grazes the cubes is on the
// wall and not in it, so we try four more, nearly half a spacing to each side.
static unsigned lines_within(const struct gauge *g, const struct place *wall,
                             double along) {
    static const double sides[LINES][2] = {
        {0, 0}, {-0.49, -0.49}, {-0.49, 0.49}, {0.49, -0.49}, {0.49, 0.49}};
    unsigned lines = 0;
    for (int i = 0; i < LINES; i++) {
        double x[3];
        for (int k = 0; k < 3; k++)
            x[k] = along * g->axes[0][k] + sides[i][0] * g->axes[1][k] +
                   sides[i][1] * g->axes[2][k] - wall->offset[k];
        if (wall->pose != NULL)
            to_body(wall->pose, x, x);
        double furthest = fmax(fmax(fabs(x[0]), fabs(x[1])), fabs(x[2]));
        lines |= (unsigned)(furthest < 0.5001) << i;
    }
    return lines;
}

static void mark_wall(struct line *l, const struct gauge *g, struct place p) {
    struct span level = span_round(l, p.along, 0.5);
    uint64_t site = site_at(&l->section, p.aside);
    for (long j = level.first; j < level.end; j++)
        l->slices[j].walls |= site;
    if (hypot(p.aside[0], p.aside[1]) > 1.6) // too far for any of the lines
        return;
    struct span cube = span_round(l, p.along, sqrt(3) / 2);
    for (long j = cube.first; j < cube.end; j++)
        l->slices[j].lines_in_wall |= lines_within(g, &p, middle_of(l, j));
}

// What a particle adds to the wet length. It is nothing if the line is inside
// an obstacle at that level, or if there is a wall between them.
static double share_of(const struct line *l, const struct slice *level,
                       const double aside[2]) {
    const struct section *s = &l->section;
    if (level->walls == 0)
        return weight_at(s, aside);
    uint64_t open = open_sites(s, level->walls);
    uint64_t hidden = s->all & ~open & ~level->walls;
    if (is_solid(level) || open == 0 || (site_at(s, aside) & hidden))
        return 0;
    return weight_at(s, aside) / weight_of(s, open);
}

// A particle that is pressed against the floor keeps all its volume, in the
// slices that are not solid.
static void mark_fluid(struct line *l, struct place p) {
    struct span own = span_round(l, p.along, 0.5);
    long clear = 0;
    for (long j = own.first; j < own.end; j++)
        clear += !is_solid(&l->slices[j]);
    if (clear == 0)
        return;
    double share = share_of(l, &l->slices[(own.first + own.end) / 2], p.aside);
    bool touches = hypot(p.aside[0], p.aside[1]) < TOUCHING;
    for (long j = own.first; j < own.end; j++) {
        l->slices[j].fraction += share / ((double)clear * l->width);
        l->slices[j].is_touched |= touches;
    }
}

// Particles are never exactly one spacing apart, nor half of one from a wall.
static void close_gaps(struct line *l) {
    long last = -1; // the latest slice that was touched or solid
    for (long j = 0; j < l->count; j++) {
        if (!l->slices[j].is_touched && !is_solid(&l->slices[j]))
            continue;
        if (last >= 0 && (double)(j - last) * l->width < WIDEST_GAP &&
            (l->slices[last].is_touched || l->slices[j].is_touched))
            while (++last < j)
                l->slices[last].is_touched = true;
        last = j;
    }
}

// The fixed walls share a lattice, but each moving one has its own. The last
// that moves is likely to be the one at the surface.
static struct section section_for(const struct gauge *g,
                                  const struct settings *s) {
    struct place wall = {0};
    for (const struct neighbour *n = g->neighbours;
         n < g->neighbours + g->count; n++)
        if (n->particle->kind == WALL && (n->pose != NULL || wall.pose == NULL))
            wall = in_spacings(n, s->spacing);
    return make_section(s->dimensions == 2, wall.aside);
}

struct line slice_line(const struct gauge *g, const struct settings *s) {
    double length = g->length / s->spacing;
    long own = (long)fmax(round(length * SLICES), 1);
    long margin = (long)LINE_RADIUS * SLICES;
    struct line l = {.count = own + 2 * margin,
                     .own = {margin, margin + own},
                     .width = fmax(length / (double)own, 0.5 / SLICES),
                     .section = section_for(g, s)};
    l.slices = zeroed(l.count, sizeof *l.slices);
    for (size_t i = 0; i < g->count; i++)
        if (g->neighbours[i].particle->kind == WALL)
            mark_wall(&l, g, in_spacings(&g->neighbours[i], s->spacing));
    for (size_t i = 0; i < g->count; i++)
        if (g->neighbours[i].particle->kind != WALL)
            mark_fluid(&l, in_spacings(&g->neighbours[i], s->spacing));
    close_gaps(&l);
    return l;
}
