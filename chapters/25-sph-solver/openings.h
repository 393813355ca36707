// The geometry of an inlet or an outlet, and the state of its buffer.
#pragma once
#include "walls.h"

// A particle changes its kind only when it is this far past the opening, in
// spacings, so that one which lingers there doesn't change at every step.
#define HYSTERESIS 0.25

// Indexing by a variable would put the whole particle in local memory.
HOST_DEVICE double along_axis(const struct opening *o, double x, double y,
                              double z) {
    return o->axis == 0 ? x : o->axis == 1 ? y : z;
}

// In metres: positive in the fluid, and negative in the buffer.
HOST_DEVICE double distance_inside(const struct opening *o, const double x[3]) {
    return o->inward * (along_axis(o, x[0], x[1], x[2]) - o->low[o->axis]);
}

HOST_DEVICE bool is_in_front(const struct opening *o, const double x[3]) {
    bool is_within = true;
    for (int k = 0; k < 3; k++)
        is_within &= k == o->axis || (x[k] >= o->low[k] && x[k] <= o->high[k]);
    return is_within;
}

HOST_DEVICE real speed_along(const struct opening *o, struct point a) {
    return (real)along_axis(o, a.u, a.v, a.w);
}

// How far an offset goes towards the fluid, in metres.
HOST_DEVICE real inward_part(const struct fluid *f, const struct opening *o,
                             struct offset r) {
    return (real)o->inward * f->unit * (real)along_axis(o, r.x, r.y, r.z);
}

// A buffer particle takes what isn't given from the fluid in front of it. The
// kernel is narrowed to a third, since a wider one would flatten the velocity
// profile at a wall. A particle that is too deep to see any fluid follows the
// buffer ahead of it, and one that is alone keeps its own state.
HOST_DEVICE void add_to_buffer_mean(const struct fluid *f,
                                    const struct opening *o, real inside,
                                    struct point a, struct point b,
                                    struct mean_sums *sum) {
    struct offset r = offset_between(b, a);
    struct offset narrowed = {o->axis == 0 ? r.x : 3 * r.x,
                              o->axis == 1 ? r.y : 3 * r.y,
                              o->axis == 2 ? r.z : 3 * r.z};
    real ahead = inward_part(f, o, r);
    bool is_fluid = inside + ahead > (real)HYSTERESIS * f->spacing * f->unit;
    real say = is_fluid ? 1 : ahead > 0 ? (real)1e-3 : (real)1e-6;
    real weight = say * kernel_at(narrowed);
    sum->weight += weight;
    sum->p += weight * (b.p - f->background - rise_over(f, r));
    sum->u += weight * b.u;
    sum->v += weight * b.v;
    sum->w += weight * b.w;
}

// A lane is a row of the lattice's cells that runs through the opening. This
// is the place in a particle's lane that is one spacing behind it.
HOST_DEVICE void step_back(const struct opening *o, double spacing,
                           double x[3]) {
    for (int k = 0; k < 3; k++) {
        double lane = floor((x[k] - o->low[k]) / spacing);
        if (k == o->axis)
            x[k] -= o->inward * spacing;
        else if (o->high[k] > o->low[k])
            x[k] = o->low[k] + (lane + 0.5) * spacing;
    }
}

// Whether b is behind a, in the lane whose middle passes through `middle`.
HOST_DEVICE bool follows(const struct fluid *f, const struct opening *o,
                         struct offset middle, struct point a, struct point b) {
    struct offset r = offset_between(b, a);
    real half = f->spacing / 2;
    return inward_part(f, o, r) < 0 && square_of(r) < 1 &&
           (o->axis == 0 || REAL(fabs)(r.x - middle.x) < half) &&
           (o->axis == 1 || REAL(fabs)(r.y - middle.y) < half) &&
           (o->axis == 2 || REAL(fabs)(r.z - middle.z) < half);
}

// A lane that flows in faster than those beside it would go on for ever, and
// feed a jet. So the lanes share their momentum, unless viscosity does it for
// them. This is the part of a neighbour's extra speed that a lane takes on.
HOST_DEVICE real sharing_of(const struct fluid *f) {
    real viscosity = f->laminar_visc * f->unit / (2 * f->rho0);
    return (real)0.7 * larger(1 - 100 * viscosity / (f->c * f->h), 0) / f->full;
}

// Water gathers speed as it nears a drain, so a buffer that only kept up with
// the water in front would choke it. This is how much faster the buffer goes,
// for an excess of pressure there. Slow water is left alone, to stay still.
HOST_DEVICE real spurt_of(const struct fluid *f, real speed, real excess) {
    real gain = smaller(75 * REAL(fabs)(speed) / f->c, 3);
    return gain * excess / (f->rho0 * f->c);
}
