#include "start.h"
#include "../formula.h"
#include "../physics.h"
#include "hydrostatics.h"
#include "mouths.h"
#include <string.h>

// A site that the slack let into the domain is moved onto its edge.
static double settle(const struct lattice *l, const struct domain *d, int axis,
                     long i) {
    double x = site_place(l, axis, i), low = d->low[axis];
    return x < low && i >= site_from(l, axis, low) ? low : x;
}

// The level from which a site's depth is measured, or NAN in free fall.
static double surface_over(const struct layout *layout,
                           const struct shape *body,
                           const struct pillars *pillars, struct site site) {
    if (!isnan(body->surface))
        return body->surface;
    const struct pillar *p = pillar_at(pillars, site);
    return p->falls ? NAN : face(&layout->lattice, 2, p->surface);
}

// The weight of the fluid over a level, on each unit of area and of density.
static double head_at(const struct layout *layout, double surface, double z) {
    return isnan(surface) ? 0 : fmax(layout->gravity * (surface - z), 0);
}

// An opening takes after the deepest fluid that it meets. Where it meets none
// that stands on anything, its surface leaves all of its buffer dry.
static void sound_mouth(const struct layout *layout, const struct sites *g,
                        const struct pillars *pillars, struct mouth *m) {
    struct block own = layout->shapes[m->body].block;
    m->surface =
        face(g->lattice, 2, layout->gravity < 0 ? own.end[2] : own.first[2]);
    double deepest = -1;
    for (struct walk w = {0}; next_in(fronts_of(m), &w);) {
        unsigned value = look_at(g, w.site);
        if (!(value & IS_FLUID))
            continue;
        const struct shape *fluid = &layout->shapes[value & BODY_BITS];
        double surface = surface_over(layout, fluid, pillars, w.site);
        double head =
            head_at(layout, surface, site_place(g->lattice, 2, w.site.at[2]));
        if (head <= deepest)
            continue;
        deepest = head;
        m->surface = isnan(surface) ? m->surface : surface;
        m->pressure = fluid->pressure;
        memcpy(m->velocity, fluid->velocity, sizeof m->velocity);
    }
}

static real checked_density(const struct ini *ini, const struct shape *body,
                            const struct settings *s, double pressure) {
    struct fluid f = make_fluid(s);
    struct particle p = {.rho = density_at(&f, pressure)};
    if (is_valid(&f, &p))
        return p.rho;
    const struct section *fluid = find_section(ini, "fluid");
    struct origin at = either(origin_of(fluid, "sound_speed"), body->at);
    at = either(at, origin_of(body->section, "pressure"));
    at = either(at, origin_of(body->section, "surface"));
    refuse(either(at, origin_of(fluid, "gravity")),
           "sound_speed is too low: the initial pressure of %g Pa would change "
           "the density by half",
           pressure);
}

double lay_particles(const struct ini *ini, const struct layout *layout,
                     const struct sites *g, struct simulation *s) {
    struct pillars pillars = find_surfaces(g, layout->gravity);
    const real rest = (real)s->settings.density;
    double highest = 0, last_pressure = 0;
    real last_rho = rest; // most neighbours share it, and it is slow to find
    uint32_t id = 0;
    for (struct cursor c = {0}; next_site(g, IS_TAKEN, &c); id++) {
        struct particle p = {.id = id, .body = *c.value & BODY_BITS};
        const struct shape *body = &layout->shapes[p.body];
        p.kind = (uint16_t)body->kind;
        for (int k = 0; k < 3; k++) {
            p.x[k] = settle(&layout->lattice, &s->domain, k, c.site.at[k]);
            p.v[k] = p.old_v[k] = (real)body->velocity[k];
        }
        if (p.kind == FLUID) {
            double head =
                head_at(layout, surface_over(layout, body, &pillars, c.site),
                        site_place(&layout->lattice, 2, c.site.at[2]));
            double pressure = body->pressure + s->settings.density * head;
            if (pressure != last_pressure)
                last_rho = checked_density(ini, body, &s->settings, pressure);
            last_pressure = pressure;
            highest = fmax(highest, pressure);
        }
        p.rho = p.kind == FLUID ? last_rho : rest;
        s->particles[id] = p;
    }
    s->now.next_id = id;
    for (int i = 0; i < layout->mouth_count; i++)
        sound_mouth(layout, g, &pillars, &layout->mouths[i]);
    free_pillars(&pillars);
    return highest;
}

// What the opening does not give is that of the fluid in front of it.
static void start_in_buffer(const struct ini *ini, const struct layout *layout,
                            const struct simulation *s, struct particle *p) {
    const struct shape *body = &layout->shapes[p->body];
    const struct mouth *m = &layout->mouths[body->opening];
    const struct opening *o = &s->forcing.openings[body->opening];
    double pressure =
        o->gives_velocity
            ? m->pressure +
                  s->settings.density * head_at(layout, m->surface, p->x[2])
            : evaluate(&s->forcing, o->pressure, p->x, 0);
    p->rho = checked_density(ini, body, &s->settings, pressure);
    for (int k = 0; k < 3; k++)
        p->v[k] = p->old_v[k] =
            (real)(o->gives_velocity
                       ? evaluate(&s->forcing, o->velocity[k], p->x, 0)
                       : m->velocity[k]);
}

void start_buffers(const struct ini *ini, const struct layout *layout,
                   struct simulation *s) {
    for (struct particle *p = s->particles; p < s->particles + s->n; p++)
        if (p->kind == BUFFER)
            start_in_buffer(ini, layout, s, p);
}
