// cc -O2 -o describe describe.c case/assemblies.c case/bodies.c case/buffers.c
//     case/case.c case/cavities.c case/compile.c case/crossings.c case/csv.c
//     case/damping.c case/domain.c case/draw.c case/driving.c
//     case/fingerprint.c case/floating.c case/format1.c case/headings.c
//     case/hydrostatics.c case/ini.c case/joints.c case/keys.c case/layout.c
//     case/model.c case/motion.c case/mouths.c case/outputs.c case/refuse.c
//     case/repair.c case/rigids.c case/samples.c case/shapes.c case/sheets.c
//     case/shells.c case/sites.c case/solid.c case/spans.c case/spills.c
//     case/start.c case/stl.c case/supply.c case/surface.c case/sweep.c
//     case/table.c case/thin.c case/wavemaker.c case/weld.c -lm
#include "case/case.h"
#include "prescribed.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *lack_of_room(const struct simulation *s) {
    return s->n > 60000000 ? "describe stops at 60 million particles" : NULL;
}

static void print_box(const char *name, const double *low, const double *high) {
    printf("%s %g %g %g to %g %g %g\n", name, low[0], low[1], low[2], high[0],
           high[1], high[2]);
}

static void print_particles(const struct sph_case *c) {
    const char *const kinds[] = {"fluid", "wall", "lost", "buffer"};
    for (unsigned i = 0; i < c->simulation.n; i++) {
        const struct particle *p = &c->simulation.particles[i];
        printf("%s %.15g %.15g %.15g %g %g %g %.9g\n", kinds[p->kind], p->x[0],
               p->x[1], p->x[2], p->v[0], p->v[1], p->v[2], p->rho);
    }
}

static void print_bodies(const struct sph_case *c) {
    const struct simulation *s = &c->simulation;
    printf("the fluid %s\n",
           s->settings.is_confined ? "is confined" : "has a free surface");
    for (unsigned body = 0; body < s->body_count; body++) {
        unsigned count = 0;
        for (unsigned i = 0; i < s->n; i++)
            count += s->particles[i].body == body;
        printf("%s has %u particles%s%s\n", c->body_names[body], count,
               s->bodies[body].is_free_slip ? ", free-slip" : "",
               s->bodies[body].has_force_probe ? ", with a force probe" : "");
    }
    for (const struct probe *p = c->probes; p < c->probes + c->probe_count; p++)
        if (p->measures == FORCE)
            printf("%s is the force on %s about %g %g %g\n", p->name,
                   c->body_names[p->body], p->from[0], p->from[1], p->from[2]);
}

static void print_vector(const char *name, const double *v, int count) {
    printf(" %s", name);
    for (int k = 0; k < count; k++)
        printf(" %.17g", v[k] + 0.0); // never -0
}

static void print_formulas(const struct forcing *g, const char *name,
                           const struct formula *f, int count,
                           const double x[3], double t) {
    double values[3];
    for (int k = 0; k < count; k++)
        values[k] = evaluate(g, f[k], x, t);
    print_vector(name, values, count);
}

// In metres, seconds and radians. An opening is read at its middle.
static void print_forcing(const struct sph_case *c, double t) {
    const struct forcing *g = &c->simulation.forcing;
    for (unsigned i = 0; i < g->rigid_count; i++) {
        double moved[6];
        for (int k = 0; k < 6; k++)
            moved[k] = travel(g, &g->rigids[i], k, t);
        printf("%s at %g", c->rigid_names[i], t);
        print_vector("origin", g->rigids[i].origin, 3);
        print_vector("moved", moved, 3);
        print_vector("turned", moved + 3, 3);
        putchar('\n');
    }
    for (unsigned i = 0; i < g->opening_count; i++) {
        const struct opening *o = &g->openings[i];
        double x[3];
        for (int k = 0; k < 3; k++)
            x[k] = (o->low[k] + o->high[k]) / 2;
        printf("%s at %g", c->opening_names[i], t);
        if (o->gives_velocity)
            print_formulas(g, "velocity", o->velocity, 3, x, t);
        else
            print_formulas(g, "pressure", &o->pressure, 1, x, t);
        putchar('\n');
    }
    if (g->accelerates) {
        printf("fluid at %g", t);
        print_formulas(g, "acceleration", g->acceleration, 3, (double[3]){0},
                       t);
        putchar('\n');
    }
}

