#include "probes.h"
#include "../flow.h"
#include "depth.h"
#include "elevation.h"
#include "files.h"
#include "samples.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct totals {
    double v[3], speed2;
};

static struct totals totals_of(const struct particle *particles, size_t n) {
    struct totals t = {{0}, 0};
    for (const struct particle *p = particles; p < particles + n; p++)
        for (int k = 0; k < 3 && p->kind == FLUID; k++) {
            t.v[k] += p->v[k];
            t.speed2 += (double)p->v[k] * p->v[k];
        }
    return t;
}

// The parts do not depend on the number of threads, so nor does the rounding.
static struct totals add_up(const struct simulation *s) {
    enum { PARTS = 64 };
    struct totals parts[PARTS], all = {{0}, 0};
    #pragma omp parallel for schedule(dynamic)
    for (size_t part = 0; part < PARTS; part++) {
        size_t first = s->n * part / PARTS, end = s->n * (part + 1) / PARTS;
        parts[part] = totals_of(s->particles + first, end - first);
    }
    for (int part = 0; part < PARTS; part++) {
        for (int k = 0; k < 3; k++)
            all.v[k] += parts[part].v[k];
        all.speed2 += parts[part].speed2;
    }
    return all;
}

// What one row is made from.
struct survey {
    struct totals totals;
    struct gauge *gauges; // one for each probe
    struct load *loads;   // one for each body
    const struct attitude *attitudes;
};

// A floating body's pose holds the load that moved it in the last step.
static bool pose_has_load(const struct simulation *s, int rigid) {
    return s->forcing.rigids[rigid].is_floating && s->now.steps > 0;
}

static struct survey make_survey(const struct sph_case *c,
                                 struct attitude *attitudes) {
    const struct simulation *s = &c->simulation;
    struct survey survey = {add_up(s), make_gauges(c),
                            zeroed(s->body_count, sizeof(struct load)),
                            attitudes};
    bool wants_loads = false;
    for (int j = 0; j < c->probe_count; j++)
        wants_loads |= c->probes[j].measures == FORCE;
    for (int i = 0; i < (int)s->forcing.rigid_count; i++)
        wants_loads |= !pose_has_load(s, i);
    if (wants_loads)
        flow_loads(survey.loads);
    for (int i = 0; i < (int)s->forcing.rigid_count; i++) {
        struct attitude *a = &attitudes[i];
        update_angles(s, i, s->now.time - a->time, a->angles);
        a->time = s->now.time;
    }
    return survey;
}

// The heading and the rows are made by the same code, so they cannot disagree.
struct row {
    FILE *text;
    bool is_heading, is_flat;
};

static void add(struct row r, const char *name, const char *ending, double x) {
    if (r.is_heading)
        fprintf(r.text, ",%s%s", name, ending);
    else
        fprintf(r.text, ",%.9g", x + 0.0); // which turns -0 into 0
}

// A column for each axis, named NAME_ and then one of the three letters.
static void add_vector(struct row r, const char *name, const char *letters,
                       const double v[3]) {
    for (int k = 0; k < 3; k += r.is_flat ? 2 : 1)
        add(r, name, (char[]){'_', letters[k], '\0'}, v[k]);
}

static void add_samples(struct row r, const struct gauge *g,
                        const struct simulation *s) {
    const struct probe *p = g->probe;
    struct sample *samples = take_samples(g, s);
    for (int j = 0; j < p->points; j++) {
        char name[MAX_NAME + 24];
        snprintf(name, sizeof name, p->points > 1 ? "%s_%d" : "%s", p->name, j);
        if (p->measures == PRESSURE)
            add(r, name, "", samples[j].pressure);
        else
            add_vector(r, name, "uvw", samples[j].v);
    }
    free(samples);
}

// Something that turns about x, y and z. In two dimensions it is one column,
// and anticlockwise, since y points into the picture.
static void add_turning(struct row r, const char *name, const char *ending,
                        double scale, const double v[3]) {
    char stem[MAX_NAME + 24];
    snprintf(stem, sizeof stem, "%s%s", name, ending);
    double scaled[3] = {scale * v[0], scale * v[1], scale * v[2]};
    if (r.is_flat)
        add(r, stem, "", -scaled[1]);
    else
        add_vector(r, stem, "xyz", scaled);
}

// The solver's moments are about the domain's low corner.
static struct load taken_about(const double point[3], struct load load,
                               const struct domain *d) {
    double arm[3], moment[3];
    for (int k = 0; k < 3; k++)
        arm[k] = d->low[k] - point[k];
    cross(arm, load.force, moment);
    for (int k = 0; k < 3; k++)
        load.moment[k] += moment[k];
    return load;
}

static void add_load(struct row r, const char *name, const char *ending,
                     struct load load) {
    char stem[MAX_NAME + 24];
    snprintf(stem, sizeof stem, "%s%s", name, ending);
    add_vector(r, stem, "xyz", load.force);
    add_turning(r, name, "_moment", 1, load.moment);
}

