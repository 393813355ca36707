#include "driving.h"
#include <stdlib.h>

#define DEGREE (acos(-1) / 180)

void take_in(struct bounds *e, const struct particle *p, double spacing) {
    for (int k = 0; k < 3; k++) {
        double low = p->x[k] - spacing / 2, high = p->x[k] + spacing / 2;
        e->low[k] = e->count > 0 ? fmin(e->low[k], low) : low;
        e->high[k] = e->count > 0 ? fmax(e->high[k], high) : high;
    }
    e->count++;
}

// The keys for moving along each axis and turning about it, or NULL.
static const char *const axis_keys[2][6] = {
    {"x", NULL, "z", NULL, "angle", NULL},
    {"x", "y", "z", "angle_x", "angle_y", "angle_z"}};

// Refuses a key, or a column in its place, that is for the other dimensions.
static void check_axes(const struct scope *s, int dimensions, int count) {
    const char *advice = dimensions == 3 ? "give angle_x, angle_y or angle_z"
                         : count == 6    ? "give x, z (which is up) or angle"
                                         : "give x or z, which is up";
    for (int k = 0; k < count; k++) {
        const char *key = axis_keys[3 - dimensions][k];
        if (key != NULL && k != 0 && k != 2 && has_formula(s, key))
            refuse(origin_of_formula(s, key),
                   "a case in %d dimensions has no '%s'; %s", dimensions, key,
                   advice);
    }
}

static void check_finite(const struct scope *s, const char *key,
                         struct formula f, struct samples times) {
    for (size_t i = 0; i < times.count; i++)
        checked_value(s, key, f, NULL, times.items[i]);
}

static struct formula compile_travel(struct scope *s, const char *key,
                                     double unit) {
    struct forcing *g = s->forcing;
    unsigned first = g->code_count;
    push_key(s, key);
    struct formula f = formula_since(g, first);
    if (!varies_in_time(g, f) && checked_value(s, key, f, NULL, 0) != 0)
        refuse(origin_of_formula(s, key),
               "%s does not change with t, so nothing would move; for a steady "
               "speed, multiply it by t",
               key);
    if (unit != 1) {
        push_text(g, "%.17g", unit);
        push_operation(g, OP_MULTIPLY);
    }
    return formula_since(g, first);
}

static void read_motion(struct sph_case *c, const struct section *section,
                        int rigid) {
    struct forcing *g = &c->simulation.forcing;
    struct formula *motion = g->rigids[rigid].motion;
    int dimensions = c->simulation.settings.dimensions;
    const char *const *keys = axis_keys[dimensions - 2];
    unsigned first_knot = g->knot_count;
    struct scope s =
        open_scope(c, section, "x y z angle angle_x angle_y angle_z");
    check_axes(&s, dimensions, 6);
    double turn = dimensions == 2 ? -DEGREE : DEGREE; // y points into the page
    struct origin at = section->at;
    for (int k = 0, count = 0; k < 6; k++)
        if (keys[k] != NULL && has_formula(&s, keys[k])) {
            motion[k] = compile_travel(&s, keys[k], k < 3 ? 1 : turn);
            struct origin own = origin_of_formula(&s, keys[k]);
            at = count++ == 0 ? own : either(either(section->at, at), own);
        }
    struct samples times = list_samples(g, first_knot, c->schedule.end);
    for (int k = 0; k < 6; k++)
        if (motion[k].count > 0)
            check_finite(&s, keys[k], motion[k], times);
    check_speed(&c->simulation, rigid, times, at);
    free(times.items);
    close_scope(&s);
}

static void read_acceleration(struct sph_case *c,
                              const struct section *section) {
    struct forcing *g = &c->simulation.forcing;
    unsigned first_knot = g->knot_count;
    struct scope s = open_scope(c, section, "x y z");
    check_axes(&s, c->simulation.settings.dimensions, 3);
    for (int k = 0; k < 3; k++) {
        const char *key = axis_keys[1][k];
        if (!has_formula(&s, key))
            continue;
        unsigned first = g->code_count;
        if (g->acceleration[k].count > 0)
            push_copy(g, g->acceleration[k]);
        push_key(&s, key);
        if (g->acceleration[k].count > 0)
            push_operation(g, OP_ADD);
        g->acceleration[k] = formula_since(g, first);
        struct samples times = list_samples(g, first_knot, c->schedule.end);
        for (const double *t = times.items; t < times.items + times.count; t++)
            if (fabs(checked_value(&s, key, g->acceleration[k], NULL, *t)) >
                1e6)
                refuse(origin_of_formula(&s, key),
                       "%s is beyond 1e+06 m/s^2 at t = %g s; check its units",
                       key, *t);
        free(times.items);
    }
    g->accelerates = true;
    close_scope(&s);
}

void read_driving(const struct ini *ini, const struct layout *layout,
                  struct sph_case *c) {
    int rigid = 0, opening = 0;
    for (int i = 0; i < ini->count; i++) {
        const struct section *s = &ini->sections[i];
        if (is_a(s, "motion"))
            read_motion(c, s, rigid);
        else if (is_a(s, "wavemaker"))
            read_wavemaker(layout, &c->simulation, s, rigid);
        else if (is_a(s, "acceleration"))
            read_acceleration(c, s);
        else if (is_a(s, "damping"))
            read_damping(&c->simulation, s);
        else if (is_a(s, OPENINGS))
            read_opening(c, layout, opening++);
        rigid += is_a(s, RIGIDS);
    }
}
