#include "case.h"
#include "draw.h"
#include "hydrostatics.h"
#include "driving.h"
#include "fingerprint.h"
#include "motion.h"
#include "mouths.h"
#include "outputs.h"
#include "rigids.h"
#include "start.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert((int)MAX_SECTIONS <= BODY_BITS, "a site must hold any body");

static bool has_section(const struct ini *ini, const char *types) {
    for (int i = 0; i < ini->count; i++)
        if (is_a(&ini->sections[i], types))
            return true;
    return false;
}

// Waves lose energy as particles slip past each other, however fine the
// spacing. More neighbours cure that, but cost too much in three dimensions.
// They also blur small floating bodies, which come first if waves are in doubt.
static double smoothing_of(const struct ini *ini, int dimensions) {
    const struct section *method = find_section(ini, "method");
    if (given(method, "smoothing"))
        return number_of(method, "smoothing");
    bool has_waves =
        has_section(ini, "wavemaker") ||
        (has_section(ini, "motion damping") && !has_section(ini, "floating"));
    return dimensions == 2 && has_waves ? 2.5 : 1.732;
}

static void read_settings(const struct ini *ini, struct settings *s) {
    const struct section *head = find_section(ini, "case");
    const struct section *fluid = find_section(ini, "fluid");
    const struct section *method = find_section(ini, "method");
    s->dimensions = (int)number_of(head, "dimensions");
    s->spacing = number_of(head, "spacing");
    s->density = number_of(fluid, "density");
    s->sound_speed = number_of(fluid, "sound_speed");
    s->gravity = number_of(fluid, "gravity");
    vector_of(fluid, "drive", s->dimensions, s->drive);
    s->viscosity = number_of(fluid, "viscosity");
    s->artificial_viscosity = number_of(fluid, "artificial_viscosity");
    s->smoothing = smoothing_of(ini, s->dimensions);
    s->diffusion = number_of(method, "diffusion");
    s->cfl = number_of(method, "cfl");
    s->euler_every = (int)number_of(method, "euler_every");
    s->is_two_stage = word_of(method, "integrator") > 0;
    s->shifting = has_section(ini, OPENINGS) ? 1 : 0;
    if (given(method, "shifting"))
        s->shifting = number_of(method, "shifting");
}

static struct schedule read_schedule(const struct ini *ini) {
    const struct section *output = find_section(ini, "output");
    return (struct schedule){number_of(find_section(ini, "time"), "end"),
                             number_of(output, "particles_every"),
                             number_of(output, "probes_every"),
                             number_of(output, "pictures_every"),
                             number_of(output, "checkpoint_minutes")};
}

static void read_bodies(const struct ini *ini, const struct layout *layout,
                        struct sph_case *c) {
    struct simulation *s = &c->simulation;
    s->body_count = layout->count;
    s->bodies = allocate(layout->count, sizeof *s->bodies);
    c->body_names = allocate(layout->count, sizeof *c->body_names);
    for (int i = 0; i < layout->count; i++) {
        const struct section *section = layout->shapes[i].section;
        if (layout->shapes[i].kind != BUFFER) {
            check_motion(&layout->shapes[i], find_section(ini, "fluid"),
                         &s->settings);
            s->bodies[i].is_free_slip = word_of(section, "slip");
        }
        s->bodies[i].rigid = layout->shapes[i].rigid;
        s->bodies[i].opening = layout->shapes[i].opening;
        s->bodies[i].is_tank = layout->shapes[i].is_tank;
        snprintf(c->body_names[i], sizeof *c->body_names, "%s", section->name);
    }
}

static void name_forcing(const struct ini *ini, struct sph_case *c) {
    c->rigid_names = allocate(ini->count, sizeof *c->rigid_names);
    c->opening_names = allocate(ini->count, sizeof *c->opening_names);
    c->opening_origins = allocate(ini->count, sizeof *c->opening_origins);
    for (int i = 0, rigid = 0, opening = 0; i < ini->count; i++) {
        const struct section *s = &ini->sections[i];
        if (is_a(s, RIGIDS))
            snprintf(c->rigid_names[rigid++], MAX_NAME + 1, "%s", s->name);
        if (is_a(s, OPENINGS)) {
            c->opening_origins[opening] = s->at;
            snprintf(c->opening_names[opening++], MAX_NAME + 1, "%s", s->name);
        }
    }
}

static void check_room(const struct layout *layout, double count,
                       struct simulation *s, room_check *lack_of_room) {
    if (count > INT_MAX)
        refuse(layout->spacing, "this spacing makes 2^31 particles or more");
    s->n = (unsigned)count;
    const char *lack = lack_of_room(s);
    if (lack != NULL)
        refuse(layout->spacing, "%s", lack);
}