static struct load load_on(const struct simulation *s, int rigid,
                           const struct load *loads) {
    const struct pose *p = &s->forcing.poses[rigid];
    struct load sum = {{0}, {0}};
    if (pose_has_load(s, rigid)) {
        memcpy(sum.force, p->force, sizeof sum.force);
        memcpy(sum.moment, p->moment, sizeof sum.moment);
        return sum;
    }
    for (unsigned b = 0; b < s->body_count; b++)
        for (int k = 0; k < 3 && s->bodies[b].rigid == rigid; k++) {
            sum.force[k] += loads[b].force[k];
            sum.moment[k] += loads[b].moment[k];
        }
    return taken_about(p->centre, sum, &s->domain);
}

static void add_rigid_body(struct row r, const struct sph_case *c, int rigid,
                           const struct survey *survey) {
    const struct simulation *s = &c->simulation;
    const struct pose *p = &s->forcing.poses[rigid];
    const char *name = c->rigid_names[rigid];
    double moved[3];
    for (int k = 0; k < 3; k++)
        moved[k] = p->centre[k] - s->forcing.rigids[rigid].origin[k];
    add_vector(r, name, "xyz", moved);
    add_turning(r, name, "_angle", 180 / M_PI, survey->attitudes[rigid].angles);
    add_vector(r, name, "uvw", p->velocity);
    add_turning(r, name, "_spin", 180 / M_PI, p->spin);
    add_load(r, name, "_force", load_on(s, rigid, survey->loads));
}

static void add_probe(struct row r, const struct gauge *g,
                      const struct simulation *s, const struct load *loads) {
    const struct probe *p = g->probe;
    if (p->measures == DEPTH)
        add(r, p->name, "", depth_of(g, &s->settings));
    else if (p->measures == FRONT)
        add(r, p->name, "", front_of(g, &s->settings));
    else if (p->measures == ELEVATION)
        add(r, p->name, "", surface_of(g, &s->settings) - p->level);
    else if (p->measures == FORCE)
        add_load(r, p->name, "",
                 taken_about(g->from, loads[p->body], &s->domain));
    else
        add_samples(r, g, s);
}

static void add_row(struct row r, const struct sph_case *c,
                    const struct survey *survey) {
    const struct simulation *s = &c->simulation;
    const struct totals *t = &survey->totals;
    double mass = mass_of(&s->settings);
    double momentum[3] = {mass * t->v[0], mass * t->v[1], mass * t->v[2]};
    fprintf(r.text, r.is_heading ? "time" : "%.12g", s->now.time);
    add(r, "lost", "", s->now.lost);
    add_vector(r, "momentum", "xyz", momentum);
    add(r, "kinetic_energy", "", mass * t->speed2 / 2);
    for (int j = 0; j < c->probe_count; j++)
        add_probe(r, &survey->gauges[j], s, survey->loads);
    for (int i = 0; i < (int)s->forcing.rigid_count; i++)
        add_rigid_body(r, c, i, survey);
    for (unsigned i = 0; i < s->forcing.opening_count; i++)
        add(r, c->opening_names[i], "_inflow",
            (double)s->forcing.inflow[i] * mass / s->settings.density);
    fputc('\n', r.text);
}

void find_levels(struct sph_case *c) {
    struct gauge *gauges = make_gauges(c);
    for (int j = 0; j < c->probe_count; j++)
        if (c->probes[j].measures == ELEVATION)
            c->probes[j].level = level_of(&gauges[j], &c->simulation);
    free_gauges(gauges, c->probe_count);
}

void write_probes(const struct sph_case *c, struct manifest *l) {
    struct extent *table = &l->table;
    char *text;
    size_t length;
    FILE *memory = open_memstream(&text, &length);
    if (memory == NULL)
        cannot_write("probes.csv");
    struct survey survey = make_survey(c, l->attitudes);
    bool is_flat = c->simulation.settings.dimensions == 2;
    if (table->bytes == 0)
        add_row((struct row){memory, true, is_flat}, c, &survey);
    add_row((struct row){memory, false, is_flat}, c, &survey);
    free_gauges(survey.gauges, c->probe_count);
    free(survey.loads);
    if (ferror(memory) || fclose(memory) != 0)
        cannot_write("probes.csv");
    append("probes.csv", table, text, "");
    free(text);
}

// Checkpoints hold this, so it must never change for a probe that they can
// have.
uint64_t checksum_of_probes(const struct sph_case *c) {
    uint64_t sum = EMPTY_CHECKSUM;
    for (int j = 0; j < c->probe_count; j++) {
        const struct probe *p = &c->probes[j];
        int32_t detail = p->measures == FORCE ? p->body : p->points;
        int32_t numbers[] = {p->measures, is_line(p) ? 0 : detail};
        sum = checksum(sum, p->name, strlen(p->name) + 1);
        sum = checksum(sum, numbers, sizeof numbers);
        sum = checksum(sum, p->from, sizeof p->from);
        sum = checksum(sum, p->to, sizeof p->to);
        if (p->carrier != NONE)
            sum = checksum(sum, &p->carrier, sizeof p->carrier);
    }
    const struct forcing *g = &c->simulation.forcing;
    for (unsigned i = 0; i < g->rigid_count; i++)
        sum = checksum(sum, c->rigid_names[i], strlen(c->rigid_names[i]) + 1);
    for (unsigned i = 0; i < g->opening_count; i++)
        sum =
            checksum(sum, c->opening_names[i], strlen(c->opening_names[i]) + 1);
    return sum;
}
