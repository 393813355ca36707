#include "bodies.h"
#include "../output/poses.h"
#include "../prescribed.h"
#include "messages.h"
#include <stdio.h>

enum { SAMPLES = 10007 }; // of a motion: a prime, so as to meet every phase

// Ways of moving are numbered as in struct rigid_body.
static bool has_way(int dimensions, int way) {
    return dimensions == 3 || way % 2 == 0;
}

static const char *name_of_way(int dimensions, int way) {
    static const char *const names[6] = {"x",       "y",       "z",
                                         "angle_x", "angle_y", "angle_z"};
    return dimensions == 2 && way == 4 ? "angle" : names[way];
}

static void describe_floating(const struct rigid_body *b, int dimensions) {
    const double (*inertia)[3] = b->inertia;
    if (dimensions == 2)
        printf("floats: %.4g kg/m, inertia %.4g kg m^2/m", b->mass,
               inertia[1][1]);
    else
        printf("floats: %.4g kg, inertia %.4g %.4g %.4g kg m^2", b->mass,
               inertia[0][0], inertia[1][1], inertia[2][2]);
    int count = 0;
    for (int way = 0; way < 6; way++)
        if (b->is_free[way] && has_way(dimensions, way))
            printf("%s %s", count++ ? "" : ", free in",
                   name_of_way(dimensions, way));
    puts(count > 0 ? "." : ", held still.");
}

static void describe_stroke(const struct sph_case *c,
                            const struct rigid_body *b) {
    int dimensions = c->simulation.settings.dimensions, count = 0;
    for (int way = 0; way < 6; way++) {
        double unit = way < 3 ? 1 : (dimensions == 2 ? -180 : 180) / M_PI;
        double least = 0, most = 0;
        for (int i = 1; i <= SAMPLES && b->motion[way].count > 0; i++) {
            double t = c->schedule.end * i / SAMPLES;
            double x = unit * travel(&c->simulation.forcing, b, way, t);
            least = fmin(least, x), most = fmax(most, x);
        }
        if (least < most)
            printf("%s %s from %.3g to %.3g %s",
                   count++ ? "," : "moves:", name_of_way(dimensions, way),
                   least + 0.0, most + 0.0, way < 3 ? "m" : "degrees");
    }
    puts(count > 0 ? "." : "does not move before the end.");
}

void describe_bodies(const struct sph_case *c) {
    const struct forcing *g = &c->simulation.forcing;
    for (unsigned i = 0; i < g->rigid_count; i++) {
        printf("Body %s ", c->rigid_names[i]);
        if (g->rigids[i].is_floating)
            describe_floating(&g->rigids[i], c->simulation.settings.dimensions);
        else
            describe_stroke(c, &g->rigids[i]);
    }
}

void describe_openings(const struct sph_case *c) {
    const struct forcing *g = &c->simulation.forcing;
    for (unsigned i = 0; i < g->opening_count; i++) {
        const struct opening *o = &g->openings[i];
        printf(
            "Opening %s, at %c = %g, sets the %s. Its buffer is %.3g m deep.\n",
            c->opening_names[i], "xyz"[o->axis], o->low[o->axis] + 0.0,
            o->gives_velocity ? "velocity" : "pressure", o->depth);
    }
}

static bool is_outside(const struct domain *d, const double x[3],
                       int dimensions) {
    bool outside = false;
    for (int k = 0; k < 3; k++)
        outside |= has_way(dimensions, k) && !d->periodic[k] &&
                   (x[k] < d->low[k] || x[k] > d->high[k]);
    return outside;
}

void warn_of_strays(const struct sph_case *c) {
    static bool *told;
    const struct simulation *s = &c->simulation;
    const struct forcing *g = &s->forcing;
    if (told == NULL)
        told = zeroed(g->rigid_count, sizeof *told);
    for (unsigned i = 0; i < g->rigid_count; i++)
        if (!told[i] && g->rigids[i].is_floating &&
            is_outside(&s->domain, g->poses[i].centre,
                       s->settings.dimensions)) {
            note("by %.3g s the centre of %s had left the domain. Once the "
                 "whole\n"
                 "body has left, it stops. To follow it, enlarge the domain.",
                 s->now.time, c->rigid_names[i]);
            told[i] = true;
        }
}

void blame_body(const struct sph_case *c, const struct particle *p) {
    const struct simulation *s = &c->simulation;
    int rigid = rigid_of(s, p);
    double speed = hypot(hypot(p->v[0], p->v[1]), p->v[2]);
    bool has_value = isfinite(speed + p->x[0] + p->x[1] + p->x[2]);
    char cause[120] = "has no finite position or speed";
    if (has_value)
        snprintf(cause, sizeof cause,
                 "moves at %.4g m/s, and sound travels at %.4g m/s", speed,
                 s->settings.sound_speed);
    const char *remedy =
        s->forcing.rigids[rigid].is_floating
            ? "Make fluid.sound_speed ten times its greatest speed, or more. "
              "If it "
              "is,\ncheck its mass and inertia, or try a smaller method.cfl."
        : has_value
            ? "Check its formulas and tables for a jump or a wrong unit, or\n"
              "make fluid.sound_speed ten times its greatest speed."
            : "Check that its formulas have a value at that time.";
    note("the run stopped in step %llu, at %.4g s, because of the body %s.\n"
         "Its particle %u %s.\n%s",
         s->now.steps, s->now.time, c->rigid_names[rigid], p->id, cause,
         remedy);
}
