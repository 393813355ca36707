// Reading an opening's rectangle, and handing it on to the solver.
#include "mouths.h"
#include "../formula.h"

static int read_axis(const struct lattice *l, const struct section *s,
                     const double low[3], const double high[3]) {
    int axis = 0, flat = 0;
    double lifted[3] = {high[0], high[1], high[2]};
    for (int k = 0; k < 3; k++)
        if (has_axis(l->dimensions, k) &&
            fabs(high[k] - low[k]) <= SLACK * l->spacing)
            axis = k, flat++, lifted[k] = INFINITY;
    if (flat != 1)
        refuse(corners_of(s),
               "%s must be flat along just one axis; give low and high the "
               "same %s, and let the rest differ",
               s->name, l->dimensions == 2 ? "x or z" : "x, y or z");
    check_corners(s, l->dimensions, low, lifted);
    if (l->periodic[axis])
        refuse(corners_of(s),
               "%s faces along %c, which is periodic; take %c out of "
               "`periodic`, or drive the flow with [fluid] drive",
               s->name, "xyz"[axis], "xyz"[axis]);
    return axis;
}

// It is not yet known which way it faces, so its shape has room on both sides.
void read_mouth(struct layout *layout, const struct section *section,
                const struct settings *settings) {
    const struct lattice *l = &layout->lattice;
    double low[3], high[3];
    vector_of(section, "low", l->dimensions, low);
    vector_of(section, "high", l->dimensions, high);
    struct mouth m = {.section = section, .body = layout->count};
    m.axis = read_axis(l, section, low, high);
    m.plane = site_from(l, m.axis, low[m.axis]);
    m.depth = (long)ceil(2 * settings->smoothing + 0.25);
    struct shape s = {.section = section,
                      .kind = BUFFER,
                      .is_upright = true,
                      .rigid = NONE,
                      .opening = layout->mouth_count};
    s.at = corners_of(section);
    s.block = block_between(l, low, high);
    s.block.first[m.axis] = m.plane - m.depth;
    s.block.end[m.axis] = m.plane + m.depth;
    if (is_empty(s.block))
        refuse(either(s.at, layout->spacing),
               "%s is too narrow for particles at this spacing; widen it, or "
               "make the spacing smaller",
               section->name);
    m.lanes = s.block;
    layout->shapes[layout->count++] = s;
    layout->mouths[layout->mouth_count++] = m;
}

static struct opening place_opening(const struct lattice *l,
                                    const struct domain *d,
                                    const struct mouth *m) {
    struct opening o = {.axis = m->axis, .inward = m->inward, .body = m->body};
    for (int k = 0; k < 3; k++) {
        bool spans_period = l->periodic[k] &&
                            m->lanes.first[k] == l->window.first[k] &&
                            m->lanes.end[k] == l->window.end[k];
        if (!has_axis(l->dimensions, k))
            continue;
        o.low[k] = spans_period ? d->low[k] : face(l, k, m->lanes.first[k]);
        o.high[k] = spans_period ? d->high[k] : face(l, k, m->lanes.end[k]);
    }
    o.low[m->axis] = o.high[m->axis] = face(l, m->axis, m->plane);
    o.depth = (double)m->depth * l->spacing;
    o.sites = (unsigned)(m->open_lanes * m->depth);
    return o;
}

void make_openings(const struct layout *layout, struct simulation *s) {
    struct forcing *f = &s->forcing;
    if (layout->mouth_count == 0)
        return;
    f->opening_count = layout->mouth_count;
    f->openings = allocate(f->opening_count, sizeof *f->openings);
    f->inflow = allocate(f->opening_count, sizeof *f->inflow);
    for (int i = 0; i < layout->mouth_count; i++)
        f->openings[i] =
            place_opening(&layout->lattice, &s->domain, &layout->mouths[i]);
}

// Whether nothing but the given velocities decides how much fluid there is room
// for. A prescribed body may be a piston.
static bool is_rigid_vessel(const struct simulation *s) {
    const struct forcing *f = &s->forcing;
    bool is_rigid = s->settings.is_confined && f->opening_count > 0;
    for (unsigned i = 0; i < f->opening_count; i++)
        is_rigid &= f->openings[i].gives_velocity;
    for (unsigned i = 0; i < f->rigid_count; i++)
        is_rigid &= f->rigids[i].is_floating;
    return is_rigid;
}

enum { INTERVALS = 1009 }; // a prime, so as not to keep step with a period

// Adds the particles a second that a buffer's particle stands for, at the
// middle of each interval.
static void add_rates(const struct simulation *s, const struct particle *p,
                      double interval, double rates[INTERVALS]) {
    const struct opening *o = &s->forcing.openings[s->bodies[p->body].opening];
    if (fabs(p->x[o->axis] - o->low[o->axis]) > s->settings.spacing)
        return; // one for each lane
    double x[3] = {p->x[0], p->x[1], p->x[2]};
    x[o->axis] = o->low[o->axis];
    for (int i = 0; i < INTERVALS; i++)
        rates[i] += o->inward / s->settings.spacing *
                    evaluate(&s->forcing, o->velocity[o->axis], x,
                             (i + 0.5) * interval);
}

// The fluid is meant to be compressed by 1% or so.
#define MOST_COMPRESSION 0.05

void check_balance(const struct layout *layout, const struct simulation *s,
                   double end) {
    if (!is_rigid_vessel(s))
        return;
    double rates[INTERVALS] = {0}, interval = end / INTERVALS;
    double fluid = 0, gained = 0;
    for (const struct particle *p = s->particles; p < s->particles + s->n;
         p++) {
        fluid += p->kind == FLUID;
        if (p->kind == BUFFER)
            add_rates(s, p, interval, rates);
    }
    for (int i = 0; i < INTERVALS; i++) {
        gained += rates[i] * interval;
        if (fabs(gained) > MOST_COMPRESSION * fluid)
            refuse(layout->mouths[layout->mouth_count - 1].section->at,
                   "the fluid has no free surface, and its openings' "
                   "velocities do not balance: by %.3g s it would %s %g%% of "
                   "its volume; give an outlet a pressure in place of a "
                   "velocity",
                   (i + 1) * interval, gained > 0 ? "gain" : "lose",
                   100 * MOST_COMPRESSION);
    }
}
