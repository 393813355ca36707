// The motion of a paddle that makes regular waves, by linear wavemaker theory.
#include "driving.h"
#include <stdlib.h>

#define PI 3.14159265358979323846

struct paddle {
    const struct section *section;
    struct bounds own;
    int axis, sign; // from the paddle towards the water
    double bed, depth;
    double foot, hinge; // above the bed. A piston's hinge is infinitely low
};

// The fluid that is within `reach` of one side of the paddle.
static struct bounds water_beside(const struct simulation *s,
                                  const struct bounds *own, int axis, int sign,
                                  double reach) {
    struct bounds water = {0};
    double face = sign > 0 ? own->high[axis] : own->low[axis];
    for (const struct particle *p = s->particles; p < s->particles + s->n;
         p++) {
        double gap = sign * (p->x[axis] - face), across = p->x[1 - axis];
        if (p->kind == FLUID && gap > 0 && gap < reach &&
            across > own->low[1 - axis] && across < own->high[1 - axis])
            take_in(&water, p, s->settings.spacing);
    }
    return water;
}

// Waves leave its broadest wet face, and go towards most of the water.
static void find_water(const struct simulation *s, struct paddle *p) {
    struct bounds sides[2][2];
    size_t wet[2] = {0};
    for (int axis = 0; axis < 2; axis++)
        for (int side = 0; side < 2; side++) {
            sides[axis][side] = water_beside(s, &p->own, axis, 2 * side - 1,
                                             2 * s->settings.spacing);
            if (sides[axis][side].count > wet[axis])
                wet[axis] = sides[axis][side].count;
        }
    p->axis = wet[1] > wet[0];
    if (wet[p->axis] == 0)
        refuse(origin_of(p->section, "of"),
               "no water touches the side of %s; draw the water up to it",
               text_of(p->section, "of"));
    const struct bounds *pair = sides[p->axis];
    bool is_after = pair[1].count > 0;
    if (pair[0].count > 0 && is_after)
        is_after = water_beside(s, &p->own, p->axis, 1, INFINITY).count >=
                   water_beside(s, &p->own, p->axis, -1, INFINITY).count;
    p->sign = is_after ? 1 : -1;
    double surface = pair[is_after].high[2];
    p->bed = pair[is_after].low[2];
    p->depth = given(p->section, "depth") ? number_of(p->section, "depth")
                                          : surface - p->bed;
    p->foot = fmax(p->own.low[2] - p->bed, 0);
    if (p->own.high[2] < surface - SLACK * s->settings.spacing ||
        p->foot > p->depth - SLACK * s->settings.spacing)
        refuse(origin_of(p->section, "of"),
               "%s does not cross the surface, at z = %g; draw it from the bed "
               "to above the crests",
               text_of(p->section, "of"), surface);
}

static void place_hinge(struct paddle *p, struct rigid_body *b,
                        double spacing) {
    if (!given(p->section, "about")) {
        b->origin[p->axis] = (p->sign > 0 ? p->own.high : p->own.low)[p->axis];
        b->origin[2] = p->bed + p->foot;
    }
    p->hinge = b->origin[2] - p->bed;
    if (p->depth - p->hinge < (1 - SLACK) * spacing)
        refuse(origin_of(p->section, "about"),
               "the hinge must be under the surface, at z = %g, by a spacing "
               "or more; lower it",
               p->bed + p->depth);
}

// Solves omega^2 = g k tanh(k depth), by bisection in k depth.
static double wavenumber(double omega, double gravity, double depth) {
    double target = omega * omega * depth / gravity;
    double low = 0, high = target + sqrt(target);
    for (int i = 0; i < 100; i++) {
        double middle = (low + high) / 2;
        *(middle * tanh(middle) < target ? &low : &high) = middle;
    }
    return high / depth;
}

// The integral of k cosh(k z) / cosh(k depth), weighted by the share of the
// stroke that the paddle has at the height z. This form cannot overflow.
static double displaced(const struct paddle *p, double k, double z) {
    double scale = 1 + exp(-2 * k * p->depth), arm = p->depth - p->hinge;
    double up = exp(k * (z - p->depth)), down = exp(-k * (z + p->depth));
    double share = 1 - (p->depth - z) / arm;
    return (share * (up - down) - (up + down) / (k * arm)) / scale;
}