static void print_history(const struct sph_case *c) {
    enum { INTERVALS = 16 };
    const struct forcing *g = &c->simulation.forcing;
    for (const struct damping_zone *z = g->zones; z < g->zones + g->zone_count;
         z++)
        printf("damping along %c from %g to %g strength %g\n", "xyz"[z->axis],
               z->start, z->end, z->strength);
    for (int i = 0; i <= INTERVALS; i++)
        print_forcing(c, c->schedule.end * i / INTERVALS);
}

static void print_rigid(const struct rigid_body *b, const struct pose *p) {
    print_vector("centre", p->centre, 3);
    print_vector("radius", &b->radius, 1);
    if (!b->is_floating)
        return;
    double is_free[6], inertia[9];
    for (int k = 0; k < 6; k++)
        is_free[k] = b->is_free[k];
    memcpy(inertia, b->inertia, sizeof inertia);
    print_vector("mass", &b->mass, 1);
    print_vector("inertia", inertia, 9);
    print_vector("free", is_free, 6);
    print_vector("friction", &b->friction, 1);
    print_vector("velocity", p->velocity, 3);
    print_vector("spin", p->spin, 3);
}

static void print_geometry(const struct sph_case *c) {
    const struct forcing *g = &c->simulation.forcing;
    printf("fluid lightness %.17g\n", c->simulation.settings.lightness);
    for (unsigned i = 0; i < g->rigid_count; i++) {
        fputs(c->rigid_names[i], stdout);
        print_rigid(&g->rigids[i], &g->poses[i]);
        putchar('\n');
    }
    for (unsigned i = 0; i < g->opening_count; i++) {
        const struct opening *o = &g->openings[i];
        fputs(c->opening_names[i], stdout);
        print_vector("low", o->low, 3);
        print_vector("high", o->high, 3);
        printf(" inward %d depth %g sites %u\n", o->inward, o->depth, o->sites);
    }
}

// Takes an option out of the arguments, wherever it stands.
static bool take_option(int *argc, char **argv, const char *option) {
    int kept = 1, before = *argc;
    for (int i = 1; i < before; i++)
        if (strcmp(argv[i], option) != 0)
            argv[kept++] = argv[i];
    *argc = kept;
    return kept < before;
}

int main(int argc, char **argv) {
    bool lists = take_option(&argc, argv, "--list");
    bool names = take_option(&argc, argv, "--bodies");
    bool measures = take_option(&argc, argv, "--geometry");
    bool moves = take_option(&argc, argv, "--history");
    bool is_old = take_option(&argc, argv, "--format-1");
    if (argc < 2) {
        fputs("usage: describe [--list] [--bodies] [--geometry] [--history] "
              "[--format-1] CASE.ini [SECTION.KEY=VALUE]...\n",
              stderr);
        return 2;
    }
    struct sph_case c = read_case(argv[1], argc - 2, argv + 2, lack_of_room);
    const struct simulation *s = &c.simulation;
    unsigned walls = 0;
    for (unsigned i = 0; i < s->n; i++)
        walls += s->particles[i].kind == WALL;
    printf("%u fluid and %u wall particles\n", s->n - walls, walls);
    print_box("domain", s->domain.low, s->domain.high);
    print_box("picture", c.picture.low, c.picture.high);
    printf("fingerprint %016" PRIx64 "\n",
           is_old ? format_1_fingerprint(&c) : c.fingerprint);
    if (is_old) // as for one of its checkpoints
        assign_bodies(&c, s->particles, s->n);
    if (names)
        print_bodies(&c);
    if (measures)
        print_geometry(&c);
    if (moves)
        print_history(&c);
    if (lists)
        print_particles(&c);
    free_case(&c);
    return 0;
}
