// Each reading is a Shepard average: a sum over the fluid weighted by the
// kernel, divided by the sum of the weights.
#include "samples.h"
#include "../formula.h"
#include "../physics.h"
#include "../run/messages.h"
#include <stdlib.h>

static double wendland(const struct settings *s, double distance) {
    double h = support_radius_of(s) / 2, t = fmax(1 - distance / (2 * h), 0);
    double peak = s->dimensions == 2 ? 7 / (4 * M_PI * h * h)
                                     : 21 / (16 * M_PI * h * h * h);
    return peak * kernel_of((real)t) / kernel_of(1);
}

// The particles within the support radius of a point, with offsets from it.
struct surroundings {
    struct neighbour *items;
    size_t count;
    double felt[3]; // the body force on each kilogram, as the point feels it
};

// A point that accelerates feels a body force the other way.
static void find_body_force(const struct gauge *g, const struct simulation *s,
                            double along, double felt[3]) {
    double x[3], own[3] = {0};
    for (int k = 0; k < 3; k++)
        x[k] = g->from[k] + along * g->axes[0][k];
    if (g->pose != NULL)
        acceleration_at(g->pose, x, own);
    for (int k = 0; k < 3; k++)
        felt[k] =
            s->settings.drive[k] - (k == 2 ? s->settings.gravity : 0) +
            evaluate(&s->forcing, s->forcing.acceleration[k], x, s->now.time) -
            own[k];
}

static void surround(struct surroundings *near, const struct gauge *g,
                     double along) {
    near->count = 0;
    for (size_t i = 0; i < g->count; i++) {
        struct neighbour n = g->neighbours[i];
        for (int k = 0; k < 3; k++)
            n.offset[k] -= along * g->axes[0][k];
        if (dot(n.offset, n.offset) < g->radius * g->radius)
            near->items[near->count++] = n;
    }
}

// What share of the way from the point to `offset` lies in a wall's cube.
static double share_in_cube(const double offset[3],
                            const struct neighbour *wall, double side) {
    double end[3], centre[3], enter = 0, leave = 1;
    to_body(wall->pose, offset, end);
    to_body(wall->pose, wall->offset, centre);
    for (int k = 0; k < 3 && enter < leave; k++) {
        double step = end[k] == 0 ? 1e-9 * side : end[k];
        double a = (centre[k] - side / 2) / step;
        double b = (centre[k] + side / 2) / step;
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return fmax(leave - enter, 0);
}

// The kernel reaches through a thin wall, but the fluid behind is another pool.
// Less than a spacing of wall is no more than the lattice's roughness.
static bool is_behind_wall(const struct surroundings *near,
                           const double offset[3], double spacing) {
    double share = 0;
    for (size_t i = 0; i < near->count; i++)
        if (near->items[i].particle->kind == WALL)
            share += share_in_cube(offset, &near->items[i], spacing);
    return share * sqrt(dot(offset, offset)) > 0.95 * spacing;
}

// At a wall all the fluid lies to one side, so its mean pressure is not the
// wall's. As in Adami's wall condition, we carry each particle's pressure to
// the point as if the fluid were at rest. Along a periodic axis a body force
// builds up no pressure.
static double pressure_gained(const struct simulation *s, const double felt[3],
                              double rho, const double offset[3]) {
    double gain = 0;
    for (int k = 0; k < 3; k++)
        if (!s->domain.periodic[k])
            gain -= rho * felt[k] * offset[k];
    return gain;
}

static struct sample add_up(const struct surroundings *near,
                            const struct simulation *s, const struct fluid *f) {
    struct sample a = {0};
    for (size_t i = 0; i < near->count; i++) {
        const struct particle *p = near->items[i].particle;
        const double *offset = near->items[i].offset;
        double weight = mass_of(&s->settings) / p->rho *
                        wendland(&s->settings, sqrt(dot(offset, offset)));
        if (p->kind == WALL ||
            is_behind_wall(near, offset, s->settings.spacing)) {
            a.wall += weight;
            continue;
        }
        a.fluid += weight;
        a.pressure += weight * (pressure_at(f, p->rho) +
                                pressure_gained(s, near->felt, p->rho, offset));
        for (int k = 0; k < 3; k++)
            a.v[k] += weight * p->v[k];
    }
    return a;
}

// Extrapolated above a free surface, a pressure would become a suction that is
// not there. Nor may a passing drop speak for a sensor that it hardly wets. And
// a sensor on a wall reads what the wall feels, which is never a pull.
static void finish(struct sample *a, const struct settings *s) {
    double scale = a->fluid > 0.01 ? 1 / a->fluid : 0;
    a->pressure *= scale;
    for (int k = 0; k < 3; k++)
        a->v[k] *= scale;
    double when_wet = 0.6 * (1 - a->wall);
    if (!s->is_confined && a->fluid < when_wet)
        a->pressure = fmax(a->pressure, 0) * a->fluid / when_wet;
    if (!s->is_confined && a->wall > 0.25)
        a->pressure = fmax(a->pressure, 0);
}

struct sample *take_samples(const struct gauge *g, const struct simulation *s) {
    int points = g->probe->points;
    double gap = points > 1 ? g->length / (points - 1) : 0;
    struct sample *samples = zeroed(points, sizeof *samples);
    struct surroundings near = {.items = zeroed(g->count, sizeof *near.items)};
    struct fluid f = make_fluid(&s->settings);
    for (int j = 0; j < points; j++) {
        surround(&near, g, j * gap);
        find_body_force(g, s, j * gap, near.felt);
        samples[j] = add_up(&near, s, &f);
        finish(&samples[j], &s->settings);
    }
    free(near.items);
    return samples;
}
