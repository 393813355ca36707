#include "results.h"
#include "../run/messages.h"
#include "picture.h"
#include "probes.h"
#include "vtk.h"
#include <stdio.h>

// The greatest of 1, 2, 5, 10, 20 and so on, or of their tenths, up to x.
static double round_down(double x) {
    double power = pow(10, floor(log10(x))), digits = x / power;
    return power * (digits >= 5 ? 5 : digits >= 2 ? 2 : 1);
}

// A flow at a tenth of the speed of sound moves about one smoothing length from
// row to row. The end plays no part, so that a finished run can be extended.
void schedule_probes(struct sph_case *c) {
    const struct settings *s = &c->simulation.settings;
    const struct forcing *g = &c->simulation.forcing;
    if (c->probe_count + g->rigid_count + g->opening_count > 0 &&
        c->schedule.probes_every == 0)
        c->schedule.probes_every =
            round_down(10 * s->smoothing * s->spacing / s->sound_speed);
}

static struct mesh *meshes; // one for each rigid body

void prepare_results(struct sph_case *c, struct manifest *l) {
    int count = (int)c->simulation.forcing.rigid_count;
    l->attitudes = zeroed(count, sizeof *l->attitudes);
    meshes = zeroed(count, sizeof *meshes);
    for (int i = 0; i < count && c->schedule.particles_every > 0; i++)
        meshes[i] = surface_mesh(&c->simulation, i);
    find_levels(c);
    cut_away_vessels(c);
}

static void write_bodies(const struct sph_case *c, unsigned long long number,
                         struct extent *list) {
    const struct simulation *s = &c->simulation;
    for (int i = 0; i < (int)s->forcing.rigid_count; i++) {
        char name[MAX_NAME + 48];
        snprintf(name, sizeof name, "body-%s-%05llu.vtp", c->rigid_names[i],
                 number);
        write_body(name, s, i, &meshes[i]);
        list_body(name, s->now.time, i, c->rigid_names[i], list);
    }
}

static double interval(const struct sph_case *c, enum output kind) {
    const struct schedule *s = &c->schedule;
    double every[] = {s->particles_every, s->probes_every, s->pictures_every};
    return every[kind];
}

double due_after(const struct sph_case *c, enum output kind, double time) {
    double every = interval(c, kind);
    if (every == 0)
        return INFINITY;
    double k = floor(time / every); // which rounding may leave one out
    k += k * every <= time;
    return (k + (k * every <= time)) * every;
}

bool is_unwritten(const struct sph_case *c, const struct manifest *l,
                  enum output kind) {
    return interval(c, kind) > 0 &&
           l->next_step[kind] <= c->simulation.now.steps;
}

void write_result(const struct sph_case *c, struct manifest *l,
                  enum output kind) {
    const struct simulation *s = &c->simulation;
    char name[48];
    unsigned long long number = l->count[kind]++;
    if (kind == PARTICLES) {
        snprintf(name, sizeof name, "particles-%05llu.vtp", number);
        write_particles(name, s);
        list_particles(name, s->now.time, &l->list);
        write_bodies(c, number, &l->body_list);
    } else if (kind == PICTURES) {
        snprintf(name, sizeof name, "picture-%05llu.bmp", number);
        write_picture(name, c);
    } else {
        write_probes(c, l);
    }
    l->next_step[kind] = s->now.steps + 1;
}

void write_blow_up(const struct sph_case *c) {
    write_particles("blow-up.vtp", &c->simulation);
    write_picture("blow-up.bmp", c);
}
