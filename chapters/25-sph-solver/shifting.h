// Particle shifting: a drift from crowded places towards empty ones.
#pragma once
#include "physics.h"

// A particle is shifted so little in a step that the pass over its neighbours
// can be saved up, and made once in so many.
enum { SHIFT_EVERY = 5 };

// A velocity that moves the particle, but is not its own.
struct shift {
    alignas(16) real u;
    real v, w;
};

struct shift_sums {
    struct offset away; // from the neighbours, weighted by the kernel gradient
    real kernel;
    real fastest; // the square of the highest speed relative to a neighbour
    bool sees_thin_wall;
};

// The kernel's gradient fades as two particles meet, so that it would leave
// them in pairs and strings. Neighbours within a spacing get extra weight.
HOST_DEVICE void add_to_shift(const struct fluid *f, struct point a,
                              struct point b, bool is_fluid,
                              struct shift_sums *sum) {
    struct offset r = offset_between(a, b);
    real t = closeness(square_of(r));
    real usual = kernel_of(1 - f->spacing * (real)(1 / SUPPORT_UNITS));
    real ratio = kernel_of(t) * (1 / usual), square = ratio * ratio;
    real weight = t * t * t * (1 + (real)0.2 * square * square);
    sum->away.x += weight * r.x;
    sum->away.y += weight * r.y;
    sum->away.z += weight * r.z;
    sum->kernel += kernel_of(t);
    real du = b.u - a.u, dv = b.v - a.v, dw = b.w - a.w;
    if (t > 0)
        sum->fastest = larger(sum->fastest, du * du + dv * dv + dw * dw);
    if (t > 0 && !is_fluid) // see marked_pressure() and update_wall()
        sum->sees_thin_wall |= signbit(b.p) || isinf(b.p);
}

// Neighbours are missing at a free surface, and shifting there would push
// particles out into the air. So it fades away as their shortfall nears 1%,
// which is then the most that the fluid can swell. They are missing behind a
// thin wall too.
HOST_DEVICE real shifting_share(const struct fluid *f, struct shift_sums sum) {
    if (f->background > 0 && !sum.sees_thin_wall)
        return 1;
    return smaller(larger(1 + 100 * (sum.kernel / f->full - 1), 0), 1);
}

// The shift goes with the speed relative to the neighbours, since that is what
// disorders them, and never exceeds it. Still or uniform flow is left alone.
HOST_DEVICE struct shift finish_shift(const struct fluid *f,
                                      struct shift_sums sum) {
    real scale = 4 * f->shifting * f->h * f->gradient_scale * f->rho0;
    struct offset g = {scale * sum.away.x, scale * sum.away.y,
                       scale * sum.away.z};
    real size = REAL(sqrt)(g.x * g.x + g.y * g.y + g.z * g.z);
    real speed = SHIFT_EVERY * shifting_share(f, sum) *
                 REAL(sqrt)(sum.fastest) / larger(size, 1);
    struct shift s = {speed * g.x, speed * g.y, speed * g.z};
    return s;
}
