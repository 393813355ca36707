// The predictor-corrector scheme, which finds the rates twice in a step.
#pragma once
#include "physics.h"

// To the middle of the step, by the rates at its start.
HOST_DEVICE void predict(real dt, struct rates r, struct particle *p) {
    real a[3] = {r.u, r.v, r.w};
    for (int k = 0; k < 3; k++) {
        p->old_v[k] = p->v[k];
        p->v[k] += dt / 2 * a[k];
    }
    p->rho += dt / 2 * r.rho;
}

// From the start to the end, by the rates at the middle. The density at the
// start isn't kept, so we take back what predict() added.
HOST_DEVICE void correct(real dt, struct rates r, struct particle *p) {
    real a[3] = {r.u, r.v, r.w};
    for (int k = 0; k < 3; k++)
        p->v[k] = p->old_v[k] + dt * a[k];
    p->rho += dt * (r.rho - p->rho_rate / 2);
}

// A particle goes half the step at its first velocity, and half at its last.
HOST_DEVICE void advance_half(const struct fluid *f, real dt, bool is_first,
                              struct rates r, struct particle *p) {
    if (is_first)
        predict(dt, r, p);
    else
        correct(dt, r, p);
    p->rho_rate = r.rho;
    if (p->rho < (real)0.9 * f->rho0) // as in advance()
        p->rho = (real)0.9 * f->rho0;
    if (is_valid(f, p))
        for (int k = 0; k < 3; k++)
            p->x[k] += dt / 2 * (is_first ? p->old_v[k] : p->v[k]);
}
