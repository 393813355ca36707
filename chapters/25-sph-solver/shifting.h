// Particle shifting: a drift from crowded places towards empty ones.
#pragma once
#include "physics.h"

// A particle is shifted so little in a step that the pass over its neighbours
// can be saved up, and made once in so many.
enum { SHIFT_EVERY = 5 };

struct shift {
    alignas(
        16) real u; // a velocity, which moves the particle but is not its own
    real v, w;
};

struct shift_sums {
    struct offset away; // from the neighbours, weighted by the kernel gradient
    real kernel;
    real fastest; // the square of the highest speed relative to a neighbour
};

HOST_DEVICE void add_to_shift(struct point a, struct point b, bool is_fluid,
                              struct shift_sums *sum) {
    struct offset r = offset_between(a, b);
    real t = closeness(square_of(r)), weight = t * t * t;
    sum->away.x += weight * r.x;
    sum->away.y += weight * r.y;
    sum->away.z += weight * r.z;
    sum->kernel += kernel_of(t);
    real du = b.u - a.u, dv = b.v - a.v, dw = b.w - a.w;
    if (is_fluid && t > 0)
        sum->fastest = larger(sum->fastest, du * du + dv * dv + dw * dw);
}

// Neighbours are missing at a free surface, and shifting there would push
// particles out into the air. So it fades away as their shortfall nears 4%.
HOST_DEVICE struct shift finish_shift(const struct fluid *f,
                                      struct shift_sums sum) {
    real fade = smaller(larger(1 + 25 * (sum.kernel / f->full - 1), 0), 1);
    real scale = SHIFT_EVERY * f->shifting * (f->background > 0 ? 1 : fade) *
                 REAL(sqrt)(sum.fastest) * f->h * f->gradient_scale * f->rho0;
    struct shift s = {scale * sum.away.x, scale * sum.away.y,
                      scale * sum.away.z};
    return s;
}
