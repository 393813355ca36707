#include "gauge.h"
#include "../run/messages.h"
#include "section.h"
#include <stdlib.h>

static void normalise(double v[3]) {
    double length = sqrt(dot(v, v));
    for (int k = 0; k < 3; k++)
        v[k] /= length;
}

// The last axis is as near to y as it can be, so in two dimensions it is y.
static void choose_axes(struct gauge *g) {
    double *along = g->axes[0];
    for (int k = 0; k < 3; k++)
        along[k] = g->probe->to[k] - g->probe->from[k];
    g->length = sqrt(dot(along, along));
    if (g->length == 0)
        along[0] = 1;
    normalise(along);
    double guide[3] = {0, 0, 0};
    guide[fabs(along[1]) < 0.9 ? 1 : 0] = 1;
    cross(guide, along, g->axes[1]);
    normalise(g->axes[1]);
    cross(along, g->axes[1], g->axes[2]);
    for (int k = 0; k < 3; k++)
        to_world(g->pose, g->axes[k], g->axes[k]);
}

static const struct pose *pose_of(const struct simulation *s, int rigid) {
    return rigid == NONE ? NULL : &s->forcing.poses[rigid];
}

static struct gauge make_gauge(const struct probe *p,
                               const struct simulation *simulation) {
    const struct settings *s = &simulation->settings;
    struct gauge g = {.probe = p, .pose = pose_of(simulation, p->carrier)};
    double to[3];
    carry(&simulation->forcing, p->carrier, p->from, g.from);
    carry(&simulation->forcing, p->carrier, p->to, to);
    if (p->measures == FORCE)
        return g;
    choose_axes(&g);
    g.radius = is_line(p) ? LINE_RADIUS * s->spacing : support_radius_of(s);
    for (int k = 0; k < 3; k++) {
        double extent = // of a square prism round the line
            fabs(g.axes[0][k]) + fabs(g.axes[1][k]) + fabs(g.axes[2][k]);
        g.middle[k] = (g.from[k] + to[k]) / 2;
        g.half[k] = fabs(to[k] - g.from[k]) / 2 + extent * g.radius;
    }
    return g;
}

// Of a place and its periodic images, the nearest to the gauge along an axis.
static double nearest(const struct gauge *g, const struct domain *d, int k,
                      double x) {
    double period = d->high[k] - d->low[k];
    return d->periodic[k] ? x - period * rint((x - g->middle[k]) / period) : x;
}

static bool is_near(const struct gauge *g, const struct domain *d,
                    const struct particle *p) {
    for (int k = 0; k < 3; k++)
        if (fabs(nearest(g, d, k, p->x[k]) - g->middle[k]) >= g->half[k])
            return false;
    return true;
}

static void consider(struct gauge *g, struct neighbour n) {
    n.along = dot(n.offset, g->axes[0]);
    n.aside[0] = dot(n.offset, g->axes[1]);
    n.aside[1] = dot(n.offset, g->axes[2]);
    if (n.along <= -g->radius || n.along >= g->length + g->radius ||
        fmax(fabs(n.aside[0]), fabs(n.aside[1])) >= g->radius)
        return;
    if (g->count == g->room) {
        g->room = 2 * g->room + 256;
        struct neighbour *more = realloc(g->neighbours, g->room * sizeof n);
        if (more == NULL)
            quit(FAILED, "there is not enough memory");
        g->neighbours = more;
    }
    g->neighbours[g->count++] = n;
}

// A line that spans a periodic domain meets a particle at both its ends.
static void consider_images(struct gauge *g, const struct simulation *s,
                            const struct particle *p) {
    const struct domain *d = &s->domain;
    for (int image = 0; image < 27; image++) {
        int shift[3] = {image % 3 - 1, image / 3 % 3 - 1, image / 9 - 1};
        struct neighbour n = {.particle = p,
                              .pose = pose_of(s, rigid_of(s, p))};
        int k = 0;
        for (; k < 3 && (shift[k] == 0 || d->periodic[k]); k++)
            n.offset[k] = nearest(g, d, k, p->x[k]) - g->from[k] +
                          shift[k] * (d->high[k] - d->low[k]);
        if (k == 3)
            consider(g, n);
    }
}

// The threads rule out most particles. One then takes the rest in order, so
// that no reading depends on how many threads there are.
static void find_neighbours(struct gauge *gauges, int count,
                            const struct simulation *s) {
    bool *near = zeroed(s->n, sizeof *near);
    #pragma omp parallel for
    for (unsigned i = 0; i < s->n; i++)
        for (int j = 0; j < count && !near[i]; j++)
            near[i] = is_near(&gauges[j], &s->domain, &s->particles[i]);
    for (unsigned i = 0; i < s->n; i++)
        for (int j = 0; near[i] && j < count; j++)
            if (is_near(&gauges[j], &s->domain, &s->particles[i]))
                consider_images(&gauges[j], s, &s->particles[i]);
    free(near);
}

struct gauge *make_gauges(const struct sph_case *c) {
    struct gauge *gauges = zeroed(c->probe_count, sizeof *gauges);
    for (int j = 0; j < c->probe_count; j++)
        gauges[j] = make_gauge(&c->probes[j], &c->simulation);
    find_neighbours(gauges, c->probe_count, &c->simulation);
    return gauges;
}

void free_gauges(struct gauge *gauges, int count) {
    for (int j = 0; j < count; j++)
        free(gauges[j].neighbours);
    free(gauges);
}