// The wave's height for each unit of stroke at the surface: Biésel's function.
static double transfer(const struct paddle *p, double k) {
    double twice = 2 * k * p->depth;
    return 2 * (displaced(p, k, p->depth) - displaced(p, k, p->foot)) /
           (1 + twice / sinh(twice));
}

// Miche's limit of steepness, and McCowan's of depth.
static void check_height(const struct paddle *p, double k,
                         const struct layout *layout) {
    const struct section *s = p->section;
    double height = number_of(s, "height"), length = 2 * PI / k;
    double most = fmin(0.142 * length * tanh(k * p->depth), 0.78 * p->depth);
    if (height > most)
        refuse(either(origin_of(s, "height"), origin_of(s, "period")),
               "waves %.3g m long in water %.3g m deep break at a height of "
               "%.3g m; lower the height, or give a longer period or deeper "
               "water",
               length, p->depth, most);
    if (height < (1 - SLACK) * layout->lattice.spacing)
        refuse(either(origin_of(s, "height"), layout->spacing),
               "the waves are less than a spacing high, so the particles "
               "cannot carry them; raise the height, or give a spacing of %g "
               "or less",
               height / 4);
}

static double ramp_of(const struct section *s) {
    return number_of(s, given(s, "ramp") ? "ramp" : "period");
}

// It sets off towards the water, under a ramp that has no slope at either end.
static struct formula oscillate(struct forcing *g, const struct section *s,
                                double amplitude) {
    double period = number_of(s, "period"), ramp = ramp_of(s);
    unsigned first = g->code_count;
    push_text(g, "%.17g * sin(%.17g * t)", amplitude, 2 * PI / period);
    if (ramp > 0) {
        push_text(g, "(1 - cos(pi * min(t / %.17g, 1))) / 2", ramp);
        push_operation(g, OP_MULTIPLY);
    }
    return formula_since(g, first);
}

void read_wavemaker(const struct layout *layout, struct simulation *simulation,
                    const struct section *s, int rigid) {
    struct forcing *g = &simulation->forcing;
    struct rigid_body *b = &g->rigids[rigid];
    double spacing = simulation->settings.spacing,
           period = number_of(s, "period");
    bool is_flap = word_of(s, "type");
    if (layout->gravity <= 0)
        refuse(s->at, "waves need gravity; give [fluid] some, and do not make "
                      "z periodic");
    if (!is_flap && given(s, "about"))
        refuse(origin_of(s, "about"),
               "a piston has no hinge; give type = flap, or leave out 'about'");
    struct paddle p = {.section = s, .hinge = -INFINITY};
    for (int k = 0; k < 3; k++) {
        p.own.low[k] =
            face(&layout->lattice, k, layout->rigids[rigid].block.first[k]);
        p.own.high[k] =
            face(&layout->lattice, k, layout->rigids[rigid].block.end[k]);
    }
    find_water(simulation, &p);
    if (is_flap)
        place_hinge(&p, b, spacing);
    double k = wavenumber(2 * PI / period, layout->gravity, p.depth);
    check_height(&p, k, layout);
    double amplitude = p.sign * number_of(s, "height") / transfer(&p, k) / 2;
    double angle = atan(amplitude / (p.depth - p.hinge));
    if (is_flap && fabs(angle) > PI / 4)
        refuse(origin_of(s, "height"),
               "the flap would swing over 45 degrees each way; lower the "
               "height or the hinge, or use a piston");
    if (is_flap) // turning about y tips it towards x, and about x, away from y
        b->motion[4 - p.axis] = oscillate(g, s, p.axis == 0 ? angle : -angle);
    else
        b->motion[p.axis] = oscillate(g, s, amplitude);
    struct samples times = list_samples(g, g->knot_count, ramp_of(s) + period);
    check_speed(simulation, rigid, times, origin_of(s, "height"));
    free(times.items);
}
