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

// A buffer particle takes what isn't given from the fluid. The rest of the
// buffer has a small say, for those that are too deep to see any fluid.
HOST_DEVICE void add_to_buffer_mean(const struct fluid *f,
                                    const struct opening *o, real inside,
                                    struct point a, struct point b,
                                    struct mean_sums *sum) {
    struct offset r = offset_between(b, a);
    real ahead = (real)(o->inward * along_axis(o, r.x, r.y, r.z)) * f->unit;
    real weight = kernel_at(r) * (inside + ahead > 0 ? 1 : (real)0.01);
    sum->weight += weight;
    sum->p += weight * (b.p - rise_over(f, r));
    sum->u += weight * b.u;
    sum->v += weight * b.v;
    sum->w += weight * b.w;
}