// An inlet brings its own, and a floating body can fall and slide without any.
static bool needs_fluid(const struct layout *layout) {
    bool needs = true;
    for (int i = 0; i < layout->mouth_count; i++)
        needs &= !is_a(layout->mouths[i].section, "inlet");
    for (int i = 0; i < layout->rigid_count; i++)
        needs &= !layout->rigids[i].is_floating;
    return needs;
}

// Gives the number of particles, having checked where the fluid is.
static double take_census(const struct ini *ini, const struct layout *layout,
                          const struct sites *g, const struct domain *d) {
    const struct lattice *l = &layout->lattice;
    struct block inside = block_between(l, d->low, d->high);
    size_t count = 0, fluid = 0;
    for (struct cursor c = {0}; next_site(g, IS_TAKEN, &c); count++) {
        if (!(*c.value & IS_FLUID))
            continue;
        fluid++;
        for (int k = 0; k < 3; k++)
            if (!l->periodic[k] && (c.site.at[k] < inside.first[k] ||
                                    c.site.at[k] >= inside.end[k]))
                refuse_outside(&layout->shapes[*c.value & BODY_BITS], ini, d,
                               k);
    }
    if (fluid == 0 && needs_fluid(layout))
        refuse(layout->last_fluid, "the case has no fluid");
    return (double)count;
}

// Gives the highest pressure. A large case is asked about before it is drawn as
// well as after, since even drawing it may take more memory than there is.
static double make_particles(const struct ini *ini, struct layout *layout,
                             struct simulation *s, room_check *lack_of_room) {
    if (sites_in(bounds_of(layout)) > 1e8)
        check_room(layout, fewest_particles(layout), s, lack_of_room);
    struct sites g = draw_shapes(layout);
    double count = take_census(ini, layout, &g, &s->domain);
    check_sliding(layout, &g);
    s->settings.is_confined = is_confined(&g);
    make_rigids(layout, &g, s);
    make_openings(layout, s);
    check_room(layout, count, s, lack_of_room);
    s->particles = calloc((size_t)s->n + 1, sizeof *s->particles);
    if (s->particles == NULL)
        refuse(layout->spacing, "there is no memory for %u particles", s->n);
    double pressure = lay_particles(ini, layout, &g, s);
    free(g.values);
    return pressure;
}

static double height_of_fluid(const struct simulation *s) {
    double bottom = INFINITY, top = -INFINITY;
    for (const struct particle *p = s->particles; p < s->particles + s->n; p++)
        if (p->kind != WALL)
            bottom = fmin(bottom, p->x[2]), top = fmax(top, p->x[2]);
    return fmax(top - bottom, 0) + s->settings.spacing;
}

struct sph_case read_case(const char *path, int change_count,
                          char *const *changes, room_check *lack_of_room) {
    struct sph_case c = {
        .path = path, .change_count = change_count, .changes = changes};
    struct simulation *s = &c.simulation;
    struct ini ini = read_keys(path, change_count, changes);
    read_settings(&ini, &s->settings);
    c.schedule = read_schedule(&ini);
    c.gives_wall_diffusion =
        given(find_section(&ini, "method"), "wall_diffusion");
    name_forcing(&ini, &c);
    struct layout layout = read_layout(&ini, path, s);
    read_bodies(&ini, &layout, &c);
    double pressure = make_particles(&ini, &layout, s, lack_of_room);
    read_driving(&ini, &layout, &c);
    finish_rigids(&ini, &layout, s);
    start_buffers(&ini, &layout, s);
    check_balance(&layout, s, c.schedule.end);
    read_probes(&ini, &layout, &c);
    read_picture(&ini, &layout, pressure, &c);
    c.fingerprint = fingerprint_of(&ini, s);
    c.height = height_of_fluid(s);
    free_layout(&layout);
    free_ini(&ini);
    return c;
}

void free_case(struct sph_case *c) {
    free(c->simulation.particles);
    free(c->simulation.bodies);
    free(c->body_names);
    free(c->probes);
    free(c->rigid_names);
    free(c->opening_names);
    free(c->opening_origins);
#define FREE(array, count) free(c->simulation.forcing.array);
    EVERY_FORCING_ARRAY(FREE)
#undef FREE
    c->simulation.particles = NULL;
    c->simulation.bodies = NULL;
    c->simulation.forcing = (struct forcing){0};
    c->body_names = c->rigid_names = c->opening_names = NULL;
    c->opening_origins = NULL;
    c->probes = NULL;
}
