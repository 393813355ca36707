// The velocity or the pressure that an inlet or an outlet is given.
#include "../physics.h"
#include "driving.h"
#include <stdlib.h>

enum { ACROSS = 5 }; // places along each side at which a formula is tried

static _Noreturn void refuse_both(const struct section *s, const char *a,
                                  const char *b) {
    refuse(either(origin_of(s, b), origin_of(s, a)),
           "%s has both %s and %s; give only a speed, only a velocity, or "
           "a pressure and a surface, since the flow decides the rest",
           s->name, a, b);
}

static void give_velocity(const struct section *s,
                          struct simulation *simulation, struct opening *o) {
    struct forcing *g = &simulation->forcing;
    double v[3];
    vector_of(s, "velocity", simulation->settings.dimensions, v);
    check_subsonic(origin_of(s, "velocity"), sqrt(dot(v, v)), 0,
                   &simulation->settings);
    bool is_inlet = is_a(s, "inlet");
    if (v[o->axis] * o->inward * (is_inlet ? 1 : -1) < 0)
        refuse(origin_of(s, "velocity"),
               "the velocity points %s the domain; turn it round, or make %s "
               "an %s",
               is_inlet ? "out of" : "into", s->name,
               is_inlet ? "outlet" : "inlet");
    for (int k = 0; k < 3; k++) {
        unsigned first = g->code_count;
        if (v[k] != 0)
            push_text(g, "%.17g", v[k]);
        o->velocity[k] = formula_since(g, first);
    }
    o->gives_velocity = true;
}

static void give_speed(struct scope *s, struct opening *o) {
    unsigned first = s->forcing->code_count;
    push_key(s, "speed");
    if ((o->inward > 0) != is_a(s->section, "inlet"))
        push_operation(s->forcing, OP_NEGATE);
    o->velocity[o->axis] = formula_since(s->forcing, first);
    o->gives_velocity = true;
}

// Adds the weight of the water between z and the surface, which is on the
// stack.
static void add_head(struct forcing *g, double weight) {
    push_text(g, "z");
    push_operation(g, OP_SUBTRACT);
    push_text(g, "%.17g", weight);
    push_operation(g, OP_MULTIPLY);
    push_text(g, "0");
    push_operation(g, OP_MAX);
    push_operation(g, OP_ADD);
}

static void give_pressure(struct scope *s, struct opening *o, double weight) {
    struct forcing *g = s->forcing;
    unsigned first = g->code_count;
    if (has_formula(s, "pressure"))
        push_key(s, "pressure");
    else
        push_text(g, "0");
    if (has_formula(s, "surface")) {
        if (weight == 0)
            refuse(
                origin_of_formula(s, "surface"),
                "with no gravity a surface gives no pressure; give a pressure");
        push_key(s, "surface");
        add_head(g, weight);
    }
    o->pressure = formula_since(g, first);
}

static void keep_pressure(struct forcing *g, const struct mouth *m,
                          struct opening *o, double weight) {
    unsigned first = g->code_count;
    push_text(g, "%.17g", m->pressure);
    if (weight != 0) {
        push_text(g, "%.17g", m->surface);
        add_head(g, weight);
    }
    o->pressure = formula_since(g, first);
}

// Along each side, the places run from the first site to the last.
static void place_in_buffer(const struct opening *o, double spacing, int n,
                            double x[3]) {
    for (int k = 0; k < 3; k++) {
        double length = o->high[k] - o->low[k],
               margin = fmin(spacing, length) / 2;
        x[k] = o->low[k];
        if (length > 0) {
            x[k] +=
                margin + (length - 2 * margin) * (n % ACROSS) / (ACROSS - 1);
            n /= ACROSS;
        }
    }
    x[o->axis] -= o->inward * spacing / 2;
}

static void check_at(const struct scope *s, const struct opening *o,
                     const struct settings *settings, const double x[3],
                     struct samples times) {
    struct fluid fluid = make_fluid(settings);
    double least = tait(&fluid, fluid.rho0 / 2),
           most = tait(&fluid, 3 * fluid.rho0 / 2);
    const char *key = o->gives_velocity            ? "speed"
                      : has_formula(s, "pressure") ? "pressure"
                                                   : "surface";
    struct formula f = o->gives_velocity ? o->velocity[o->axis] : o->pressure;
    size_t count = varies_in_time(s->forcing, f) ? times.count : 1;
    for (const double *t = times.items; t < times.items + count; t++) {
        double value = checked_value(s, key, f, x, *t);
        if (o->gives_velocity)
            check_subsonic(origin_of_formula(s, key), fabs(value), *t,
                           settings);
        else if (value <= least || value >= most)
            refuse(origin_of_formula(s, key),
                   "the pressure of %g Pa at t = %g s would change the density "
                   "by half; check its units, or raise sound_speed",
                   value, *t);
    }
}

static void check_supply(const struct sph_case *c, const struct scope *s,
                         const struct opening *o, unsigned first_knot) {
    const struct settings *settings = &c->simulation.settings;
    struct samples times =
        list_samples(s->forcing, first_knot, c->schedule.end);
    int places = settings->dimensions == 2 ? ACROSS : ACROSS * ACROSS;
    if (!varies_in_space(s->forcing, o->gives_velocity ? o->velocity[o->axis]
                                                       : o->pressure))
        places = 1;
    for (int n = 0; n < places; n++) {
        double x[3];
        place_in_buffer(o, settings->spacing, n, x);
        check_at(s, o, settings, x, times);
    }
    free(times.items);
}

static void give_formulas(struct sph_case *c, const struct section *section,
                          struct opening *o, double weight) {
    unsigned first_knot = c->simulation.forcing.knot_count;
    struct scope s = open_scope(c, section, "speed pressure surface");
    const char *other = has_formula(&s, "pressure") ? "pressure" : "surface";
    if (!has_formula(&s, "speed"))
        give_pressure(&s, o, weight);
    else if (has_formula(&s, other))
        refuse_both(section, "speed", other);
    else
        give_speed(&s, o);
    check_supply(c, &s, o, first_knot);
    close_scope(&s);
}

void read_opening(struct sph_case *c, const struct layout *layout,
                  int opening) {
    const struct mouth *m = &layout->mouths[opening];
    const struct section *s = m->section;
    struct opening *o = &c->simulation.forcing.openings[opening];
    double weight = c->simulation.settings.density * layout->gravity;
    const char *const keys[] = {"table", "surface", "pressure", "speed"};
    const char *key = NULL;
    for (int i = 0; i < 4; i++)
        key = given(s, keys[i]) ? keys[i] : key;
    if (given(s, "velocity") && key != NULL)
        refuse_both(s, "velocity", key);
    if (given(s, "velocity"))
        give_velocity(s, &c->simulation, o);
    else if (key == NULL && is_a(s, "outlet"))
        keep_pressure(&c->simulation.forcing, m, o, weight);
    else
        give_formulas(c, s, o, weight);
}
