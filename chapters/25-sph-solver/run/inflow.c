#include "inflow.h"
#include "../formula.h"
#include "../output/poses.h"
#include "room.h"

static double sites_in_buffers(const struct forcing *g) {
    double sites = 0;
    for (unsigned i = 0; i < g->opening_count; i++)
        sites += g->openings[i].sites;
    return sites;
}

// Why the solver could not go on from this many particles, or NULL.
static const char *lack_of_room_for(const struct run *r, double population) {
    const struct simulation *s = &r->c.simulation;
    double soon = population + 4 * sites_in_buffers(&s->forcing);
    return lack_of_room_to_grow(s, soon, r->on_gpu);
}

// The outermost sites of the fixed walls.
struct basin {
    double low[3], high[3];
};

static bool is_fixed_wall(const struct simulation *s,
                          const struct particle *p) {
    return p->kind == WALL && rigid_of(s, p) == NONE;
}

static struct basin basin_of(const struct simulation *s) {
    struct basin b = {{INFINITY, INFINITY, INFINITY},
                      {-INFINITY, -INFINITY, -INFINITY}};
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        for (int k = 0; k < 3 && is_fixed_wall(s, p); k++) {
            b.low[k] = fmin(b.low[k], p->x[k]);
            b.high[k] = fmax(b.high[k], p->x[k]);
        }
    return b;
}

static double sites_along(const struct basin *b, int axis, double spacing) {
    return round((b->high[axis] - b->low[axis]) / spacing) + 1;
}

// Whether the layer of sites at `side` is all wall, but for the openings.
static bool is_sealed(const struct simulation *s, const struct basin *b,
                      int axis, double side) {
    double spacing = s->settings.spacing;
    double gaps = sites_along(b, (axis + 1) % 3, spacing) *
                  sites_along(b, (axis + 2) % 3, spacing);
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        gaps -= is_fixed_wall(s, p) && fabs(p->x[axis] - side) < spacing / 2;
    for (unsigned i = 0; i < s->forcing.opening_count; i++) {
        const struct opening *o = &s->forcing.openings[i];
        if (o->axis == axis && fabs(o->low[axis] - side) < o->depth)
            gaps -= o->sites / round(o->depth / spacing);
    }
    return gaps < 0.5;
}

// How many particles there must be before any can leave. It is 0 unless the
// outer walls make a box with a floor, since we could not be certain.
static double capacity_of(const struct simulation *s) {
    struct basin b = basin_of(s);
    if (b.low[0] == INFINITY)
        return 0;
    double sites = 1;
    for (int k = 0; k < 3; k++) {
        sites *= sites_along(&b, k, s->settings.spacing);
        if (s->domain.periodic[k] || (k == 1 && s->settings.dimensions == 2))
            continue;
        bool needs_no_lid = k == 2 && s->settings.gravity > 0;
        if (!is_sealed(s, &b, k, b.low[k]) ||
            !(needs_no_lid || is_sealed(s, &b, k, b.high[k])))
            return 0;
    }
    return sites;
}

// The mean speed inwards at a place, from the start of the run to its end.
static double mean_speed(const struct sph_case *c, const struct opening *o,
                         const double x[3]) {
    enum { TIMES = 211 };
    double sum = 0;
    for (int i = 0; i < TIMES; i++)
        sum += evaluate(&c->simulation.forcing, o->velocity[o->axis], x,
                        c->schedule.end * (i + 0.5) / TIMES);
    return o->inward * sum / TIMES;
}

// How many particles an opening brings in by the end, if it stays only as wet
// as it starts.
static double supply_of(const struct sph_case *c, const struct opening *o) {
    const struct simulation *s = &c->simulation;
    double spacing = s->settings.spacing, speeds = 0;
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        if (p->kind == BUFFER && p->body == o->body &&
            fabs(p->x[o->axis] - o->low[o->axis]) < spacing)
            speeds += mean_speed(c, o, p->x);
    return speeds * c->schedule.end / spacing;
}

static void check_filling(const struct run *r) {
    const struct sph_case *c = &r->c;
    const struct forcing *g = &c->simulation.forcing;
    double count = c->simulation.n, most = 0;
    unsigned chief = 0;
    for (unsigned i = 0; i < g->opening_count; i++) {
        double supply = supply_of(c, &g->openings[i]);
        if (!g->openings[i].gives_velocity || supply < 0)
            return;
        if (supply > most)
            most = supply, chief = i;
        count += supply;
    }
    if (most == 0)
        return;
    count = fmin(count, capacity_of(&c->simulation));
    const char *lack =
        count > c->simulation.n ? lack_of_room_for(r, count) : NULL;
    if (lack != NULL)
        refuse(c->opening_origins[chief],
               "with no outlet, %s will bring the case to %.3g particles, for "
               "which %s; "
               "add an outlet, end the run sooner, or use a larger spacing",
               c->opening_names[chief], count, lack);
}

void check_inflow(const struct run *r) {
    const struct simulation *s = &r->c.simulation;
    if (s->forcing.opening_count == 0)
        return;
    const char *lack = lack_of_room_for(r, s->n);
    if (lack != NULL)
        refuse(r->c.opening_origins[0],
               "with room for the particles that will come in, %s; use a "
               "larger spacing",
               lack);
    check_filling(r);
}

// The opening that has brought in the most.
static unsigned chief_inlet(const struct forcing *g) {
    unsigned chief = 0;
    for (unsigned i = 1; i < g->opening_count; i++)
        if (g->inflow[i] > g->inflow[chief])
            chief = i;
    return chief;
}

// No step can bring in more particles than the buffers hold.
static bool has_ids_left(const struct run *r) {
    static bool told;
    const struct simulation *s = &r->c.simulation;
    double left = (double)UINT32_MAX - 1 - s->now.next_id;
    if (!told && left < 0.1 * UINT32_MAX) {
        note(
            "by %.3g s over 90%% of the 2^32 ids for particles had been used.\n"
            "The run will save and stop when they are gone.",
            s->now.time);
        told = true;
    }
    return left > r->batch * sites_in_buffers(&s->forcing);
}

bool has_room(const struct run *r) {
    const struct simulation *s = &r->c.simulation;
    if (s->forcing.opening_count == 0)
        return true;
    unsigned chief = chief_inlet(&s->forcing);
    struct origin at = r->c.opening_origins[chief];
    const char *name = r->c.opening_names[chief];
    if (!has_ids_left(r)) {
        note_at(at.source, at.line,
                "by %.4g s, %s has used up the 2^32 ids for particles; a "
                "longer run "
                "needs a larger spacing, or a smaller inlet",
                s->now.time, name);
        return false;
    }
    const char *lack = lack_of_room_for(r, population_of(&s->now));
    if (lack != NULL)
        note_at(
            at.source, at.line,
            "by %.4g s, %s has brought the case to %u particles, and to take "
            "more %s; "
            "use --resume where there is more memory, or start again with more "
            "outflow or a larger spacing",
            s->now.time, name, population_of(&s->now), lack);
    return lack == NULL;
}
